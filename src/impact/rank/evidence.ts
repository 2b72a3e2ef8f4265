import type { Snapshot } from '../../model/repository.ts';
import type { Change } from '../change/change.ts';
import type { Column } from './column.ts';
import { graphSignals } from './graph-signals.ts';
import { historySignals } from './history-signals.ts';
import { pathSignals } from './path-signals.ts';
import { precedentSignals } from './precedent-signals.ts';
import { queryOf } from './query.ts';
import { textSignals } from './text-signals.ts';

/** All that history, the graph, text and paths say about each file's part in a change. */
export function gatherEvidence(snapshot: Snapshot, change: Change) {
  const query = queryOf(snapshot, change);
  const text = textSignals(query);
  const signals = {
    ...historySignals(query, text.columns.alikeNames),
    ...precedentSignals(query),
    ...graphSignals(query),
    ...pathSignals(query),
    ...text.columns,
  } satisfies Record<string, Column>;
  return { query, signals, holders: text.holders };
}

export type Evidence = ReturnType<typeof gatherEvidence>;
export type Signal = keyof Evidence['signals'];
