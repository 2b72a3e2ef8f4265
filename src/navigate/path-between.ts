import { type Edge, type Graph, type NodeId, type Relation } from '../model/graph.ts';
import { allEdgesFrom, allEdgesTo } from './chart.ts';
import { type Hops, type Search, searchPath } from './path-search.ts';

export const PATH_DEPTH = 12;
export const PATH_VISITS = 5000;
/** A symbol with more neighbours than this joins everything to everything, so a path through it says nothing. */
const HUB_NEIGHBOURS = 50;

export type PathResult = Search & { mode: 'calls' | 'related'; direction: 'a_to_b' | 'b_to_a' };

const RUNS: ReadonlySet<Relation> = new Set([
  'calls',
  'constructs',
  'renders',
  'decorates',
  'fixture',
  'requests',
  'loads',
]);

function callHops(graph: Graph): { forward: Hops; backward: Hops } {
  const runs = ({ relation, to }: Edge) =>
    RUNS.has(relation) || (relation === 'reads' && graph.kindOf(to) === 'property');
  return {
    forward: (node) =>
      allEdgesFrom(graph, node)
        .filter(runs)
        .map((edge) => ({ node: edge.to, edge })),
    backward: (node) =>
      allEdgesTo(graph, node)
        .filter(runs)
        .map((edge) => ({ node: edge.from, edge })),
  };
}

/** A guess is too weak to say that two symbols are related. */
const around = (graph: Graph, node: NodeId) =>
  [
    ...allEdgesFrom(graph, node).map((edge) => ({ node: edge.to, edge })),
    ...allEdgesTo(graph, node).map((edge) => ({ node: edge.from, edge })),
  ].filter(({ edge }) => edge.confidence !== 'guessed');

const isBridge = (graph: Graph, node: NodeId): boolean =>
  graph.kindOf(node) !== 'module' && new Set(around(graph, node).map((hop) => hop.node)).size <= HUB_NEIGHBOURS;

/**
 * `calls`: a call chain from a to b, or else from b to a, listed caller first. `related`: any edges, either way round.
 * `auto`: the first, or else the second. All the searches share one budget.
 */
export function pathBetween(
  graph: Graph,
  a: NodeId,
  b: NodeId,
  mode: 'auto' | 'calls' | 'related',
  depth = PATH_DEPTH,
): PathResult {
  const calls = callHops(graph);
  const any: Hops = (node) => around(graph, node);
  const attempts = [
    { mode: 'calls', direction: 'a_to_b', ends: { start: a, goal: b, ...calls } },
    { mode: 'calls', direction: 'b_to_a', ends: { start: b, goal: a, ...calls } },
    { mode: 'related', direction: 'a_to_b', ends: { start: a, goal: b, forward: any, backward: any } },
  ] as const;

  const limits = { depth, visits: PATH_VISITS };
  const misses = new Set<string>();
  for (const { ends, ...attempt } of attempts) {
    if (mode !== 'auto' && mode !== attempt.mode) continue;
    const search = searchPath(ends, limits, attempt.mode === 'related' ? (node) => isBridge(graph, node) : undefined);
    if (search.found) return { ...search, ...attempt };
    misses.add(search.why);
  }
  const why = misses.has('budget') ? 'budget' : misses.has('depth') ? 'depth' : 'no_connection';
  return { found: false, why, mode: mode === 'calls' ? 'calls' : 'related', direction: 'a_to_b' };
}
