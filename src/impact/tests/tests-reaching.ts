import type { Graph, NodeId, SymbolId } from '../../model/graph.ts';
import type { GraphAnswer, SelectedTest } from '../../model/impact.ts';
import { affinityTo } from './affinity.ts';
import { chainsIn } from './chains.ts';
import { coverageOf } from './coverage.ts';
import { explainChain } from './explain.ts';
import { FAR } from './link.ts';
import { Reach, type Start, UNSEEN } from './reach.ts';
import { testCasesOf } from './test-cases.ts';
import { filesOfVertices } from './vertices.ts';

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

/** For each test file that is reached, its cheapest vertex. */
function entriesOf(graph: Graph, reach: Reach): Map<number, number> {
  const cases = testCasesOf(graph);
  const entries = new Map<number, number>();
  reach.entries.forEach((vertex, file) => {
    if (vertex < 0 || !cases.isTestFile(file)) return;
    // A file that holds both code and tests counts only if one of its tests is reached.
    if (graph.files[file]?.test === 'test' || reach.hasCases[file]) entries.set(file, vertex);
  });
  return entries;
}

function countReached(graph: Graph, { cost, hasCases }: Reach): Upstream['reached'] {
  const reached = { production: 0, tests: 0, files: 0 };
  const files = filesOfVertices(graph);
  // A file's symbols are numbered in a row.
  let [last, isTestCode] = [-1, false];
  for (let node = 0, count = graph.nodeCount; node < count; node++) {
    const far = cost[node] ?? 0;
    if (far === 0 || far >= FAR) continue;
    const file = files[node] ?? 0;
    if (file !== last) {
      reached.files += 1;
      last = file;
      isTestCode = graph.files[file]?.test !== undefined;
    }
    if (isTestCode || (hasCases[file] && testCasesOf(graph).at(file, graph.symbol(node).line) >= 0)) reached.tests += 1;
    else reached.production += 1;
  }
  return reached;
}

/** The reached tests of a file, and how many they count for. */
function casesReached(graph: Graph, reach: Reach, file: number, nearest: number): { names: string[]; weight: number } {
  const [cases, first] = [testCasesOf(graph).in(file), testCasesOf(graph).firstIn(file)];
  const names: string[] = [];
  let weight = 1;
  for (let at = 0; at < cases.length; at++) {
    const cost = reach.costOfCase(first + at);
    if (cost === UNSEEN) continue;
    names.push(cases[at]?.name ?? '');
    if (weight < MOST_WEIGHT) weight += cost <= nearest ? 1 : 2 ** ((nearest - cost) / HALVING);
  }
  return { names, weight };
}

/** The tests that can run any of these symbols, and how much else stands between. */
export function upstreamOf(graph: Graph, starts: readonly Start[]): Upstream {
  const reach = new Reach(graph, starts);
  const entries = entriesOf(graph, reach);
  const runsIt = coverageOf(graph).of(reach.roots);
  const chainTo = chainsIn(graph, reach);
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
    const nearest = reach.cost[entry] ?? 0;
    const { names, weight } = casesReached(graph, reach, file, nearest);
    const { chain, labels, hows, start } = chainTo(entry);
    const score = PER_DOUBLING * Math.log2(Math.min(weight, MOST_WEIGHT)) + PER_AFFINITY * affinity(file) - nearest;
    return {
      score,
      file,
      test: { path, names, reasons: [explainChain(labels, hows, notes.get(start))], chain },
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
