import { wordAt, WordList } from '../../../model/words.ts';

/** The row with no bit set. */
export const EMPTY = 0;

/** Sets of small numbers, each a row of bits in one array. The first rows are the empty set and those with one member. */
export class BitRows {
  readonly #bits: number;
  readonly #width: number;
  readonly #list: WordList;

  /** `earlier` are the `words` of another with as many bits, which are left as they are. */
  constructor(bits: number, earlier?: Int32Array) {
    this.#bits = bits;
    this.#width = Math.max(1, Math.ceil(bits / 32));
    this.#list = new WordList(earlier ?? new Int32Array((bits + 1) * this.#width));
    for (let bit = 0; !earlier && bit < bits; bit++) this.#list.words[this.#wordOf(this.only(bit), bit)] = 1 << bit;
  }

  get count(): number {
    return this.#list.length / this.#width;
  }

  get words(): Int32Array {
    return this.#list.view();
  }

  only(bit: number): number {
    return bit + 1;
  }

  has(row: number, bit: number): boolean {
    return (wordAt(this.#list.words, this.#wordOf(row, bit)) & (1 << bit)) !== 0;
  }

  isEmpty(row: number): boolean {
    return this.#list.words.subarray(row * this.#width, (row + 1) * this.#width).every((word) => word === 0);
  }

  /** Tells of a bit whether any of these rows has it. */
  union(rows: readonly number[]): (bit: number) => boolean {
    const all = new Int32Array(this.#width);
    for (const row of new Set(rows)) {
      for (let at = 0; at < all.length; at++)
        all[at] = wordAt(all, at) | wordAt(this.#list.words, row * all.length + at);
    }
    return (bit) => (wordAt(all, bit >> 5) & (1 << bit)) !== 0;
  }

  copy(row: number): number {
    const list = this.#list;
    list.reserve(this.#width);
    list.words.copyWithin(list.length, row * this.#width, (row + 1) * this.#width);
    list.length += this.#width;
    return this.count - 1;
  }

  /** Adds to a row what two others share. Tells whether that added any. */
  add(row: number, first: number, second: number): boolean {
    const { words } = this.#list;
    const width = this.#width;
    let at = first <= this.#bits ? Math.max(first - 1, 0) >> 5 : 0;
    let added = 0;
    for (const end = first <= this.#bits ? at + 1 : width; at < end; at++) {
      const own = wordAt(words, row * width + at);
      const more = wordAt(words, first * width + at) & wordAt(words, second * width + at) & ~own;
      words[row * width + at] = own | more;
      added |= more;
    }
    return added !== 0;
  }

  /** Runs `add` on each three rows of `rules` until nothing grows. */
  grow(rules: Int32Array): void {
    if (rules.length === 0) return;
    /** The round in which each row last grew. */
    const grown = new Int32Array(this.count);
    for (let round = 1, growing = true; growing; round++) {
      growing = false;
      for (let at = 0; at < rules.length; at += 3) {
        const first = wordAt(rules, at + 1);
        const second = wordAt(rules, at + 2);
        if (wordAt(grown, first) < round - 1 && wordAt(grown, second) < round - 1) continue;
        if (!this.add(wordAt(rules, at), first, second)) continue;
        grown[wordAt(rules, at)] = round;
        growing = true;
      }
    }
  }

  #wordOf(row: number, bit: number): number {
    return row * this.#width + (bit >> 5);
  }
}
