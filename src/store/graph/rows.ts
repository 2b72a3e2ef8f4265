import { CONFIDENCES, RELATIONS, SYMBOL_KINDS, SYMBOL_MARKS } from '../../model/graph.ts';
import type { Edge, GraphSymbol, LooseEnd, NodeId, Relation, SymbolKind } from '../../model/graph.ts';
import { at } from '../../model/sure.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { wordAt } from '../../model/words.ts';
import {
  CALL_SHIFT,
  CODE_MASK,
  CONFIDENCE_SHIFT,
  EXPORTED,
  markBit,
  SYMBOL,
  UNRESOLVED,
  USE,
} from '../format/file-layout.ts';
import type { Tables } from './tables.ts';

export const relationOf = (flags: number): Relation => RELATIONS[flags & CODE_MASK] ?? 'references';

export const kindAt = ({ symbols }: Tables, node: NodeId): SymbolKind =>
  SYMBOL_KINDS[symbols.cell(node, SYMBOL.flags) & CODE_MASK] ?? 'variable';

export function nameAt({ symbols, parts }: Tables, node: NodeId): string {
  const file = symbols.fileOf(node);
  return at(parts(file).names, node - symbols.start(file));
}

export function symbolAt(tables: Tables, node: NodeId, path: string): GraphSymbol {
  const { symbols } = tables;
  const name = nameAt(tables, node);
  const flags = symbols.cell(node, SYMBOL.flags);
  const symbol: GraphSymbol = {
    node,
    id: symbolId(path, name),
    path,
    name,
    kind: kindAt(tables, node),
    line: symbols.cell(node, SYMBOL.line),
    endLine: symbols.cell(node, SYMBOL.endLine),
    exported: (flags & EXPORTED) !== 0,
  };
  if (flags < markBit(0)) return symbol;
  SYMBOL_MARKS.forEach((mark, position) => {
    if (flags & markBit(position)) symbol[mark] = true;
  });
  return symbol;
}

export function edgeAt(tables: Tables, row: number): Edge {
  const uses = tables.uses();
  const ends = tables.ends();
  const flags = uses.cell(row, USE.flags);
  const edge: Edge = {
    from: wordAt(ends.from, row),
    to: wordAt(ends.to, row),
    relation: relationOf(flags),
    confidence: CONFIDENCES[(flags >>> CONFIDENCE_SHIFT) & 3] ?? 'exact',
    line: uses.cell(row, USE.line),
  };
  const receiver = wordAt(ends.receiver, row);
  const call = flags >>> CALL_SHIFT;
  if (receiver >= 0) edge.receiver = receiver;
  if (call > 0) edge.call = tables.parts(tables.symbols.fileOf(edge.from)).details.calls[call - 1];
  return edge;
}

export function looseEndAt(tables: Tables, row: number): LooseEnd {
  const unresolved = tables.unresolved();
  const file = unresolved.fileOf(row);
  const { calls, unresolvedNames } = tables.parts(file).details;
  const flags = unresolved.cell(row, UNRESOLVED.flags);
  const end: LooseEnd = {
    from: tables.symbols.start(file) + unresolved.cell(row, UNRESOLVED.from),
    name: at(unresolvedNames, unresolved.cell(row, UNRESOLVED.name)),
    relation: relationOf(flags),
    line: unresolved.cell(row, UNRESOLVED.line),
    member: ((flags >>> CONFIDENCE_SHIFT) & 1) === 1,
  };
  const owner = tables.ends().target(file, unresolved.cell(row, UNRESOLVED.owner));
  const call = flags >>> CALL_SHIFT;
  if (owner >= 0) end.owner = owner;
  if (call > 0) end.call = calls[call - 1];
  return end;
}
