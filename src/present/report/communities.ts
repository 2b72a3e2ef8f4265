import { createRequire } from 'node:module';
import type { NodeId } from '../../model/graph.ts';
import type { GraphifyLink } from './graphify-links.ts';

// Both are CommonJS packages whose types describe an ES module, so only `require` gives what the types say.
const require = createRequire(import.meta.url);
const { UndirectedGraph }: typeof import('graphology') = require('graphology');
const louvain: typeof import('graphology-communities-louvain').default = require('graphology-communities-louvain');

export interface Community {
  /** The most linked first. */
  members: NodeId[];
  /** The share of its members' links that stay inside it. */
  cohesion: number;
}

/** Groups of symbols that are linked more to each other than to the rest (the Louvain method), the largest first. */
export function communitiesOf(nodeCount: number, links: readonly GraphifyLink[]): Community[] {
  const network = new UndirectedGraph();
  const nodes = [...Array(nodeCount).keys()];
  for (const node of nodes) network.addNode(node);
  for (const { source, target } of links) network.mergeEdge(source, target);
  // With no random walk, the same graph gives the same report.
  const groupOf = louvain(network, { randomWalk: false });
  const degree = (node: NodeId) => network.degree(node);
  return [...Map.groupBy(nodes, (node) => groupOf[node])]
    .map(([group, members]) => {
      const neighbours = members.flatMap((node) => network.neighbors(node));
      const inside = neighbours.filter((neighbour) => groupOf[neighbour] === group).length;
      return {
        members: members.sort((a, b) => degree(b) - degree(a)),
        cohesion: inside / Math.max(1, neighbours.length),
      };
    })
    .sort((a, b) => b.members.length - a.members.length);
}
