import { type Definition, type Expression, type ExpressionId, FLAG } from '../model/facts.ts';
import type { Draft, Extraction, Tables, Term } from './drafts.ts';
import { expressionSet } from './expression-set.ts';
import { lowerCallee, lowerName, lowerNode } from './lower.ts';

export interface FilledTables extends Tables {
  definitions: Definition[];
  expressions: Expression[];
  /** Enters all that the definitions so far lead to. */
  complete(): void;
}

/** Returns and assignments beyond this many rarely add a type. */
const MAX_VALUES = 12;
/** Flags that only steer the reading of the file. */
const SPENT = FLAG.hoisted | FLAG.unbound | FLAG.onward | FLAG.erased | FLAG.injected;

export function createTables(extraction: Extraction): FilledTables {
  const { list: expressions, add } = expressionSet();
  const waiting: [Draft, Definition][] = [];

  function distinct(terms: Term[]): ExpressionId[] {
    const ids = terms.slice(0, MAX_VALUES).map((term) => term(tables));
    return ids.length > 1 ? [...new Set(ids)] : ids;
  }

  function fill(draft: Draft, definition: Definition): void {
    if (draft.type) definition.type = draft.type(tables);
    if (draft.owner) definition.owner = draft.owner(tables);
    if (draft.expected) definition.expected = draft.expected(tables);
    if (draft.decorated) definition.decorated = draft.decorated(tables);
    if (draft.values.length > 0) definition.values = distinct(draft.values);
    if (draft.narrowed) definition.narrowed = distinct(draft.narrowed);
    if (draft.bases) definition.bases = draft.bases.map((term) => term(tables));
    if (draft.opens) definition.opens = draft.opens.map((term) => term(tables));
    if (draft.parameters) definition.parameters = draft.parameters.map((other) => tables.idOf(other));
    if (draft.typeParameters) definition.typeParameters = draft.typeParameters.map((other) => tables.idOf(other));
    for (const member of draft.members ?? []) tables.idOf(member);
  }

  const tables: FilledTables = {
    definitions: [],
    expressions,
    add,
    of(node) {
      if (!node?.notes) return tables.add(['unknown']);
      if (node.notes.lowered < 0) node.notes.lowered = lowerNode(extraction, tables, node);
      return node.notes.lowered;
    },
    idOf(draft) {
      if (draft.id >= 0) return draft.id;
      const parent = draft.parent ? tables.idOf(draft.parent) : -1;
      const definition: Definition = { kind: draft.kind, name: draft.name, parent, flags: draft.flags & ~SPENT };
      if (draft.kind === 'extension') definition.name = draft.label ?? '';
      if (draft.symbol) definition.symbol = draft.symbol;
      waiting.push([draft, definition]);
      return (draft.id = tables.definitions.push(definition) - 1);
    },
    calleeOf: (call) => lowerCallee(extraction, tables, call),
    name: (name, node, scope, space = 'any') => lowerName(extraction, tables, name, node, scope, space),
    complete() {
      for (const [draft, definition] of waiting) fill(draft, definition);
      waiting.length = 0;
    },
  };
  return tables;
}
