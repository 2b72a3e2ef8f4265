import { derived } from '../../model/derived.ts';
import { visitNames, visitWords } from '../../model/terms.ts';
import { sure } from '../../model/sure.ts';
import { add, strongest } from '../../search/column.ts';
import { type HistoryTable, type PastCommit, historyTable } from '../../history/history-table.ts';
import type { Spellings } from '../../search/vocabulary.ts';
import type { Clues } from './clues.ts';
import { rarity } from '../../search/term-index.ts';

/** Reading this many titles takes about 10 ms. */
const MOST_TITLES = 5000;
const MOST_PRECEDENTS = 30;
const HALF_LIFE = 1500;

const titleIndex = derived((table: HistoryTable) => {
  const commits = table.commits.slice(0, MOST_TITLES);
  const ages = new Map<number, number[]>();
  const sizes = new Float32Array(commits.length);
  for (const { commit, age } of commits) {
    const note = (key: number) => {
      const list = ages.get(key);
      if (list?.at(-1) === age) return;
      if (list) list.push(age);
      else ages.set(key, [age]);
      add(sizes, age, 1);
    };
    visitNames(commit.title, (_, start, end) => visitWords(commit.title, start, end, note));
  }
  return { ages, sizes };
});

export interface Precedent {
  past: PastCommit;
  likeness: number;
}

/** The past commits whose titles share the most, and the rarest, of these words. */
export function precedents(clues: Clues, words: Spellings, accepts: (past: PastCommit) => boolean): Precedent[] {
  if (words.size === 0) return [];
  const table = historyTable(clues.snapshot);
  const { ages, sizes } = titleIndex(table);
  const likeness = new Float32Array(sizes.length);
  let norm = 1;
  for (const key of words.keys()) {
    const holders = ages.get(key) ?? [];
    if (holders.length === 0) continue;
    const weight = rarity(holders.length, sizes.length) ** 2;
    norm += weight;
    for (const age of holders) add(likeness, age, weight);
  }
  const scale = 1 / Math.sqrt(norm) / rarity(1, sizes.length + 2);
  likeness.forEach((value, age) => {
    if (value > 0) likeness[age] = (value * scale * 0.5 ** (age / HALF_LIFE / 2)) / Math.sqrt(sure(sizes[age]) + 2);
  });
  const isAccepted = (age: number) => table.commits[age] !== undefined && accepts(table.commits[age]);
  return strongest(likeness, MOST_PRECEDENTS, isAccepted).flatMap((age) => {
    const past = table.commits[age];
    return past ? [{ past, likeness: sure(likeness[age]) }] : [];
  });
}

/** What commits with a like title changed. Words of the code stand in for history at the level of symbols. */
export function precedentSignals(clues: Clues) {
  const votes = (words: Spellings, accepts: (past: PastCommit) => boolean) => {
    const column = clues.column();
    for (const { past, likeness } of precedents(clues, words, accepts)) {
      for (const file of past.files) add(column, file, likeness ** 2 * Math.sqrt(past.pairWeight));
    }
    return column;
  };
  const any = () => true;
  const withSeed = ({ files }: PastCommit) => files.length > 1 && files.some((file) => clues.isSeed[file]);
  return {
    likeTitle: votes(clues.title.words, any),
    likeTitleHere: votes(clues.title.words, withSeed),
    likeEditHere: votes(clues.edited.words, withSeed),
  };
}
