import { CONFIDENCES, type Confidence, type Edge, type Graph, type NodeId } from '../model/graph.ts';
import { usesOf } from './chart.ts';

export interface Step {
  /** The symbol arrived at. */
  node: NodeId;
  /** The symbol one step nearer to the start. */
  via: NodeId;
  depth: number;
  edge: Edge;
  /** That of the least sure edge on the way here. */
  confidence: Confidence;
}

const doubt = (confidence: Confidence) => CONFIDENCES.indexOf(confidence);

/**
 * Breadth first from `starts`, nearest and surest first. At depth 1 every use is a step, so that each call site
 * is listed; further out a symbol appears once.
 */
export function walk(
  graph: Graph,
  starts: readonly NodeId[],
  direction: 'callers' | 'callees',
  maxDepth: number,
): Step[] {
  const reached = new Map<NodeId, Confidence>(starts.map((node) => [node, 'exact']));
  const steps: Step[] = [];
  let frontier = starts;
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const level = frontier.flatMap((via) => {
      const soFar = reached.get(via) ?? 'exact';
      return usesOf(graph, via, direction).map((edge): Step => {
        const confidence = doubt(edge.confidence) > doubt(soFar) ? edge.confidence : soFar;
        return { node: direction === 'callers' ? edge.from : edge.to, via, depth, edge, confidence };
      });
    });
    level.sort((a, b) => doubt(a.confidence) - doubt(b.confidence) || a.node - b.node || a.edge.line - b.edge.line);
    const next: NodeId[] = [];
    const sites = new Set<string>();
    for (const step of level) {
      const isNew = !reached.has(step.node);
      if (isNew) {
        reached.set(step.node, step.confidence);
        next.push(step.node);
      }
      if (depth > 1) {
        if (isNew) steps.push(step);
        continue;
      }
      const site = `${step.node} ${step.via} ${step.edge.line} ${step.edge.relation}`;
      if (!sites.has(site)) steps.push(step);
      sites.add(site);
    }
    frontier = next;
  }
  return steps;
}
