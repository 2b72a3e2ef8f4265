import { derived } from '../model/derived.ts';
import { keyOf, levelOf } from '../model/terms.ts';
import { sure } from '../model/sure.ts';
import { wordAt } from '../model/words.ts';

/** The files that hold one term, in their order. An entry has 9 bits of the key, 20 of file and 3 of level. */
export type Postings = Uint32Array;
export const fileOf = (posting: number): number => (posting >>> 3) & (MOST_FILES - 1);

const MOST_FILES = 1 << 20;
const BUCKETS = 1 << 20;
/** Below this many entries a scan takes about a millisecond, and an index would only cost memory. */
const WORTH_INVERTING = 300_000;
/** Inverting takes about as long as this many scans, and the next edit outdates it. */
const SCANS_PER_INVERSION = 8;
const NONE: Postings = new Uint32Array(0);

type Terms = readonly Uint32Array[];

function scan(terms: Terms, keys: Iterable<number>): Map<number, Postings> {
  const wanted = new Uint8Array(1 << 16);
  const lists = new Map<number, number[]>();
  for (const key of keys) {
    wanted[key >>> 13] = 1;
    lists.set(key, []);
  }
  terms.slice(0, MOST_FILES).forEach((entries, file) => {
    for (let at = 0; at < entries.length; at++) {
      const entry = wordAt(entries, at);
      if (wanted[entry >>> 16] === 1) lists.get(keyOf(entry))?.push((file << 3) | levelOf(entry));
    }
  });
  return new Map([...lists].map(([key, list]) => [key, list.length > 0 ? new Uint32Array(list) : NONE]));
}

/** A counting sort by the upper bits of the key. A bucket is put in order when it is first read. */
function invert(allTerms: Terms): (key: number) => Postings {
  const terms = allTerms.slice(0, MOST_FILES);
  const starts = new Uint32Array(BUCKETS + 2);
  for (const entries of terms) {
    for (let at = 0; at < entries.length; at++) {
      const slot = (wordAt(entries, at) >>> 12) + 2;
      starts[slot] = sure(starts[slot]) + 1;
    }
  }
  for (let slot = 2; slot < starts.length; slot++) starts[slot] = sure(starts[slot]) + sure(starts[slot - 1]);
  const postings = new Uint32Array(sure(starts[BUCKETS + 1]));
  terms.forEach((entries, file) => {
    for (let at = 0; at < entries.length; at++) {
      const entry = wordAt(entries, at);
      const slot = (entry >>> 12) + 1;
      const next = sure(starts[slot]);
      postings[next] = (keyOf(entry) << 23) | (file << 3) | levelOf(entry);
      starts[slot] = next + 1;
    }
  });
  const sorted = new Uint8Array(BUCKETS);
  return (key) => {
    const bucket = postings.subarray(starts[key >>> 9], starts[(key >>> 9) + 1]);
    if (sorted[key >>> 9] === 0) bucket.sort();
    sorted[key >>> 9] = 1;
    return bucket.subarray(firstFrom(bucket, key & 511), firstFrom(bucket, (key & 511) + 1));
  };
}

function firstFrom(bucket: Postings, keyBits: number): number {
  let low = 0;
  let high = bucket.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sure(bucket[middle]) >>> 23 < keyBits) low = middle + 1;
    else high = middle;
  }
  return low;
}

const stateOf = derived((terms: Terms) => ({
  large: terms.reduce((sum, entries) => sum + entries.length, 0) >= WORTH_INVERTING,
  asked: 0,
}));
const inverted = derived(invert);

/** The files of each key. The first questions get a scan; a service that is asked on and on gets an inverted index. */
export function postingsOf(terms: Terms, keys: Iterable<number>): Map<number, Postings> {
  const state = stateOf(terms);
  if (!state.large || ++state.asked <= SCANS_PER_INVERSION) return scan(terms, keys);
  const find = inverted(terms);
  return new Map([...keys].map((key) => [key, find(key)]));
}

/** Inverse document frequency: near 0 for a term that all files hold. */
export const rarity = (holders: number, files: number): number => Math.log((files + 1) / (holders + 0.5));
