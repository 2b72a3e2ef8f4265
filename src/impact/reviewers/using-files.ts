import type { Graph } from '../../model/graph.ts';
import type { Change } from '../change/change.ts';
import { visitCallers } from '../graph/callers.ts';

const MAX_FILES = 8;
const MAX_SYMBOLS = 300;

/** The production files that use the changed code most. */
export function usingFiles(graph: Graph, change: Change): string[] {
  const uses = new Map<number, number>();
  const count = (file: number) => uses.set(file, (uses.get(file) ?? 0) + 1);
  let room = MAX_SYMBOLS;
  for (const { path, nodes } of change.files) {
    if (room <= 0) break;
    const symbols = (nodes.length > 0 ? nodes : graph.nodesIn(path)).slice(0, room);
    room -= symbols.length;
    for (const node of symbols) visitCallers(graph, node, (caller) => count(graph.fileIndexOf(caller)));
  }
  for (const { path } of change.files) uses.delete(graph.fileIndex(path));
  return [...uses]
    .sort(([a, usesOfA], [b, usesOfB]) => usesOfB - usesOfA || a - b)
    .flatMap(([index]) => graph.files[index] ?? [])
    .filter(({ test }) => test === undefined)
    .slice(0, MAX_FILES)
    .map(({ path }) => path);
}
