import type { Commit } from '../model/history.ts';
import type { Snapshot } from '../model/repository.ts';
import { sure } from '../model/sure.ts';
import { historyTable } from './history-table.ts';

export interface CoChangeNeighbor {
  path: string;
  /** The commits that changed both files, newest first. */
  commits: Commit[];
  /** The number of commits that changed the neighbour at all. */
  ownCommits: number;
}

export interface CoChange {
  /** The number of commits that changed the file asked about. */
  commits: number;
  /** Most shared commits first. */
  neighbors: CoChangeNeighbor[];
}

/** The files that changed with `path`, through renames, and without merges and oversized commits. */
export function coChangeNeighbors(snapshot: Snapshot, path: string): CoChange {
  const { graph } = snapshot;
  const table = historyTable(snapshot);
  const asked = graph.fileIndex(path);
  const own = table.commitsOf(asked);
  const neighbors = new Map<number, CoChangeNeighbor>();
  for (const { commit, files } of own) {
    for (const file of files) {
      if (file === asked) continue;
      const neighbor = neighbors.get(file);
      if (neighbor) neighbor.commits.push(commit);
      else {
        const ownCommits = table.commitsOf(file).length;
        neighbors.set(file, { path: sure(graph.files[file]).path, commits: [commit], ownCommits });
      }
    }
  }
  return {
    commits: own.length,
    neighbors: [...neighbors.values()].sort(
      (a, b) => b.commits.length - a.commits.length || a.ownCommits - b.ownCommits || (a.path < b.path ? -1 : 1),
    ),
  };
}
