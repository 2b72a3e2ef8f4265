import { derived } from '../../model/derived.ts';
import type { Edge, Graph } from '../../model/graph.ts';
import { at } from '../../model/sure.ts';
import { isProduction } from './hotspots.ts';

const MOST = 5;
/** A file with fewer neighbours belongs to no part yet, so a link to it bridges nothing. */
const FEWEST_NEIGHBOURS = 4;

export interface Surprise {
  edge: Edge;
  why: string;
}

/** For each file outside test code, the others that it uses or is used by. */
function neighbourFiles(graph: Graph): Map<number, Set<number>> {
  const neighbours = new Map<number, Set<number>>();
  const link = (a: number, b: number) => neighbours.set(a, (neighbours.get(a) ?? new Set<number>()).add(b));
  for (let node = 0; node < graph.nodeCount; node++) {
    if (!isProduction(graph, node)) continue;
    const file = graph.fileIndexOf(node);
    graph.visitEdgesFrom(node, (target) => {
      const other = graph.fileIndexOf(target);
      if (other === file || !isProduction(graph, target) || neighbours.get(file)?.has(other)) return;
      link(file, other);
      link(other, file);
    });
  }
  return neighbours;
}

function foldersApart(a: string, b: string): number {
  const [left, right] = [a.split('/').slice(0, -1), b.split('/').slice(0, -1)];
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  return left.length + right.length - 2 * shared;
}

function edgeBetween(graph: Graph, path: string, otherFile: number): Edge | undefined {
  const edges = graph.nodesIn(path).flatMap((node) => graph.edgesFrom(node));
  return edges.find(({ to }) => graph.fileIndexOf(to) === otherFile);
}

/**
 * Links between distant parts: two well-connected files that have no neighbour in common, so that nobody
 * working around one has reason to know the other. The furthest apart come first.
 */
export const surprisesOf = derived((graph: Graph): Surprise[] => {
  const neighbours = neighbourFiles(graph);
  const pathOf = (file: number) => at(graph.files, file).path;
  const bridges: { a: number; b: number; sizes: [number, number]; score: number }[] = [];
  for (const [a, ofA] of neighbours) {
    for (const b of ofA) {
      const ofB = neighbours.get(b);
      if (b < a || !ofB) continue;
      const [few, many] = [Math.min(ofA.size, ofB.size), Math.max(ofA.size, ofB.size)];
      if (few < FEWEST_NEIGHBOURS || !ofA.isDisjointFrom(ofB)) continue;
      // A link to a file that everything uses surprises nobody, hence the ratio.
      const score = (1 + foldersApart(pathOf(a), pathOf(b))) * few * Math.sqrt(few / many);
      bridges.push({ a, b, sizes: [ofA.size - 1, ofB.size - 1], score });
    }
  }
  return bridges
    .sort((x, y) => y.score - x.score || x.a - y.a || x.b - y.b)
    .slice(0, MOST)
    .flatMap(({ a, b, sizes }) => {
      const edge = edgeBetween(graph, pathOf(a), b) ?? edgeBetween(graph, pathOf(b), a);
      return edge
        ? { edge, why: `their files are linked to ${sizes[0]} and ${sizes[1]} others, and to none in common` }
        : [];
    });
});
