import type { Graph, NodeId, SymbolId } from '../../model/graph.ts';
import type { GraphAnswer, SelectedTest } from '../../model/impact.ts';
import { at } from '../../model/sure.ts';
import { affinityTo } from './affinity.ts';
import { explain } from './explain.ts';
import { FAR } from './walk/how.ts';
import { type Reach, reachOf, type Start, type Way } from './walk/reach.ts';
import { caseAt, casesIn } from './walk/test-cases.ts';
import { runsIn, testsRunning } from './walk/test-sets.ts';
import { fileOf, ownTestsOf } from './walk/vertices.ts';

export interface ReachingTest extends Pick<SelectedTest, 'path' | 'names' | 'reasons' | 'evidence' | 'via'> {
  /** The cost of its cheapest way to the change. A call is 2, and a precaution `FAR` or more. */
  distance: number;
  /** Orders the tests: higher is likelier to fail. */
  score?: number;
  /** From the test to the symbol asked about, by the likeliest way. */
  chain: SymbolId[];
}

export interface Upstream {
  /** Likeliest to fail first. */
  tests: ReachingTest[];
  reached: GraphAnswer['reached'];
}

/** In units of a step's cost, of which a call is 2: what doubling the tests reached is worth, and a matching file name. */
const PER_DOUBLING = 1.5;
const PER_AFFINITY = 6;
/** A test that lies this much further from the change than its file's nearest counts half. */
const HALVING = 6;
/** Past this many tests, more say only that the file is large. */
const MOST_WEIGHT = 16;
const VIA = 3;
/** Each takes as long as the first. */
const MOST_WALKS = 3;

function countReached(graph: Graph, reach: Reach): Upstream['reached'] {
  const counts = { production: 0, tests: 0, files: 0 };
  const isCounted = new Uint8Array(graph.files.length);
  for (let number = 0; number < reach.size; number++) {
    const vertex = reach.vertexAt(number);
    const cost = reach.costAt(number);
    if (vertex >= graph.nodeCount || cost === 0 || cost >= FAR) continue;
    const file = graph.fileIndexOf(vertex);
    if (isCounted[file] === 0) counts.files++;
    isCounted[file] = 1;
    const isTest =
      graph.files[file]?.test ?? (casesIn(graph, file).length > 0 && caseAt(graph, file, graph.symbol(vertex).line));
    if (isTest) counts.tests++;
    else counts.production++;
  }
  return counts;
}

/** The cheapest way from each of these test files. */
function entriesOf(graph: Graph, reach: Reach, files: ReadonlySet<number>): Map<number, Way> {
  const entries = new Map<number, Way>();
  const isSought = new Uint8Array(graph.files.length);
  for (const file of files) isSought[file] = 1;
  const firstOwn = ownTestsOf(graph, 0);
  for (let number = 0; number < reach.size; number++) {
    const vertex = reach.vertexAt(number);
    const file = fileOf(graph, vertex);
    if (file === undefined || (isSought[file] === 0 && !(vertex >= firstOwn && files.has(file)))) continue;
    isSought[file] = 0;
    entries.set(file, reach.wayAt(number));
  }
  return entries;
}

const passes = (graph: Graph, file: number, way: Way | undefined): boolean =>
  !way || ((way.gate === undefined || runsIn(graph, file)(way.gate)) && passes(graph, file, way.rest));

/**
 * The cheapest way may lead through a class that the test never makes, and is then not why it is selected. So the walk is
 * made again with the gates of one such test, which mostly serves for others too.
 */
function mendEntries(graph: Graph, starts: readonly Start[], entries: Map<number, Way>): void {
  const wrong = new Set([...entries].flatMap(([file, way]) => (passes(graph, file, way) ? [] : file)));
  let walks = 0;
  for (const first of wrong) {
    if (++walks > MOST_WALKS) return;
    const again = reachOf(graph, starts, runsIn(graph, first));
    for (const [file, way] of entriesOf(graph, again, wrong)) {
      if (!passes(graph, file, way)) continue;
      entries.set(file, way);
      wrong.delete(file);
    }
  }
}

/** The tests that can run any of these starts, and how much else stands between. */
export function upstreamOf(graph: Graph, starts: readonly Start[]): Upstream {
  const reach = reachOf(graph, starts);
  const entries = entriesOf(graph, reach, testsRunning(graph)(reach.roots));
  mendEntries(graph, starts, entries);
  const changed = starts.flatMap(({ vertex, cost }) => (cost || vertex >= graph.nodeCount ? [] : vertex));
  const affinity = affinityTo(graph, changed);

  const scored = [...entries].flatMap(([file, way]) => {
    const { path } = at(graph.files, file);
    const cases = reach.casesIn(file);
    const weight = cases.reduce((sum, { cost }) => sum + 2 ** Math.min(0, (way.cost - cost) / HALVING), 1);
    const score = PER_DOUBLING * Math.log2(Math.min(weight, MOST_WEIGHT)) + PER_AFFINITY * affinity(file) - way.cost;
    const { chain, reason, isGuess } = explain(graph, way);
    const evidence = way.start.fallback || isGuess ? ('fallback' as const) : ('graph' as const);
    return {
      score,
      file,
      test: {
        path,
        names: cases.map(({ test }) => test.name),
        reasons: [reason],
        evidence,
        distance: way.cost,
        score,
        via: chain.slice(-VIA),
        chain,
      },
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
