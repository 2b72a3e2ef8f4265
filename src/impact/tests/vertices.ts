import { derived } from '../../model/derived.ts';
import type { Graph, NodeId } from '../../model/graph.ts';

// The walk to the tests runs over five kinds of vertex, numbered one kind after the other. The first are the symbols.

/** The loading of a file, which runs its top-level code. */
export const loadOf = (graph: Graph, file: number): number => graph.nodeCount + file;

/** Having an object of this type, or this variable's value, in hand. To make it at import is not yet to use it. */
export const holdingOf = (graph: Graph, node: NodeId): number => graph.nodeCount + graph.files.length + node;

/** The unresolved uses of this symbol's name. Namesakes share one such vertex. */
export const nameOf = (graph: Graph, node: NodeId): number => 2 * graph.nodeCount + graph.files.length + node;

/** The tests near this file, which a framework may load it for. Files with the same tests share one such vertex. */
export const neighboursOf = (graph: Graph, file: number): number => 3 * graph.nodeCount + graph.files.length + file;

export const vertexCountOf = (graph: Graph): number => 3 * graph.nodeCount + 2 * graph.files.length;

/** A shared vertex is in no file, and is left out of chains. */
export const isShared = (graph: Graph, vertex: number): boolean => vertex >= nameOf(graph, 0);

/** The symbol that a vertex is about; nothing where it is about a file. */
export function nodeOf(graph: Graph, vertex: number): NodeId | undefined {
  if (vertex < graph.nodeCount) return vertex;
  if (vertex < holdingOf(graph, 0) || vertex >= neighboursOf(graph, 0)) return undefined;
  return (vertex - holdingOf(graph, 0)) % graph.nodeCount;
}

/** For each vertex, the position in `graph.files` of the file that it is in, or -1. */
export const filesOfVertices = derived((graph: Graph): Int32Array => {
  const files = new Int32Array(vertexCountOf(graph)).fill(-1);
  for (let node = 0; node < graph.nodeCount; node++) files[node] = graph.fileIndexOf(node);
  for (let file = 0; file < graph.files.length; file++) files[loadOf(graph, file)] = file;
  return files.copyWithin(holdingOf(graph, 0), 0, graph.nodeCount);
});

export const fileOf = (graph: Graph, vertex: number): number => filesOfVertices(graph)[vertex] ?? -1;
