import { CONFIDENCES, RELATIONS, SYMBOL_KINDS, SYMBOL_MARKS } from '../../model/graph.ts';
import type { CallShape, FileGraph, Relation, SymbolId, SymbolRecord } from '../../model/graph.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import { CALL_SHIFT, CONFIDENCE_SHIFT, type Details, EXPORTED, markBit } from './file-layout.ts';
import { highHash, lowHash } from './name-hash.ts';
import { Numbering } from './numbering.ts';
import { joinSections, jsonSection } from './sections.ts';

const symbolFlags = (symbol: SymbolRecord): number =>
  SYMBOL_MARKS.reduce(
    (flags, mark, position) => (symbol[mark] ? flags | markBit(position) : flags),
    SYMBOL_KINDS.indexOf(symbol.kind) | (symbol.exported ? EXPORTED : 0),
  );

/**
 * Packs one file's graph as `file-layout.ts` describes. The result depends on no other file. `earlier` are the names of
 * the symbols that these will be put after.
 */
export function packFile(path: string, graph: FileGraph, earlier: readonly string[] = []): Uint8Array {
  const positions = new Map<string, number>();
  const symbols: number[] = [];
  const names = graph.symbols.map(({ name }) => name);
  [...earlier, ...names].forEach((name, position) => positions.has(name) || positions.set(name, position));
  for (const symbol of graph.symbols) {
    const id = symbolId(path, symbol.name);
    const outer = ownerName(symbol.name);
    // `column:users.email` is no namesake of a field `email`.
    const word = symbol.kind === 'contract' ? symbol.name : lastWord(symbol.name);
    symbols.push(lowHash(id), highHash(id), lowHash(word), symbolFlags(symbol));
    symbols.push(symbol.line, symbol.endLine, outer === undefined ? 0 : (positions.get(outer) ?? -1) + 1);
  }

  const targets = new Numbering<SymbolId>();
  const calls: CallShape[] = [];
  const unresolvedNames = new Numbering<string>();
  const target = (id?: SymbolId) => (id === undefined ? 0 : targets.of(id, id) + 1);
  const shapes = new Map<number | string, number>();
  const shape = (call: CallShape): number => {
    const plain = call.positional * 2 + (call.spread ? 1 : 0);
    const key = call.keywords ? `${plain} ${call.keywords.join()}` : plain;
    let number = shapes.get(key);
    if (number === undefined) shapes.set(key, (number = calls.push(call)));
    return number;
  };
  const flags = (relation: Relation, detail: number, call?: CallShape) =>
    RELATIONS.indexOf(relation) | (detail << CONFIDENCE_SHIFT) | (call ? shape(call) << CALL_SHIFT : 0);
  // A use from a symbol that the record lacks is kept, as top-level code.
  const user = ({ from }: { from: string }) => positions.get(from) ?? 0;

  const uses: number[] = [];
  const unresolved: number[] = [];
  if (positions.size > 0) {
    for (const use of graph.uses) {
      const useFlags = flags(use.relation, CONFIDENCES.indexOf(use.confidence), use.call);
      uses.push(user(use), target(use.to), target(use.receiver), useFlags, use.line);
    }
    for (const use of graph.unresolved) {
      unresolved.push(user(use), lowHash(use.name), unresolvedNames.of(use.name, use.name), target(use.owner));
      unresolved.push(flags(use.relation, use.member ? 1 : 0, use.call), use.line);
    }
  }

  const hashes = new Uint32Array(2 * targets.values.length);
  targets.values.forEach((id, at) => {
    hashes[2 * at] = lowHash(id);
    hashes[2 * at + 1] = highHash(id);
  });

  const topics = Object.entries(graph.topics ?? {});
  return joinSections([
    new Uint32Array(symbols),
    hashes,
    new Uint32Array(uses),
    new Uint32Array(unresolved),
    new Uint32Array(graph.imports.map((imported) => lowHash(imported.path))),
    jsonSection(names),
    jsonSection({ calls, unresolvedNames: unresolvedNames.values } satisfies Details),
    jsonSection(graph.imports),
    jsonSection(graph.testCases),
    ...(topics.length > 0 ? [new Uint32Array(topics.map(([name]) => lowHash(name)))] : []),
    ...topics.map(([, value]) => jsonSection(value)),
  ]);
}
