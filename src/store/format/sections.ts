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

/** Reads what `joinSections` wrote, without copying it. */
export class Sections {
  readonly #buffer: ArrayBufferLike;
  readonly #lengths: Uint32Array;
  readonly #starts: number[] = [];

  constructor(joined: Uint8Array) {
    const { buffer, byteOffset } = joined.byteOffset % 4 === 0 ? joined : new Uint8Array(joined);
    const count = new DataView(buffer, byteOffset).getUint32(0, true);
    this.#buffer = buffer;
    this.#lengths = new Uint32Array(buffer, byteOffset + 4, count);
    let at = byteOffset + 4 * (count + 1);
    for (const length of this.#lengths) {
      this.#starts.push(at);
      at += padded(length);
    }
  }

  get count(): number {
    return this.#lengths.length;
  }

  /** A section past the last is empty: a later format may add some at the end. */
  bytes(index: number): Uint8Array {
    return new Uint8Array(this.#buffer, this.#starts[index], this.#lengths[index] ?? 0);
  }

  words(index: number): Uint32Array {
    return new Uint32Array(this.#buffer, this.#starts[index], (this.#lengths[index] ?? 0) / 4);
  }

  /** The caller names the type that was written; a checksum has vouched for the bytes. */
  json<Value>(index: number): Value {
    return JSON.parse(Buffer.from(this.#buffer, this.#starts[index], this.#lengths[index]).toString()) as Value;
  }
}

export const jsonSection = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));
