import { wordAt } from '../../model/words.ts';

const decoder = new TextDecoder();
const padded = (length: number): number => (length + 3) & ~3;

/** Joins byte strings: their count, their lengths, then each from a multiple of 4, so that it can be read in place. */
export function joinSections(sections: readonly ArrayBufferView[]): Uint8Array {
  let at = 4 * (sections.length + 1);
  const bytes = new Uint8Array(sections.reduce((size, section) => size + padded(section.byteLength), at));
  const header = new Uint32Array(bytes.buffer, 0, sections.length + 1);
  header[0] = sections.length;
  sections.forEach((section, index) => {
    header[index + 1] = section.byteLength;
    bytes.set(new Uint8Array(section.buffer, section.byteOffset, section.byteLength), at);
    at += padded(section.byteLength);
  });
  return bytes;
}

/** Reads what `joinSections` wrote, without copying it. A section past the last is empty: a later format may add some. */
export class Sections {
  readonly count: number;
  readonly #words: Uint32Array;

  constructor(joined: Uint8Array) {
    const { buffer, byteOffset, length } = joined.byteOffset % 4 === 0 ? joined : new Uint8Array(joined);
    this.#words = new Uint32Array(buffer, byteOffset, length >>> 2);
    this.count = wordAt(this.#words, 0);
  }

  lengthOf(index: number): number {
    return index < this.count ? wordAt(this.#words, index + 1) : 0;
  }

  bytes(index: number): Uint8Array {
    return new Uint8Array(this.#words.buffer, this.#words.byteOffset + 4 * this.#startOf(index), this.lengthOf(index));
  }

  words(index: number): Uint32Array {
    const start = this.#startOf(index);
    return this.#words.subarray(start, start + this.lengthOf(index) / 4);
  }

  /** The position of a word in a section, or -1. */
  indexIn(index: number, word: number): number {
    const start = this.#startOf(index);
    for (let at = 0, count = this.lengthOf(index) / 4; at < count; at++)
      if (this.#words[start + at] === word) return at;
    return -1;
  }

  /** The caller names the type that was written; a checksum has vouched for the bytes. */
  json<Value>(index: number): Value {
    return JSON.parse(decoder.decode(this.bytes(index))) as Value;
  }

  /** In words. */
  #startOf(index: number): number {
    const { count } = this;
    let start = count + 1;
    for (let before = 0; before < index && before < count; before++)
      start += padded(wordAt(this.#words, before + 1)) / 4;
    return start;
  }
}

export const jsonSection = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));
