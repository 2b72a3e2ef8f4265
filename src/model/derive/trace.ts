import { wordAt, WordList } from '../words.ts';

/**
 * One thing that a computation has read. From 0, a file by its position. After the files, an earlier computation. Below
 * 0, a search by its key, whose result a file may come to be a part of.
 */
export type Read = number;

/** The key of a search. Two searches with one key cost a needless computation, and never a missed one. */
export const searchKey = (space: number, hash: number): Read => (hash ^ Math.imul(space, 0x9e3779b1)) | (1 << 31);

/** Any edit outdates it. */
export const EVERYTHING: Read = -1;
/** In the place of a read that no longer holds. */
export const OUTDATED: Read = 2 ** 31 - 1;

/** The reads of each computation, which lie before `ends[n]` in `reads`. The first computation has read nothing. */
export interface Log {
  reads: Int32Array;
  ends: Int32Array;
}

/** How a version of the graph differs from an earlier one with the same files. */
export interface Difference {
  /** 1 for each file that has changed. */
  changed: Uint8Array;
  /** The searches that find something in those files. */
  keys: ReadonlySet<Read>;
}

let recorded: { trace: Trace; graph: object } | undefined;

/** Makes the running computation, if it is one on `source`, depend on all of that. */
export function readAllOf(source: object): void {
  if (recorded?.graph === source) recorded.trace.note(EVERYTHING);
}

const RECENT_SLOTS = 4096;

/** Records what is read of one graph, so that a later version can tell which results still hold. */
export class Trace {
  /** Stands for all that the last computation has read. */
  last: Read = 0;
  /** The tables with rules of their own for what outdates them, each with a digest of its value if it has one. */
  readonly tables = new Map<string, string>();
  /** The entries of each `remembered` table. */
  readonly remembered: (Map<unknown, unknown> | undefined)[] = [];
  readonly #files: number;
  readonly #reads = new WordList();
  readonly #ends = new WordList(Int32Array.of(0));
  /** The reads of the running computations, the innermost last. */
  readonly #stack = new WordList();
  /** Pairs of a read and the computation that made it, which keep most repeats out of the log. */
  readonly #recent = new Int32Array(2 * RECENT_SLOTS);
  #running = 0;
  #started = 0;

  constructor(files: number) {
    this.#files = files;
  }

  get isRecording(): boolean {
    return this.#running !== 0;
  }

  get log(): Log {
    return { reads: this.#reads.view(), ends: this.#ends.view() };
  }

  note(read: Read): void {
    if (this.#running === 0) return;
    const slot = 2 * (read & (RECENT_SLOTS - 1));
    if (this.#recent[slot] === read && this.#recent[slot + 1] === this.#running) return;
    this.#recent[slot] = read;
    this.#recent[slot + 1] = this.#running;
    this.#stack.push(read);
  }

  /** Runs a computation, and sets `last`. Whoever uses its value must note that. */
  record<First, Second, Value>(graph: object, find: (a: First, b: Second) => Value, a: First, b: Second): Value {
    const outer = this.#running;
    const outerGraph = recorded;
    const mark = this.#stack.length;
    this.#running = ++this.#started;
    if (recorded?.graph !== graph) recorded = { trace: this, graph };
    try {
      const value = find(a, b);
      this.last = this.#enter(this.#stack.words, mark, this.#stack.length);
      return value;
    } finally {
      this.#stack.length = mark;
      this.#running = outer;
      recorded = outerGraph;
    }
  }

  /** Gives these reads of an earlier version as reads of this one, or `OUTDATED`. Only what they need is copied. */
  adopt({ reads, ends }: Log, wanted: Int32Array, { changed, keys }: Difference): Int32Array {
    const files = this.#files;
    const needed = new Uint8Array(ends.length);
    for (let at = 0; at < wanted.length; at++) {
      const read = wordAt(wanted, at);
      if (read >= files && read !== OUTDATED) needed[read - files] = 1;
    }
    for (let entry = ends.length - 1; entry > 0; entry--) {
      if (needed[entry] === 0) continue;
      for (let at = wordAt(ends, entry - 1), end = wordAt(ends, entry); at < end; at++) {
        const read = wordAt(reads, at);
        if (read >= files) needed[read - files] = 1;
      }
    }
    // Most keys are ruled out by their low bits, which is far quicker than asking the set.
    const mayHave = new Uint8Array(1 << 16);
    for (const key of keys) mayHave[key & 0xffff] = 1;
    const adopted = new Int32Array(ends.length).fill(OUTDATED).fill(files, 0, 1);
    const now = (read: Read): Read => {
      if (read < 0) return mayHave[read & 0xffff] === 1 && keys.has(read) ? OUTDATED : read;
      if (read < files) return changed[read] === 1 ? OUTDATED : read;
      return read === OUTDATED ? read : wordAt(adopted, read - files);
    };
    const log = this.#reads;
    log.reserve(reads.length);
    for (let entry = 1; entry < ends.length; entry++) {
      if (needed[entry] === 0) continue;
      let [at, length] = [wordAt(ends, entry - 1), log.length];
      const end = wordAt(ends, entry);
      while (at < end && (log.words[length++] = now(wordAt(reads, at))) !== OUTDATED) at++;
      if (at < end) continue;
      log.length = length;
      adopted[entry] = files + this.#ends.length;
      this.#ends.push(length);
    }
    return wanted.map(now);
  }

  #enter(reads: Int32Array, start: number, end: number): Read {
    if (end - start < 2) return start === end ? this.#files : wordAt(reads, start);
    for (let at = start; at < end; at++) this.#reads.push(wordAt(reads, at));
    this.#ends.push(this.#reads.length);
    return this.#files + this.#ends.length - 1;
  }
}
