/** `at` for these two array types alone. The shared one sees every type, which makes it slow in a walk. */
export function wordAt(words: Uint32Array | Int32Array, index: number): number {
  const word = words[index];
  if (word === undefined) throw new RangeError(`No word ${index} of ${words.length}. This is a bug in Aftershock.`);
  return word;
}

/** A list of 32-bit integers that grows. `words` is replaced when it does, and is longer than the list. */
export class WordList {
  words: Int32Array;
  length: number;

  /** It never writes into `first`. */
  constructor(first: Int32Array = new Int32Array(0)) {
    this.words = first;
    this.length = first.length;
  }

  push(word: number): void {
    if (this.length === this.words.length) this.reserve(1);
    this.words[this.length++] = word;
  }

  reserve(more: number): void {
    if (this.length + more <= this.words.length) return;
    const words = new Int32Array(Math.max(1024, this.length + more, Math.ceil(this.length * 1.6)));
    words.set(this.words);
    this.words = words;
  }

  view(): Int32Array {
    return this.words.subarray(0, this.length);
  }
}
