import type { Graph, NodeId } from '../../model/graph.ts';
import { sure } from '../../model/sure.ts';
import { walk } from '../../navigate/walk.ts';
import { symbolNode, withShortLabels } from './groups.ts';
import { doubtOf } from './link-tally.ts';
import type { Drawing, Level, ViewNode } from './shapes.ts';

type Neighbours = Required<Pick<Drawing, 'usedBy' | 'uses'>>;

const productionFirst = (nodes: ViewNode[]) =>
  nodes.sort((a, b) => Number(a.test) - Number(b.test) || doubtOf(a) - doubtOf(b) || (a.id < b.id ? -1 : 1));

/** By the walk of `who_calls` and `what_it_calls`, so that the page and the tools agree. */
export function symbolNeighbours(graph: Graph, start: NodeId): Neighbours {
  const along = (direction: 'callers' | 'callees') =>
    productionFirst(
      [...Map.groupBy(walk(graph, [start], direction, 1), ({ node }) => node)].map(([node, steps]) => ({
        ...symbolNode(graph, node),
        confidence: sure(steps[0]).confidence,
        lines: [...new Set(steps.map(({ edge }) => edge.line))].sort((a, b) => a - b),
      })),
    );
  return { usedBy: along('callers'), uses: along('callees') };
}

/** The parts outside a file or a folder, by the direction of their links. */
export function levelNeighbours({ nodes, links }: Level): Neighbours {
  const outside = withShortLabels(
    nodes.filter((node) => node.outside),
    () => true,
  );
  const atEnd = (end: 'from' | 'to') => {
    const byNode = Map.groupBy(
      links.toSorted((a, b) => doubtOf(a) - doubtOf(b)),
      (link) => link[end],
    );
    return productionFirst(
      outside.flatMap((node) => {
        const surest = byNode.get(node.id)?.[0];
        return surest ? { ...node, confidence: surest.confidence } : [];
      }),
    );
  };
  return { usedBy: atEnd('from'), uses: atEnd('to') };
}
