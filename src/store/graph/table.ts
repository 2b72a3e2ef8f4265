import { wordAt } from '../../model/words.ts';

/** One section of every file, joined into one table of 32-bit words. */
export class Table {
  readonly words: Uint32Array;
  readonly rows: number;
  /** The first row of each file, and last the number of rows. */
  readonly starts: Uint32Array;
  readonly #width: number;
  #files?: Uint32Array;

  constructor(parts: readonly (Uint32Array | undefined)[], width: number) {
    this.#width = width;
    this.words = new Uint32Array(parts.reduce((length, part) => length + (part ? part.length : 0), 0));
    this.starts = new Uint32Array(parts.length + 1);
    let at = 0;
    parts.forEach((part, file) => {
      if (part) {
        this.words.set(part, at);
        at += part.length;
      }
      this.starts[file + 1] = at / width;
    });
    this.rows = at / width;
  }

  cell(row: number, column: number): number {
    return wordAt(this.words, row * this.#width + column);
  }

  start(file: number): number {
    return wordAt(this.starts, file);
  }

  fileOf(row: number): number {
    if (!this.#files) {
      this.#files = new Uint32Array(this.rows);
      for (let file = 1; file < this.starts.length - 1; file++) {
        this.#files.fill(file, this.start(file), this.start(file + 1));
      }
    }
    return wordAt(this.#files, row);
  }

  rowsOf(file: number): number[] {
    const rows: number[] = [];
    if (file >= 0) for (let row = this.start(file); row < this.start(file + 1); row++) rows.push(row);
    return rows;
  }
}
