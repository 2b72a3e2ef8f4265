import type { SignKind } from '../../../languages/sign-rule.ts';
import { type Sign, SIGNS } from '../../../languages/signs.ts';
import { indexed, remembered } from '../../../model/derive/tables.ts';
import type { Graph, NodeId } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { loadOf } from './vertices.ts';

/** A line of a file, which is a position in `graph.files`. Line 0 stands for all of it. */
export interface Place {
  file: number;
  line: number;
}

export type PlacedSign = Sign & Place;

const signsByKind = indexed<Sign[], PlacedSign>('signs', SIGNS, (signs, file, add) => {
  for (const sign of signs) add(sign.kind, { ...sign, file });
});

export const signsOf = (graph: Graph, kind: SignKind): readonly PlacedSign[] => signsByKind(graph, kind);

/** The places that ask for what has this key. */
export const asksFor = indexed<Sign[], PlacedSign>('asks', SIGNS, (signs, file, add) => {
  for (const sign of signs) if (sign.kind === 'ask') add(String(sign.key), { ...sign, file });
});

const NO_SIGNS: readonly PlacedSign[] = [];

const signsByFile = remembered((graph, file: number) => {
  const signs = file < 0 ? undefined : graph.topicOf(SIGNS, at(graph.files, file).path);
  const placed = signs?.map((sign): PlacedSign => ({ ...sign, file }));
  return placed && Map.groupBy(placed, ({ kind }) => kind);
});

export const signsIn = (graph: Graph, file: number, kind: SignKind): readonly PlacedSign[] =>
  signsByFile(graph, file)?.get(kind) ?? NO_SIGNS;

export const holdsLine = ({ line, endLine }: { line: number; endLine: number }, wanted: number): boolean =>
  line <= wanted && wanted <= endLine;

/** The symbol that a sign belongs to. */
export const vertexOf = (graph: Graph, { file, symbol }: PlacedSign): number =>
  graph.node(symbolId(at(graph.files, file).path, symbol)) ?? loadOf(graph, file);

const codeIn = (graph: Graph, file: number) =>
  graph.nodesIn(at(graph.files, file).path).filter((node) => graph.kindOf(node) !== 'contract');

const verticesByLine = remembered((graph, file: number) => {
  const symbols = codeIn(graph, file).map((node) => graph.symbol(node));
  const table = new Int32Array(at(graph.files, file).lines + 2).fill(loadOf(graph, file));
  const outerFirst = symbols.sort((a, b) => b.endLine - b.line - (a.endLine - a.line));
  for (const symbol of outerFirst) table.fill(symbol.node, symbol.line, symbol.endLine + 1);
  return table;
});

/** The innermost symbol at a place, or for a whole file its loading and all its symbols. */
export function verticesAt(graph: Graph, { file, line }: Place): number[] {
  if (line === 0) return [loadOf(graph, file), ...codeIn(graph, file)];
  return [verticesByLine(graph, file)[line] ?? loadOf(graph, file)];
}

/** Whether a framework makes an object of the type that is an annotation at this place. */
export const makesObjects = (graph: Graph, user: NodeId, line: number): boolean =>
  signsIn(graph, graph.fileIndexOf(user), 'makes').some((sign) => holdsLine(sign, line));
