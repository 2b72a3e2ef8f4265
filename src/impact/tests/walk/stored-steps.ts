// The steps of the walk to the tests as plain rows, for a store whose readers see too little of a graph to work them out.
// A row holds the vertices of one file, under its path, or one shared vertex.
import type { Graph, TestCase } from '../../../model/graph.ts';
import { at, sure } from '../../../model/sure.ts';
import { type Emit, HOW } from './how.ts';
import {
  askingOf,
  conditionOf,
  fileOf,
  holdingOf,
  loadOf,
  lookupsOf,
  mentionsOf,
  nameOf,
  neighboursOf,
  nodeOf,
  ownTestsOf,
} from './vertices.ts';

/** A vertex, in a way that holds for any numbering: its row, its sort, and its symbol's position in the file. */
export type Address = [row: string, sort: number, position: number];
export type StoredStep = [to: Address, how: keyof typeof HOW, gate: Address | null, testCase: number];

export interface StepsRow {
  cases: readonly TestCase[];
  /** By `slotOf`. */
  steps: Record<string, StoredStep[]>;
}

/** No path starts with a slash. This row lists the files that `hasOwnTests`. */
export const OWN_TESTS = '/';
const OF_SYMBOLS = [(_: Graph, node: number) => node, holdingOf, nameOf, mentionsOf, askingOf, conditionOf, lookupsOf];
const OF_FILES = [loadOf, ownTestsOf];

export const slotOf = ([, sort, position]: Address): string => `${sort} ${position}`;

export function addressOf(graph: Graph, vertex: number): Address {
  const [node, file] = [nodeOf(graph, vertex), fileOf(graph, vertex)];
  if (node !== undefined) {
    const { path } = at(graph.files, graph.fileIndexOf(node));
    return [path, OF_SYMBOLS.findIndex((of) => of(graph, node) === vertex), node - at(graph.nodesIn(path), 0)];
  }
  if (file === undefined) return [`/${vertex - neighboursOf(graph, 0)}`, 0, -1];
  return [at(graph.files, file).path, OF_FILES.findIndex((of) => of(graph, file) === vertex), -1];
}

/** Nothing while the symbols of its file are not at hand. */
function vertexAt(graph: Graph, [row, sort, position]: Address): number | undefined {
  if (row.startsWith('/')) return neighboursOf(graph, Number(row.slice(1)));
  if (position < 0) return at(OF_FILES, sort)(graph, graph.fileIndex(row));
  const node = graph.nodesIn(row)[position];
  return node === undefined ? undefined : at(OF_SYMBOLS, sort)(graph, node);
}

const rowAt = (graph: Graph, row: string) => sure(graph.charted).walkRow(row) as StepsRow | undefined;

export const storedCases = (graph: Graph, file: number): readonly TestCase[] =>
  rowAt(graph, at(graph.files, file).path)?.cases ?? [];

export const storedOwnTests = (graph: Graph, file: number): boolean =>
  Object.hasOwn(sure(graph.charted).walkRow(OWN_TESTS) ?? {}, at(graph.files, file).path);

export function emitStoredSteps(graph: Graph, vertex: number, emit: Emit): void {
  const node = nodeOf(graph, vertex);
  // A symbol that was fetched alone has no position yet.
  if (node !== undefined && graph.nodesIn(graph.symbol(node).path).length === 0) return;
  const address = addressOf(graph, vertex);
  for (const [target, how, gateAt, testCase] of rowAt(graph, address[0])?.steps[slotOf(address)] ?? []) {
    const [row, to, gate] = [
      rowAt(graph, target[0]),
      vertexAt(graph, target),
      gateAt ? vertexAt(graph, gateAt) : undefined,
    ];
    if (row && to !== undefined && (!gateAt || gate !== undefined)) emit(to, HOW[how], gate, testCase);
  }
}
