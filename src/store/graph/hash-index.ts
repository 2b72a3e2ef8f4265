import { wordAt } from '../../model/words.ts';
import type { Table } from './table.ts';

/** Finds the rows of a table by a column that holds a hash. Rows come in ascending order. */
export class HashIndex {
  readonly #table: Table;
  readonly #column: number;
  readonly #first: Int32Array;
  readonly #next: Int32Array;

  constructor(table: Table, column: number) {
    const buckets = 2 ** Math.ceil(Math.log2(table.rows + 1));
    const first = new Int32Array(buckets).fill(-1);
    const next = new Int32Array(table.rows);
    for (let row = table.rows - 1; row >= 0; row--) {
      const bucket = table.cell(row, column) & (buckets - 1);
      next[row] = wordAt(first, bucket);
      first[bucket] = row;
    }
    this.#table = table;
    this.#column = column;
    this.#first = first;
    this.#next = next;
  }

  rows(hash: number): number[] {
    const rows: number[] = [];
    for (let row = this.#head(hash); row >= 0; row = wordAt(this.#next, row)) {
      if (this.#table.cell(row, this.#column) === hash) rows.push(row);
    }
    return rows;
  }

  has(hash: number): boolean {
    let row = this.#head(hash);
    while (row >= 0 && this.#table.cell(row, this.#column) !== hash) row = wordAt(this.#next, row);
    return row >= 0;
  }

  /** The first row with `hash`, and `rest` in the column after it; or -1. */
  find(hash: number, rest: number): number {
    for (let row = this.#head(hash); row >= 0; row = wordAt(this.#next, row)) {
      if (this.#table.cell(row, this.#column) === hash && this.#table.cell(row, this.#column + 1) === rest) return row;
    }
    return -1;
  }

  #head(hash: number): number {
    return wordAt(this.#first, hash & (this.#first.length - 1));
  }
}
