import type { SignKind } from '../../../languages/sign-rule.ts';
import { type Sign, SIGNS } from '../../../languages/signs.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { loadOf } from './vertices.ts';

/** A line of a file, which is a position in `graph.files`. Line 0 stands for all of it. */
export interface Place {
  file: number;
  line: number;
}

export type PlacedSign = Sign & Place;

const signTables = derived((graph: Graph) => {
  const all = [...graph.filesWith(SIGNS)].flatMap(([path, signs]) => {
    const file = graph.fileIndex(path);
    return signs.map((sign): PlacedSign => ({ ...sign, file }));
  });
  return { byFile: Map.groupBy(all, ({ file }) => file), byKind: Map.groupBy(all, ({ kind }) => kind) };
});

export const signsOf = (graph: Graph, kind: SignKind): readonly PlacedSign[] =>
  signTables(graph).byKind.get(kind) ?? [];

export const signsIn = (graph: Graph, file: number, kind: SignKind): PlacedSign[] =>
  signTables(graph)
    .byFile.get(file)
    ?.filter((sign) => sign.kind === kind) ?? [];

export const holdsLine = ({ line, endLine }: { line: number; endLine: number }, wanted: number): boolean =>
  line <= wanted && wanted <= endLine;

/** The symbol that a sign belongs to. */
export const vertexOf = (graph: Graph, { file, symbol }: PlacedSign): number =>
  graph.node(symbolId(at(graph.files, file).path, symbol)) ?? loadOf(graph, file);

const lineTables = derived((_: Graph) => new Map<number, Int32Array>());

/** The innermost symbol at a place, or for a whole file its loading and all its symbols. */
export function verticesAt(graph: Graph, { file, line }: Place): number[] {
  const { path, lines } = at(graph.files, file);
  const code = () => graph.nodesIn(path).filter((node) => graph.kindOf(node) !== 'contract');
  if (line === 0) return [loadOf(graph, file), ...code()];
  let table = lineTables(graph).get(file);
  if (!table) {
    lineTables(graph).set(file, (table = new Int32Array(lines + 2).fill(loadOf(graph, file))));
    const symbols = code().map((node) => graph.symbol(node));
    const outerFirst = symbols.sort((a, b) => b.endLine - b.line - (a.endLine - a.line));
    for (const symbol of outerFirst) table.fill(symbol.node, symbol.line, symbol.endLine + 1);
  }
  return [table[line] ?? loadOf(graph, file)];
}
