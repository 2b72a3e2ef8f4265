import { derived } from '../model/derived.ts';
import type { Listing } from '../model/graph.ts';
import { type Commit, timeline } from '../model/history.ts';
import type { Snapshot } from '../model/repository.ts';

/** Larger commits are reformattings, moves and imports of code, and say nothing about what belongs together. */
const MOST_SOURCE_FILES = 30;
const MOST_FILES = 100;

export interface PastCommit {
  commit: Commit;
  /** How many commits of this table are newer. */
  age: number;
  /** Its files that still exist, as positions in `graph.files`. */
  files: number[];
  /** How many source files it changed. One that is gone counts half, since its kind is unknown. */
  sources: number;
  /** How many of those are tests or their support. */
  tests: number;
  /** How much one pair of its files counts: 1 in a commit of two source files, less in a larger one. */
  pairWeight: number;
}

export interface HistoryTable {
  /** Newest first. */
  commits: PastCommit[];
  /** For each file, newest first. */
  commitsOf(file: number): readonly PastCommit[];
}

function buildTable(listing: Listing, history: readonly Commit[]): HistoryTable {
  const commits: PastCommit[] = [];
  const byFile = Array.from<PastCommit[] | undefined>({ length: listing.files.length });
  for (const { commit, paths } of timeline(history)) {
    if (paths.length > MOST_FILES) continue;
    const files: number[] = [];
    let sources = 0;
    for (const path of paths) {
      const file = listing.fileIndex(path);
      if (file < 0) sources += 0.5;
      else if (!files.includes(file)) {
        files.push(file);
        if (listing.files[file]?.language !== undefined) sources++;
      }
    }
    if (files.length === 0 || sources > MOST_SOURCE_FILES) continue;
    const tests = files.filter((file) => listing.files[file]?.language && listing.files[file].test).length;
    const past = { commit, age: commits.length, files, sources, tests, pairWeight: 1 / Math.max(1, sources - 1) };
    commits.push(past);
    for (const file of files) (byFile[file] ??= []).push(past);
  }
  return { commits, commitsOf: (file) => byFile[file] ?? [] };
}

const tables = derived((listing: Listing) => derived((history: readonly Commit[]) => buildTable(listing, history)));

/** History by file, under today's names, without merges and oversized commits. */
export const historyTable = ({ graph, commits }: Pick<Snapshot, 'graph' | 'commits'>): HistoryTable =>
  tables(graph.listing)(commits);
