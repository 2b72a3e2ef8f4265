// The walk to the tests runs over six kinds of vertex, numbered one kind after the other. The first are the symbols.
import type { Graph, NodeId } from '../../../model/graph.ts';

/** Having an object of this type, or this variable's value, in hand. To make it at import is not yet to use it. */
export const holdingOf = (graph: Graph, node: NodeId): number => graph.nodeCount + node;

/** The unresolved uses of this symbol's name. Namesakes share one such vertex. */
export const nameOf = (graph: Graph, node: NodeId): number => 2 * graph.nodeCount + node;

/** The loading of a file, which runs its top-level code. */
export const loadOf = (graph: Graph, file: number): number => 3 * graph.nodeCount + file;

/** The tests and runnable examples in a file that is mainly something else. */
export const ownTestsOf = (graph: Graph, file: number): number => loadOf(graph, graph.files.length + file);

/** Several test files, such as those that a framework may load a file for. These are numbered as they are met, with no limit. */
export const neighboursOf = (graph: Graph, number: number): number => ownTestsOf(graph, graph.files.length + number);

export const vertexCountOf = (graph: Graph): number => neighboursOf(graph, graph.files.length);

/** The symbol that a vertex is about; nothing where it is about a file. */
export const nodeOf = (graph: Graph, vertex: number): NodeId | undefined =>
  vertex < loadOf(graph, 0) ? vertex % graph.nodeCount : undefined;

/** The position in `graph.files` of the file that a vertex is in. A shared vertex is in none. */
export function fileOf(graph: Graph, vertex: number): number | undefined {
  if (vertex < nameOf(graph, 0)) return graph.fileIndexOf(vertex % graph.nodeCount);
  const file = vertex - loadOf(graph, 0);
  return file >= 0 && vertex < neighboursOf(graph, 0) ? file % graph.files.length : undefined;
}
