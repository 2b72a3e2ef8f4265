import { derived } from '../model/derived.ts';
import type { KindChange } from './change.ts';
import { rulesOf } from './keys.ts';

const wordOf = (key: string) => /\w*$/.exec(key)?.[0];

const settledIn = derived(({ after }: KindChange) => {
  const settled = new Set<string>();
  for (const use of after.uses) {
    const { found, sure } = after.match(use);
    if (!sure || found.length === 0) continue;
    for (const { path, key } of [use, ...found.filter((one) => !rulesOf(one.key).copies)])
      settled.add(`${path} ${wordOf(key)}`);
  }
  return settled;
});

/** Whether a word in a file is the name of a contract that still has both its sides after the change. */
export const isSettled = (changes: readonly KindChange[], path: string, word: string): boolean =>
  changes.some((change) => settledIn(change).has(`${path} ${word}`));
