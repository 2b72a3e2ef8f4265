import type { Snapshot } from '../model/repository.ts';
import { at } from '../model/sure.ts';
import type { Past, SharedCommit } from '../model/survey.ts';
import { historyTable } from './history-table.ts';

export interface CoChangeNeighbor {
  path: string;
  /** The commits that changed both files, newest first. */
  commits: SharedCommit[];
  /** The number of commits that changed the neighbour at all. */
  ownCommits: number;
}

export interface CoChange {
  /** The number of commits that changed the file asked about. */
  commits: number;
  /** Most shared commits first. */
  neighbors: CoChangeNeighbor[];
}

export function pastOf(snapshot: Snapshot): Past {
  const { graph } = snapshot;
  const of = (path: string) => historyTable(snapshot).commitsOf(graph.fileIndex(path));
  return {
    commitsOf: (path) =>
      of(path).map(({ commit: { sha, time, title }, files }) => {
        return { sha, time, title, paths: files.map((file) => at(graph.files, file).path) };
      }),
    countOf: (path) => of(path).length,
  };
}

/** The files that changed with `path`, through renames, and without merges and oversized commits. */
export function coChangeIn(past: Past, path: string): CoChange {
  const own = past.commitsOf(path);
  const pairs = own.flatMap((commit) => commit.paths.flatMap((other) => (other === path ? [] : { other, commit })));
  const neighbors = [...Map.groupBy(pairs, ({ other }) => other)].map(([other, shared]) => ({
    path: other,
    commits: shared.map(({ commit }) => commit),
    ownCommits: past.countOf(other),
  }));
  neighbors.sort(
    (a, b) => b.commits.length - a.commits.length || a.ownCommits - b.ownCommits || (a.path < b.path ? -1 : 1),
  );
  return { commits: own.length, neighbors };
}

export const coChangeNeighbors = (snapshot: Snapshot, path: string): CoChange => coChangeIn(pastOf(snapshot), path);
