import { visitNames, visitWords } from '../model/terms.ts';

/** Terms by key, each with its spelling. */
export type Spellings = Map<number, string>;

export interface Vocabulary {
  names: Spellings;
  words: Spellings;
}

/** Bounds the time and memory that a huge text takes. */
const MOST_NAMES = 4000;

export function vocabularyOf(texts: Iterable<string>): Vocabulary {
  const names: Spellings = new Map();
  const words: Spellings = new Map();
  for (const text of texts) {
    visitNames(text, (key, start, end) => {
      if (names.has(key) || names.size >= MOST_NAMES) return;
      names.set(key, text.slice(start, end));
      visitWords(text, start, end, (word, from, to) => words.set(word, text.slice(from, to).toLowerCase()));
    });
  }
  return { names, words };
}
