/**
 * A file's words, packed for ranking and search. This is a stored format: change it only with `TERMS_VERSION`.
 *
 * One 32-bit entry a distinct term, ascending: 27 bits of hash, 2 of kind, 3 of level (the count, on a log scale).
 * The upper 29 bits are the term's key.
 */
export const TERMS_VERSION = 1;

/** An identifier as it is spelled. */
export const NAME = 0;
/** A part of an identifier, in lower case and without a plural `s`. */
export const WORD = 1;
/** Such a part of the file's path. */
export const PATH_WORD = 2;

export const keyOf = (entry: number): number => entry >>> 3;
/** 0 for one occurrence, 1 for two, 2 for up to four, and so on to 7. */
export const levelOf = (entry: number): number => entry & 7;
export const kindOf = (key: number): number => key & 3;
export const withKind = (key: number, kind: number): number => (key & ~3) | kind;

/** Longer runs are hashes and encoded data. */
const LONGEST_NAME = 64;
/** Enough for any written file; it bounds the cost of data files. */
const MOST_CHARACTERS = 400_000;
const MOST_NAMES = 8192;

const [OTHER, LOWER, UPPER, DIGIT, JOINER] = [0, 1, 2, 3, 4];
const CLASSES = new Uint8Array(0x10000).fill(LOWER, 0xc0, 0x2000).fill(LOWER, 0x3040, 0xd800);
CLASSES.fill(LOWER, 97, 123).fill(UPPER, 65, 91).fill(DIGIT, 48, 58).fill(JOINER, 95, 96);

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const finish = (hash: number, kind: number): number =>
  ((Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 5) << 2) | kind;

/** Calls `visit` for each identifier in `text`. */
export function visitNames(text: string, visit: (key: number, start: number, end: number) => void): void {
  const length = Math.min(text.length, MOST_CHARACTERS);
  for (let at = 0; at < length; at++) {
    let code = text.charCodeAt(at);
    const first = CLASSES[code];
    if (first === OTHER) continue;
    const start = at;
    let hash = FNV_START;
    do hash = Math.imul(hash ^ code, FNV_PRIME);
    while (++at < length && CLASSES[(code = text.charCodeAt(at))] !== OTHER);
    if (first !== DIGIT && at - start > 1 && at - start <= LONGEST_NAME) visit(finish(hash, NAME), start, at);
  }
}

/** Calls `visit` for each part of the identifier at `start`: `HTTPHeaders_v2` has `http`, `header` and `v2`. */
export function visitWords(
  text: string,
  start: number,
  end: number,
  visit: (key: number, start: number, end: number) => void,
): void {
  const classAt = (at: number) => (at < end ? CLASSES[text.charCodeAt(at)] : JOINER);
  let from = start;
  for (let at = start; at <= end; at++) {
    const here = classAt(at);
    const opens = here === UPPER && at > from && (classAt(at - 1) !== UPPER || classAt(at + 1) === LOWER);
    if (here !== JOINER && !opens) continue;
    if (at - from > 1) visit(wordKey(text, from, at), from, at);
    from = opens ? at : at + 1;
  }
}

function wordKey(text: string, start: number, end: number): number {
  const plural = end - start > 3 && (text.charCodeAt(end - 1) | 32) === 115 && (text.charCodeAt(end - 2) | 32) !== 115;
  let hash = FNV_START;
  for (let at = start; at < (plural ? end - 1 : end); at++)
    hash = Math.imul(hash ^ (text.charCodeAt(at) | 32), FNV_PRIME);
  return finish(hash, WORD);
}

// One counting table serves every call. A name has at most 22 parts, but few of a file's parts are distinct.
const SLOTS = 1 << 16;
const MOST_TERMS = SLOTS / 2;
const keys = new Int32Array(SLOTS);
const counts = new Uint32Array(SLOTS);
const filled = new Uint16Array(MOST_TERMS);
const starts = new Uint32Array(MOST_NAMES);
const ends = new Uint32Array(MOST_NAMES);
let size = 0;

/** True if the key is new. */
function count(key: number, times: number, limit: number): boolean {
  let slot = (key >>> 2) & (SLOTS - 1);
  while (counts[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & (SLOTS - 1);
  const before = counts[slot] ?? 0;
  if (before === 0) {
    if (size >= limit) return false;
    keys[slot] = key;
    filled[size++] = slot;
  }
  counts[slot] = before + times;
  return before === 0;
}

function countName(key: number, start: number, end: number): void {
  if (!count(key, 1, MOST_NAMES)) return;
  starts[size - 1] = start;
  ends[size - 1] = end;
}

export function termsOf(path: string, text: string): Uint32Array {
  size = 0;
  visitNames(text, countName);
  const names = size;
  visitNames(path, (_, start, end) =>
    visitWords(path, start, end, (key) => count(withKind(key, PATH_WORD), 1, MOST_TERMS)),
  );
  let times = 0;
  const countWord = (key: number) => count(key, times, MOST_TERMS);
  for (let name = 0; name < names; name++) {
    times = counts[filled[name] ?? 0] ?? 0;
    visitWords(text, starts[name] ?? 0, ends[name] ?? 0, countWord);
  }

  const terms = new Uint32Array(size);
  for (let index = 0; index < size; index++) {
    const slot = filled[index] ?? 0;
    terms[index] = ((keys[slot] ?? 0) << 3) | Math.min(7, 32 - Math.clz32((counts[slot] ?? 1) - 1));
    counts[slot] = 0;
  }
  return terms.sort();
}

/** The level of `key` in a file's terms, or -1. */
export function levelIn(terms: Uint32Array, key: number): number {
  let low = 0;
  let high = terms.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(terms[middle] ?? 0) < key) low = middle + 1;
    else high = middle;
  }
  const entry = terms[low];
  return entry !== undefined && keyOf(entry) === key ? levelOf(entry) : -1;
}
