import { derived } from '../../model/derived.ts';
import type { Listing } from '../../model/graph.ts';
import { sure } from '../../model/sure.ts';
import { strongest } from '../../search/column.ts';
import type { Evidence } from './evidence.ts';

/** `files` are source, and `companions` are not. Each list has models of its own. */
export type List = 'files' | 'companions';

/** The model scores this many files. */
const SHORTLIST = 120;

/** A rough first score, which only has to get the right files onto the shortlist. */
const firstPass = ({ columns }: Evidence) =>
  [
    [columns.together, 3.5],
    [columns.follows, 1],
    [columns.throughPartners, 1],
    [columns.busyRecently, 1.5],
    [columns.busy, 1],
    [columns.likeTitle, 1.5],
    [columns.importer, 1],
    [columns.imported, 1],
    [columns.counterpart, 1],
    [columns.usesTouched, 1],
    [columns.usedByTouched, 1],
    [columns.reachesTouched, 1],
    [columns.twin, 1],
    [columns.testTwin, 2],
    [columns.nearby, 1],
    [columns.alikeWords, 2],
    [columns.holdsSeedNames, 1.5],
    [columns.alikePath, 1],
    [columns.coversEdited, 2],
    [columns.holdsDropped, 1.5],
    [columns.alikeEditedWords, 1.5],
    [columns.alikeTitle, 1.5],
    [columns.titleInPath, 1.5],
  ] as const;

const membersOf = derived(({ files }: Listing): Record<List, Uint32Array> => {
  const all = new Uint32Array(files.length).map((_, file) => file);
  return {
    files: all.filter((file) => files[file]?.language !== undefined),
    companions: all.filter((file) => files[file]?.language === undefined),
  };
});

function addScaledRoots(rough: Float32Array, column: Float32Array, files: Uint32Array, weight: number): void {
  let best = 0;
  for (let at = 0; at < files.length; at++) {
    const value = sure(column[sure(files[at])]);
    if (value > best) best = value;
  }
  if (best === 0) return;
  const scale = weight / Math.sqrt(best);
  for (let at = 0; at < files.length; at++) {
    const file = sure(files[at]);
    rough[file] = sure(rough[file]) + scale * Math.sqrt(sure(column[file]));
  }
}

/** The files worth scoring, never a changed one. */
export function shortlist(evidence: Evidence, list: List): number[] {
  const { clues } = evidence;
  const eligible = membersOf(clues.snapshot.graph.listing)[list].filter((file) => !clues.isSeed[file]);
  const rough = clues.column();
  for (const [column, weight] of firstPass(evidence)) addScaledRoots(rough, column, eligible, weight);
  return strongest(rough, SHORTLIST);
}
