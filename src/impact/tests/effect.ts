import { isFeature } from '../../languages/scenarios.ts';
import type { Warning } from '../../model/errors.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import type { Bump, Unseen } from '../../model/impact.ts';
import type { Snapshot } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import type { FileReading } from '../change/reading.ts';
import { FAR } from './walk/how.ts';
import type { Start } from './walk/reach.ts';
import { loadOf } from './walk/vertices.ts';

/** What a changed file means for the tests, besides the edits of its symbols. */
export interface Effect {
  /** The walk to the tests also begins here. */
  starts?: Start[];
  /** Why no selection is safe. */
  everything?: string[];
  /** The packages whose version it changes. */
  bumps?: Bump[];
  /** What could not be followed. */
  unseen?: Unseen[];
  /** Each keeps the risk above `low`. */
  blindSpots?: Warning[];
  /** It cannot alter what a program does, so it is no reason to run the tests that start one. */
  inert?: boolean;
}

/** Gives the effect of the kind of file that it knows, and nothing for others. `files` is the whole change. */
export type FileRule = (
  snapshot: Snapshot,
  file: FileReading,
  files: readonly FileReading[],
) => Effect | undefined | Promise<Effect | undefined>;

/** Everything in these source files, as if all of it had changed. `note` ends the sentence "…, which". */
export function startsInFiles(graph: Graph, files: readonly number[], note: string): Start[] {
  return files.flatMap((file) => {
    const { path, language } = at(graph.files, file);
    const vertices = language === undefined && !isFeature(path) ? [] : [loadOf(graph, file), ...graph.nodesIn(path)];
    return vertices.map((vertex) => ({ vertex, cost: FAR, note }));
  });
}

export const giveUp = (code: string, path: string, cause: string): Effect => ({
  everything: [cause],
  unseen: [{ path, symbol: MODULE, why: cause }],
  blindSpots: [{ code, message: `${cause}, so every test is selected.` }],
});
