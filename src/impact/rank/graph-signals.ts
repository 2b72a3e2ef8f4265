import type { Graph, NodeId } from '../../model/graph.ts';
import { type Column, add, raise } from '../../search/column.ts';
import type { Clues } from './clues.ts';

/** Bounds the walk from a hub or from a huge change. */
const MOST_EDGES = 20_000;
const MOST_FRONTIER = 100;

type Direction = 'visitEdgesTo' | 'visitEdgesFrom';

/** Each node hands one unit to the other files at the far end of its edges, in proportion to the edges. */
function spread(clues: Clues, nodes: readonly NodeId[], direction: Direction): Column {
  const { graph } = clues.snapshot;
  const column = clues.column();
  const files: number[] = [];
  const note = (other: NodeId) => {
    const file = graph.fileIndexOf(other);
    if (!clues.isSeed[file]) files.push(file);
  };
  for (const node of nodes) {
    files.length = 0;
    graph[direction](node, note);
    for (const file of files) add(column, file, 1 / files.length / Math.sqrt(nodes.length));
  }
  return column;
}

/** A random walk of a few steps up the uses, which also crosses from an override to its base. */
function upstream(clues: Clues, start: readonly NodeId[]): Column {
  const { graph } = clues.snapshot;
  const column = clues.column();
  let frontier: [NodeId, number][] = start.slice(0, 10 * MOST_FRONTIER).map((node) => [node, 1 / start.length]);
  for (let step = 0, edges = 0; step < 4 && edges < MOST_EDGES; step++) {
    const next = new Map<NodeId, number>();
    for (const [node, mass] of frontier) {
      if (edges >= MOST_EDGES) break;
      const users: NodeId[] = [];
      graph.visitEdgesTo(node, (other) => users.push(other));
      graph.visitEdgesFrom(node, (other, relation) => relation === 'overrides' && users.push(other));
      edges += users.length;
      for (const user of users) {
        add(column, graph.fileIndexOf(user), mass / users.length);
        if (users.length <= 5 * MOST_FRONTIER) next.set(user, (next.get(user) ?? 0) + mass / users.length);
      }
    }
    frontier = [...next].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, MOST_FRONTIER);
  }
  return column;
}

/** The members that these override or are overridden by, and the other overrides of the same base. */
export function counterparts(graph: Graph, nodes: readonly NodeId[]): Set<NodeId> {
  const found = new Set<NodeId>();
  for (const node of nodes) {
    graph.visitEdgesFrom(node, (other, relation) => {
      if (relation === 'overrides' || relation === 'defines') found.add(other);
    });
  }
  for (const node of new Set([...nodes, ...found])) {
    graph.visitEdgesTo(node, (other, relation) => {
      if (relation === 'overrides' || relation === 'defines') found.add(other);
    });
  }
  return found;
}

export function graphSignals(clues: Clues) {
  const { graph } = clues.snapshot;
  const paths = clues.change.files.map(({ path }) => path);
  const [importer, imported, counterpart] = [clues.column(), clues.column(), clues.column()];
  for (const path of paths) {
    const importers = graph.importersOf(path);
    for (const line of importers) raise(importer, graph.fileIndex(line.importer), 1 / importers.length);
    const imports = graph.importsOf(path);
    for (const line of imports) raise(imported, graph.fileIndex(line.path), 1 / imports.length);
  }
  const all = paths.flatMap((path) => graph.nodesIn(path));
  const others = counterparts(graph, clues.nodes.length > 0 ? clues.nodes : all);
  for (const node of others) raise(counterpart, graph.fileIndexOf(node), 1 / others.size);
  return {
    importer,
    imported,
    counterpart,
    usesFile: spread(clues, all, 'visitEdgesTo'),
    usedByFile: spread(clues, all, 'visitEdgesFrom'),
    usesTouched: spread(clues, clues.nodes, 'visitEdgesTo'),
    usedByTouched: spread(clues, clues.nodes, 'visitEdgesFrom'),
    reachesTouched: upstream(clues, clues.nodes.length > 0 ? clues.nodes : all),
  };
}
