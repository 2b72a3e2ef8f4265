import type { Graph, NodeId } from '../../model/graph.ts';
import type { SymbolEdit } from './reading.ts';

/** Symbols that are said to change, with no word on how. */
export const namedEdits = (graph: Graph, nodes: readonly NodeId[]): SymbolEdit[] =>
  nodes.map((node) => {
    const { path, name } = graph.symbol(node);
    return { kind: 'unknown', path, name, node };
  });
