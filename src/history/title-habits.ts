import { derived } from '../model/derived.ts';
import { sigmoid } from '../model/logistic.ts';
import { vocabularyOf } from '../search/vocabulary.ts';
import type { HistoryTable, PastCommit } from './history-table.ts';

const MOST_COMMITS = 1500;
const RATE = 0.3;
// Negative, so that they are no word's key.
const EVERY_TITLE = -0.5;
const asFirstWord = (key: number) => -1 - key;

function keysOf(title: string): number[] {
  const words = [...vocabularyOf([title]).words.keys()];
  return [EVERY_TITLE, ...words.slice(0, 1).map(asFirstWord), ...words];
}

/** Logistic regression on a title's words, in one pass from the oldest commit, so that the newest habits count most. */
function learn(commits: PastCommit[], holds: (past: PastCommit) => boolean): (title: string) => number {
  const weights = new Map<number, number>();
  const chance = (keys: number[]) => sigmoid(keys.reduce((sum, key) => sum + (weights.get(key) ?? 0), 0));
  for (const past of commits.toReversed()) {
    const keys = keysOf(past.commit.title);
    const step = (RATE * (Number(holds(past)) - chance(keys))) / Math.sqrt(keys.length);
    for (const key of keys) weights.set(key, (weights.get(key) ?? 0) + step);
  }
  return (title) => chance(keysOf(title));
}

/** What a title tells in this repository: the chance that edited code comes with tests, and edited tests with code. */
export const titleHabits = derived((table: HistoryTable) => {
  const latest = table.commits.slice(0, MOST_COMMITS);
  const hasCode = ({ sources, tests }: PastCommit) => sources - tests >= 1;
  const hasTests = ({ tests }: PastCommit) => tests > 0;
  return { needsTests: learn(latest.filter(hasCode), hasTests), needsCode: learn(latest.filter(hasTests), hasCode) };
});
