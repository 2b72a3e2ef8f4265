import { derived } from '../../model/derived.ts';
import type { Graph, NodeId } from '../../model/graph.ts';
import { isUse } from './callers.ts';

export interface Hotspot {
  node: NodeId;
  /** Distinct symbols outside test code that use it. */
  callers: number;
  testCallers: number;
}

const GOD_NODES = 10;
/** In a small repository the most used symbol may still be little used. */
const FEWEST_GOD_CALLERS = 15;

/** Whether a symbol is the project's own, and no test code. */
export function isProduction(graph: Graph, node: NodeId): boolean {
  const file = graph.files[graph.fileIndexOf(node)];
  return file !== undefined && file.test === undefined;
}

function hotspotAt(graph: Graph, node: NodeId): Hotspot {
  const callers = new Set<NodeId>();
  graph.visitEdgesTo(node, (caller, relation) => isUse(relation) && caller !== node && callers.add(caller));
  const own = callers.values().reduce((count, caller) => count + Number(isProduction(graph, caller)), 0);
  return { node, callers: own, testCallers: callers.size - own };
}

/** The used symbols outside test code, the one with the most distinct callers first. */
export const hotspotsOf = derived((graph: Graph): Hotspot[] => {
  const spots: Hotspot[] = [];
  for (let node = 0; node < graph.nodeCount; node++) {
    if (!isProduction(graph, node) || ['module', 'contract'].includes(graph.kindOf(node))) continue;
    const spot = hotspotAt(graph, node);
    if (spot.callers + spot.testCallers > 0) spots.push(spot);
  }
  return spots.sort((a, b) => b.callers - a.callers || b.testCallers - a.testCallers || a.node - b.node);
});

/** Quick, whereas ranking the symbols takes the whole graph. */
export const mayBeGodNode = (graph: Graph, node: NodeId | undefined): boolean =>
  node !== undefined && hotspotAt(graph, node).callers >= FEWEST_GOD_CALLERS;

export const godNodesOf = (graph: Graph): Hotspot[] =>
  hotspotsOf(graph)
    .slice(0, GOD_NODES)
    .filter(({ callers }) => callers >= FEWEST_GOD_CALLERS);
