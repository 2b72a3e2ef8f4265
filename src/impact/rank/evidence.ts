import type { Snapshot } from '../../model/repository.ts';
import { sure } from '../../model/sure.ts';
import type { Change } from '../change/change.ts';
import type { Column, Probe } from '../../search/column.ts';
import { graphSignals } from './graph-signals.ts';
import { habitProbes } from './habit-probes.ts';
import { historySignals } from './history-signals.ts';
import { pathProbes, pathSignals } from './path-signals.ts';
import { precedentSignals } from './precedent-signals.ts';
import { cluesOf } from './clues.ts';
import { textSignals } from './text-signals.ts';

/** All that history, the graph, text and paths say about each file's part in a change. */
export function gatherEvidence(snapshot: Snapshot, change: Change) {
  const clues = cluesOf(snapshot, change);
  const text = textSignals(clues);
  const columns = {
    ...historySignals(clues),
    ...precedentSignals(clues),
    ...graphSignals(clues),
    ...pathSignals(clues),
    ...text.columns,
  } satisfies Record<string, Column>;
  const signals = { ...columns, ...habitProbes(clues), ...pathProbes(clues) } satisfies Record<string, Column | Probe>;
  return { clues, columns, signals, holders: text.holders };
}

export type Evidence = ReturnType<typeof gatherEvidence>;
export type Signal = keyof Evidence['signals'];

export function valueOf({ signals }: Evidence, signal: Signal, file: number): number {
  const source = signals[signal];
  return typeof source === 'function' ? source(file) : sure(source[file]);
}
