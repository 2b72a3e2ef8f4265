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

/** The used symbols outside test code, the one with the most distinct callers first. */
export const hotspotsOf = derived((graph: Graph): Hotspot[] => {
  const lastUsed = new Int32Array(graph.nodeCount).fill(-1);
  const spots: Hotspot[] = [];
  for (let node = 0; node < graph.nodeCount; node++) {
    if (!isProduction(graph, node) || ['module', 'contract'].includes(graph.kindOf(node))) continue;
    const spot = { node, callers: 0, testCallers: 0 };
    graph.visitEdgesTo(node, (caller, relation) => {
      if (!isUse(relation) || caller === node || lastUsed[caller] === node) return;
      lastUsed[caller] = node;
      if (isProduction(graph, caller)) spot.callers++;
      else spot.testCallers++;
    });
    if (spot.callers + spot.testCallers > 0) spots.push(spot);
  }
  return spots.sort((a, b) => b.callers - a.callers || b.testCallers - a.testCallers || a.node - b.node);
});

export const godNodesOf = (graph: Graph): Hotspot[] =>
  hotspotsOf(graph)
    .slice(0, GOD_NODES)
    .filter(({ callers }) => callers >= FEWEST_GOD_CALLERS);
