import type { Graph, NodeId } from '../model/graph.ts';
import { usesOf } from './chart.ts';

export interface ReachingFile {
  path: string;
  /** How often the chain of uses crosses from one file to another. */
  hops: number;
  /** The first link found: this symbol of the file uses that one. */
  from: NodeId;
  uses: NodeId;
}

/** The files whose symbols reach a symbol of `path`, and those that import it, the nearest first. */
export function reachingFiles(graph: Graph, path: string, maxHops: number): ReachingFile[] {
  const own = graph.nodesIn(path);
  const seen = new Set(own);
  const found = new Map<number, ReachingFile>();
  const start = graph.fileIndex(path);
  let level = own;
  for (let hops = 1; hops <= maxHops && level.length > 0; hops++) {
    const crossed = new Set<NodeId>();
    // Callers in the same file cost no hop, so they join the level that is being read.
    for (const node of level) {
      for (const { from: caller, confidence } of usesOf(graph, node, 'callers')) {
        const file = graph.fileIndexOf(caller);
        if (seen.has(caller) || confidence === 'guessed') continue;
        if (file === graph.fileIndexOf(node)) {
          seen.add(caller);
          level.push(caller);
          continue;
        }
        crossed.add(caller);
        if (file !== start && !found.has(file))
          found.set(file, { path: graph.symbol(caller).path, hops, from: caller, uses: node });
      }
    }
    level = [...crossed].filter((node) => !seen.has(node));
    for (const node of level) seen.add(node);
  }
  for (const { importer } of graph.importersOf(path)) {
    const [file, [from], [uses]] = [graph.fileIndex(importer), graph.nodesIn(importer), own];
    if (file === start || from === undefined || uses === undefined || found.get(file)?.hops === 1) continue;
    found.set(file, { path: importer, hops: 1, from, uses });
  }
  return [...found].sort(([a, left], [b, right]) => left.hops - right.hops || a - b).map(([, file]) => file);
}
