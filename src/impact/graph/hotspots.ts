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

const counterOf = derived((graph: Graph) => {
  const countedIn = new Int32Array(graph.nodeCount);
  let turn = 0;
  return (node: NodeId): Hotspot => {
    const spot = { node, callers: 0, testCallers: 0 };
    turn++;
    graph.visitEdgesTo(node, (caller, relation) => {
      if (!isUse(relation) || caller === node || countedIn[caller] === turn) return;
      countedIn[caller] = turn;
      if (isProduction(graph, caller)) spot.callers++;
      else spot.testCallers++;
    });
    return spot;
  };
});

/** The used symbols outside test code, the one with the most distinct callers first. */
export const hotspotsOf = derived((graph: Graph): Hotspot[] => {
  const [count, spots] = [counterOf(graph), [] as Hotspot[]];
  for (let node = 0; node < graph.nodeCount; node++) {
    if (!isProduction(graph, node) || ['module', 'contract'].includes(graph.kindOf(node))) continue;
    const spot = count(node);
    if (spot.callers + spot.testCallers > 0) spots.push(spot);
  }
  return spots.sort((a, b) => b.callers - a.callers || b.testCallers - a.testCallers || a.node - b.node);
});

/** Quick, whereas ranking the symbols takes the whole graph. */
export const mayBeGodNode = (graph: Graph, node: NodeId | undefined): boolean =>
  node !== undefined && counterOf(graph)(node).callers >= FEWEST_GOD_CALLERS;

export const godNodesOf = (graph: Graph): Hotspot[] =>
  hotspotsOf(graph)
    .slice(0, GOD_NODES)
    .filter(({ callers }) => callers >= FEWEST_GOD_CALLERS);
