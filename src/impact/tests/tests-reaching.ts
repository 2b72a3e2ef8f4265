import { type Graph, MODULE, type NodeId, type SymbolId } from '../../model/graph.ts';
import type { GraphAnswer, SelectedTest } from '../../model/impact.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { affinityTo } from './affinity.ts';
import { coverageOf } from './coverage.ts';
import { explainChain } from './explain.ts';
import { FAR } from './link.ts';
import { Reach, type Start, UNSEEN } from './reach.ts';
import { testCasesOf } from './test-cases.ts';
import { fileOf, filesOfVertices, isShared, nodeOf } from './vertices.ts';

export interface ReachingTest extends SelectedTest {
  /** From the test to the symbol asked about, by the likeliest way. */
  chain: SymbolId[];
}

export interface Upstream {
  /** Likeliest to fail first. */
  tests: ReachingTest[];
  reached: GraphAnswer['reached'];
}

/** In units of `COST`, of which a call is 2: what doubling the tests reached is worth, and a matching file name. */
const PER_DOUBLING = 1.5;
const PER_AFFINITY = 6;
/** A test that lies this much further from the change than its file's nearest counts half. */
const HALVING = 6;
/** Past this many tests, more say only that the file is large. */
const MOST_WEIGHT = 16;

/** For each test file among these vertices, the one that is cheapest to reach. */
function entriesOf(graph: Graph, reach: Reach): Map<number, number> {
  const cases = testCasesOf(graph);
  const files = filesOfVertices(graph);
  const cheapest = new Int32Array(graph.files.length).fill(-1);
  for (const vertex of reach.vertices) {
    const file = files[vertex] ?? -1;
    const best = file < 0 ? undefined : cheapest[file];
    if (best !== undefined && (best < 0 || (reach.cost[vertex] ?? 0) < (reach.cost[best] ?? 0)))
      cheapest[file] = vertex;
  }
  const entries = new Map<number, number>();
  cheapest.forEach((vertex, file) => {
    if (vertex < 0 || !cases.isTestFile(file)) return;
    // A file that holds both code and tests counts only if one of its tests is reached.
    if (graph.files[file]?.test === 'test' || reach.cases[file]) entries.set(file, vertex);
  });
  return entries;
}

function countReached(graph: Graph, reach: Reach): Upstream['reached'] {
  const reached = { production: 0, tests: 0, files: 0 };
  const files = filesOfVertices(graph);
  const seen = new Uint8Array(graph.files.length);
  for (const vertex of reach.vertices) {
    if (vertex >= graph.nodeCount || reach.cost[vertex] === 0 || (reach.cost[vertex] ?? 0) >= FAR) continue;
    const file = files[vertex] ?? 0;
    const isTest =
      graph.files[file]?.test || (reach.cases[file] && testCasesOf(graph).at(file, graph.symbol(vertex).line) >= 0);
    if (isTest) reached.tests += 1;
    else reached.production += 1;
    if (seen[file] === 0) reached.files += 1;
    seen[file] = 1;
  }
  return reached;
}

function idOf(graph: Graph, vertex: number): SymbolId {
  const node = nodeOf(graph, vertex);
  return node === undefined ? symbolId(graph.files[fileOf(graph, vertex)]?.path ?? '', MODULE) : graph.symbol(node).id;
}

/** The tests that can run any of these symbols, and how much else stands between. */
export function upstreamOf(graph: Graph, starts: readonly Start[]): Upstream {
  const reach = new Reach(graph, starts);
  const entries = entriesOf(graph, reach);
  const runsIt = coverageOf(graph).of(reach.roots);
  const cases = testCasesOf(graph);
  const affinity = affinityTo(
    graph,
    starts.flatMap(({ vertex, cost }) => (cost || vertex >= graph.nodeCount ? [] : vertex)),
  );
  const notes = new Map(
    starts.flatMap(({ vertex, note }) => (note && reach.cost[vertex] !== 0 ? [[vertex, note]] : [])),
  );

  const scored = [...entries].flatMap(([file, entry]) => {
    if (!runsIt(file)) return [];
    const path = graph.files[file]?.path ?? '';
    const costs = reach.cases[file] ?? [];
    const nearest = reach.cost[entry] ?? 0;
    const names: string[] = [];
    let weight = 1;
    cases.in(file).forEach(({ name }, at) => {
      const cost = costs[at] ?? UNSEEN;
      if (cost === UNSEEN) return;
      names.push(name);
      if (weight < MOST_WEIGHT) weight += 2 ** (Math.min(0, nearest - cost) / HALVING);
    });
    const steps: number[] = [];
    for (let vertex = entry; vertex >= 0; vertex = reach.via[vertex] ?? -1) steps.push(vertex);
    const ids = steps.flatMap((vertex) => (isShared(graph, vertex) ? [] : idOf(graph, vertex)));
    const chain = ids.filter((id, at) => id !== ids[at - 1]);
    const hows = steps.slice(0, -1).map((vertex) => reach.how[vertex] ?? 0);
    const score = PER_DOUBLING * Math.log2(Math.min(weight, MOST_WEIGHT)) + PER_AFFINITY * affinity(path) - nearest;
    return {
      score,
      file,
      test: { path, names, reasons: [explainChain(chain, hows, notes.get(steps.at(-1) ?? -1))], chain },
    };
  });
  scored.sort((a, b) => b.score - a.score || a.file - b.file);
  return { tests: scored.map(({ test }) => test), reached: countReached(graph, reach) };
}

/** The test files that can run any of these symbols, likeliest to fail first. A type stands for its members too. */
export const testsReaching = (graph: Graph, nodes: readonly NodeId[]): ReachingTest[] =>
  upstreamOf(
    graph,
    withMembers(graph, nodes).map((node) => startAt(graph, node)),
  ).tests;

export const startAt = (graph: Graph, node: NodeId): Start => ({
  vertex: node,
  line: graph.kindOf(node) === 'module' ? undefined : graph.symbol(node).line,
});

/** The symbols, and those defined inside them. */
export function withMembers(graph: Graph, nodes: readonly NodeId[]): NodeId[] {
  const all = new Set(nodes);
  const symbols = nodes.map((node) => graph.symbol(node));
  for (const [path, outer] of Map.groupBy(symbols, (symbol) => symbol.path)) {
    const names = new Set(outer.map(({ name }) => name));
    for (const node of graph.nodesIn(path)) {
      const { name } = graph.symbol(node);
      for (let dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
        if (names.has(name.slice(0, dot))) all.add(node);
      }
    }
  }
  return [...all];
}
