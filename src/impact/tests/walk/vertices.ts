// The walk to the tests runs over eleven kinds of vertex, numbered one kind after the other. The first are the symbols.
import type { Graph, NodeId } from '../../../model/graph.ts';
import { wordAt } from '../../../model/words.ts';
import { groupCountOf } from './groups.ts';

/** Having an object of this type, or this variable's value, in hand. To make it at import is not yet to use it. */
export const holdingOf = (graph: Graph, node: NodeId): number => graph.nodeCount + node;

/** The unresolved uses of this symbol's name. Namesakes share one such vertex. */
export const nameOf = (graph: Graph, node: NodeId): number => 2 * graph.nodeCount + node;

/** The many strings and templates that hold this symbol's name. Namesakes share one such vertex too. */
export const mentionsOf = (graph: Graph, node: NodeId): number => 3 * graph.nodeCount + node;

/** The many places that ask a framework for what this symbol offers. Those with the same offer share one such vertex. */
export const askingOf = (graph: Graph, node: NodeId): number => 4 * graph.nodeCount + node;

/** What must have happened for some guarded lines to run (see conditions.ts). A file has as many of these as symbols. */
export const conditionOf = (graph: Graph, node: NodeId): number => 5 * graph.nodeCount + node;

/** The many mentions of this symbol's name that stand beside a lookup by name, or compute one. */
export const lookupsOf = (graph: Graph, node: NodeId): number => 6 * graph.nodeCount + node;

const KINDS_OF_SYMBOL = 7;

/** The loading of a file, which runs its top-level code. */
export const loadOf = (graph: Graph, file: number): number => KINDS_OF_SYMBOL * graph.nodeCount + file;

/** The tests and runnable examples in a file that is mainly something else. */
export const ownTestsOf = (graph: Graph, file: number): number => loadOf(graph, graph.files.length + file);

/** The tests in which no request is seen. If they hold an application, they may request anything of it. */
export const silentTests = (graph: Graph): number => ownTestsOf(graph, graph.files.length);

/** A group of test files (see groups.ts), such as those that a framework may load a file for. */
export const neighboursOf = (graph: Graph, group: number): number => silentTests(graph) + 1 + group;

export const vertexCountOf = (graph: Graph): number => neighboursOf(graph, groupCountOf(graph));

/** The symbol that a vertex is about; nothing where it is about a file. */
export const nodeOf = (graph: Graph, vertex: number): NodeId | undefined =>
  vertex < loadOf(graph, 0) ? vertex % graph.nodeCount : undefined;

/** The position in `graph.files` of the file that a vertex is in. A shared vertex is in none. */
export function fileOf(graph: Graph, vertex: number): number | undefined {
  if (vertex < nameOf(graph, 0)) return graph.fileIndexOf(vertex % graph.nodeCount);
  const file = vertex - loadOf(graph, 0);
  return file >= 0 && vertex < silentTests(graph) ? file % graph.files.length : undefined;
}

/** The number here of each vertex of an earlier version with the same listing. It is -1 for the symbols of changed files. */
export function movedVertices(graph: Graph, firstNodes: Uint32Array, changed: readonly number[]): Int32Array {
  const [now, nodes] = [graph.tracing.firstNodes(), wordAt(firstNodes, graph.files.length)];
  const firstOfFiles = KINDS_OF_SYMBOL * nodes;
  const moved = new Int32Array(firstOfFiles + vertexCountOf(graph) - loadOf(graph, 0)).fill(-1);
  const isChanged = new Set(changed);
  for (let file = 0; file < graph.files.length; file++) {
    const [first, end] = [wordAt(firstNodes, file), wordAt(firstNodes, file + 1)];
    for (let kind = 0; kind < KINDS_OF_SYMBOL && first < end && !isChanged.has(file); kind++) {
      const shift = kind * graph.nodeCount + wordAt(now, file) - first;
      for (let node = first; node < end; node++) moved[kind * nodes + node] = node + shift;
    }
  }
  for (let vertex = firstOfFiles; vertex < moved.length; vertex++) moved[vertex] = loadOf(graph, vertex - firstOfFiles);
  return moved;
}
