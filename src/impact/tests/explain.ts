import { MODULE, type SymbolId } from '../../model/graph.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import { How } from './link.ts';

/** The weakest step of a chain is the one to know about, so the first that applies is told. */
const NOTES: [How, string][] = [
  [How.discovered, 'a framework may load it by its name'],
  [How.hooks, 'may be found by its name'],
  [How.registered, 'registered by a decorator or by its name'],
  [How.imports, 'runs at import'],
  [How.loads, 'runs at import'],
  [How.vague, 'by name alone'],
  [How.guessed, 'by name alone'],
  [How.implicit, 'called by the language or by outside code'],
  [How.setsUp, 'in set-up'],
  [How.annotates, 'as a type'],
  [How.types, 'as a type'],
  [How.dispatch, 'through a base type'],
];
const MOST_STEPS = 7;

export function labelOf(id: SymbolId): string {
  const { path, name } = splitSymbolId(id);
  return name === MODULE ? path : name;
}

/** One line on how a test reaches a change. `labels` start at the test; `ending` says what its last link does. */
export function explainChain(labels: readonly string[], hows: number, ending?: string): string {
  if (labels.length === 1) return ending ?? 'is part of the change';
  const shown = labels.length > MOST_STEPS ? labels.toSpliced(3, labels.length - MOST_STEPS + 1, '…') : labels;
  const note = NOTES.find(([how]) => hows & (1 << how))?.[1];
  return shown.join(' → ') + (ending ? `, which ${ending}` : '') + (note ? ` (${note})` : '');
}
