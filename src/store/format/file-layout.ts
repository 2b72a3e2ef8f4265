import type { CallShape } from '../../model/graph.ts';

/** The sections of a packed `FileGraph`. The first five and `topicNames` hold 32-bit words, and the rest JSON. */
export const SECTION = {
  symbols: 0,
  /** Two words for each symbol that the file points to: the hashes of its id. */
  targets: 1,
  uses: 2,
  unresolved: 3,
  /** One word for each import: the hash of its path. */
  importedPaths: 4,
  names: 5,
  details: 6,
  imports: 7,
  testCases: 8,
  /** One word for each topic: the hash of its name. Absent in a file without topics. */
  topicNames: 9,
  /** The value of the first topic. The others follow. */
  topics: 10,
} as const;

// The columns of each table. `from` counts the file's symbols from 0. `outer` counts them from 1, as `to`, `receiver`
// and `owner` count its targets and `call` its call shapes, with 0 for none.
export const SYMBOL = { low: 0, high: 1, word: 2, flags: 3, line: 4, endLine: 5, outer: 6, width: 7 } as const;
export const USE = { from: 0, to: 1, receiver: 2, flags: 3, line: 4, width: 5 } as const;
export const UNRESOLVED = { from: 0, word: 1, name: 2, owner: 3, flags: 4, line: 5, width: 6 } as const;

/** The low bits of `flags` hold a symbol's kind, or a use's relation. */
export const CODE_MASK = 63;
export const EXPORTED = 64;
/** The bit of one of `SYMBOL_MARKS`, by its position. They lie above `EXPORTED`. */
export const markBit = (position: number): number => EXPORTED << (position + 1);
/** Above the relation: two bits for the confidence (or 1 for `member` if unresolved), then `call`. */
export const CONFIDENCE_SHIFT = 6;
export const CALL_SHIFT = 8;

export interface Details {
  calls: CallShape[];
  unresolvedNames: string[];
}
