import type { Graph, NodeId } from '../../model/graph.ts';
import {
  holderLink,
  importLinks,
  type GraphifyLink,
  LINK_RELATIONS,
  type LinkRelation,
  useLinks,
} from './graphify-links.ts';

/** Holding a symbol is not depending on it, so those two relations are followed only when asked for. */
export const DEPENDENCY_RELATIONS = LINK_RELATIONS.filter(
  (relation) => relation !== 'contains' && relation !== 'method',
);

/** What depends on `start`, found by following links backwards. A type or a file stands for all that it holds. */
export function affectedBy(
  graph: Graph,
  start: NodeId,
  maxDepth: number,
  relations: readonly LinkRelation[],
): (GraphifyLink & { depth: number })[] {
  const imports = Map.groupBy(importLinks(graph), ({ target }) => target);
  const { path, name, kind } = graph.symbol(start);
  const held = graph
    .nodesIn(path)
    .filter((node) => kind === 'module' || graph.symbol(node).name.startsWith(`${name}.`));
  const seen = new Set([start, ...held]);
  const found: (GraphifyLink & { depth: number })[] = [];
  let frontier = [...seen];
  for (let depth = 1; depth <= maxDepth; depth++) {
    const links = frontier.flatMap((node) => [
      ...useLinks(graph, node),
      ...(imports.get(node) ?? []),
      ...holderLink(graph, node),
    ]);
    frontier = [];
    for (const link of links) {
      if (seen.has(link.source) || !relations.includes(link.relation)) continue;
      seen.add(link.source);
      frontier.push(link.source);
      found.push({ ...link, depth });
    }
  }
  return found;
}
