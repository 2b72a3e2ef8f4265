import type { NodeId } from '../../model/graph.ts';
import { wordAt } from '../../model/words.ts';
import { CODE_MASK, USE } from '../format/file-layout.ts';
import type { HashIndex } from './hash-index.ts';
import type { Table } from './table.ts';

/** The uses of each node: `rows` from `starts[node]` up to `starts[node + 1]`. */
export interface Adjacency {
  starts: Uint32Array;
  rows: Uint32Array;
}

/** The nodes at the ends of each row of the uses. All are -1 where the target does not exist. */
export interface UseEnds {
  from: Int32Array;
  to: Int32Array;
  receiver: Int32Array;
  /** For each node, a bit for each relation that it takes part in. */
  relations: Int32Array;
  /** The node of a file's target, counted from 1; or -1. */
  target(file: number, number: number): NodeId;
}

export function findUseEnds(symbols: Table, ids: HashIndex, targets: Table, uses: Table): UseEnds {
  const nodes = new Int32Array(targets.rows);
  for (let row = 0; row < targets.rows; row++) nodes[row] = ids.find(targets.cell(row, 0), targets.cell(row, 1));
  const target = (file: number, number: number) =>
    number === 0 ? -1 : wordAt(nodes, targets.start(file) + number - 1);

  const from = new Int32Array(uses.rows);
  const to = new Int32Array(uses.rows);
  const receiver = new Int32Array(uses.rows);
  const relations = new Int32Array(symbols.rows);
  for (let file = 0, row = 0; row < uses.rows; file++) {
    for (const end = uses.start(file + 1); row < end; row++) {
      const node = target(file, uses.cell(row, USE.to));
      to[row] = node;
      const user = node < 0 ? -1 : symbols.start(file) + uses.cell(row, USE.from);
      from[row] = user;
      receiver[row] = target(file, uses.cell(row, USE.receiver));
      if (node < 0) continue;
      const bit = 1 << (uses.cell(row, USE.flags) & CODE_MASK);
      relations[node] = wordAt(relations, node) | bit;
      relations[user] = wordAt(relations, user) | bit;
    }
  }
  return { from, to, receiver, relations, target };
}

/** A stable counting sort of the rows by their node. */
export function groupByNode(nodes: Int32Array, nodeCount: number): Adjacency {
  const starts = new Uint32Array(nodeCount + 1);
  for (let row = 0; row < nodes.length; row++) {
    const node = wordAt(nodes, row);
    if (node >= 0) starts[node] = wordAt(starts, node) + 1;
  }
  for (let node = 1; node <= nodeCount; node++) starts[node] = wordAt(starts, node) + wordAt(starts, node - 1);
  const rows = new Uint32Array(wordAt(starts, nodeCount));
  for (let row = nodes.length - 1; row >= 0; row--) {
    const node = wordAt(nodes, row);
    if (node >= 0) rows[(starts[node] = wordAt(starts, node) - 1)] = row;
  }
  return { starts, rows };
}
