import { type Graph, MODULE, type SymbolId } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { labelOf } from './explain.ts';
import type { Reach } from './reach.ts';
import { fileOf, isShared, nodeOf } from './vertices.ts';

/** The cheapest way from a vertex to the change. */
export interface Chain {
  chain: SymbolId[];
  /** The same, as they are shown. */
  labels: string[];
  /** A bit for each `How` on the way. */
  hows: number;
  /** The vertex at its far end. */
  start: number;
}

function idOf(graph: Graph, vertex: number): SymbolId {
  const node = nodeOf(graph, vertex);
  return node === undefined ? symbolId(graph.files[fileOf(graph, vertex)]?.path ?? '', MODULE) : graph.symbol(node).id;
}

/** Most tests share all but the first steps of their way, so each step is named once. */
export function chainsIn(graph: Graph, reach: Reach): (entry: number) => Chain {
  const named = new Map<number, { id: SymbolId; label: string }>();
  function nameOf(vertex: number) {
    let name = named.get(vertex);
    if (!name) {
      const id = idOf(graph, vertex);
      named.set(vertex, (name = { id, label: labelOf(id) }));
    }
    return name;
  }
  return (entry) => {
    const found: Chain = { chain: [], labels: [], hows: 0, start: entry };
    for (let vertex = entry; vertex >= 0; vertex = reach.via[vertex] ?? -1) {
      found.start = vertex;
      if (reach.via[vertex] !== -1) found.hows |= 1 << (reach.how[vertex] ?? 0);
      if (isShared(graph, vertex)) continue;
      const { id, label } = nameOf(vertex);
      if (id === found.chain.at(-1)) continue;
      found.chain.push(id);
      found.labels.push(label);
    }
    return found;
  };
}
