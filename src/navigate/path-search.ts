import type { Edge, NodeId } from '../model/graph.ts';

export interface Limits {
  depth: number;
  /** Symbols that may still be visited. Searches that share this object share the budget. */
  visits: number;
}

/** One hop of a search: the symbol that it leads to, and the edge that it takes. */
export type Hops = (node: NodeId) => { node: NodeId; edge: Edge }[];

export type Search =
  | { found: true; nodes: NodeId[]; edges: Edge[] }
  | { found: false; why: 'depth' | 'budget' | 'no_connection' };

interface Side {
  hops: Hops;
  frontier: NodeId[];
  cameFrom: Map<NodeId, { node: NodeId; edge: Edge } | undefined>;
}

function trail(side: Side, from: NodeId) {
  const steps: { node: NodeId; edge: Edge }[] = [];
  for (let step = side.cameFrom.get(from); step; step = side.cameFrom.get(step.node)) steps.push(step);
  return steps;
}

/**
 * A shortest path, sought from both ends a level at a time, on the side with the smaller frontier. A symbol counts as
 * visited when its edges are read, and all of them are. `mayCross` bars a symbol from the inside of the path.
 */
export function searchPath(
  ends: { start: NodeId; goal: NodeId; forward: Hops; backward: Hops },
  limits: Limits,
  mayCross: (node: NodeId) => boolean = () => true,
): Search {
  const { start, goal } = ends;
  if (start === goal) return { found: true, nodes: [start], edges: [] };
  const near: Side = { hops: ends.forward, frontier: [start], cameFrom: new Map([[start, undefined]]) };
  const far: Side = { hops: ends.backward, frontier: [goal], cameFrom: new Map([[goal, undefined]]) };

  for (let depth = 0; near.frontier.length > 0 && far.frontier.length > 0; depth++) {
    if (depth === limits.depth) return { found: false, why: 'depth' };
    const [side, other] = near.frontier.length <= far.frontier.length ? [near, far] : [far, near];
    const next: NodeId[] = [];
    for (const from of side.frontier) {
      if (limits.visits === 0) return { found: false, why: 'budget' };
      limits.visits--;
      for (const { node, edge } of side.hops(from)) {
        if (side.cameFrom.has(node) || (node !== start && node !== goal && !mayCross(node))) continue;
        side.cameFrom.set(node, { node: from, edge });
        next.push(node);
        if (!other.cameFrom.has(node)) continue;
        const [before, after] = [trail(near, node).reverse(), trail(far, node)];
        return {
          found: true,
          nodes: [...before.map((step) => step.node), node, ...after.map((step) => step.node)],
          edges: [...before, ...after].map((step) => step.edge),
        };
      }
    }
    side.frontier = next;
  }
  return { found: false, why: 'no_connection' };
}
