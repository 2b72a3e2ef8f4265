import { hash } from 'node:crypto';
import { z } from 'zod';
import { OBJECT_ID } from '../git/refs.ts';

export const CommitId = z.string().regex(OBJECT_ID, 'expected a full commit id');

/** A question with a known answer: given `seed`, which other source files did this commit change? */
export const Case = z.object({
  sha: CommitId,
  seed: z.string().min(1),
  expected: z.array(z.string().min(1)).min(1),
  /** The files that are not source. */
  companions: z.array(z.string()).optional(),
  /** The earlier commit that it is asked at. Absent: at the newest commit, with its own left out of the history. */
  base: CommitId.optional(),
});
export type Case = z.infer<typeof Case>;

export const DROP_REASONS = {
  single: 'changed fewer than two source files',
  sweeping: 'changed more than ten source files',
  unanswerable: 'changed files that are not in the index asked',
} as const;
export type DropReason = keyof typeof DROP_REASONS;

export interface Suite {
  /** The newest commit of the history that the cases come from. */
  commit: string;
  cases: Case[];
  /** The commits that gave no case. */
  dropped: Partial<Record<DropReason, number>>;
}

/** An order that looks random, and is the same in every run with this salt. */
export function shuffled<Item>(items: readonly Item[], salt: string, idOf: (item: Item) => string): Item[] {
  const keyed = items.map((item) => ({ item, key: hash('sha256', `${salt}\0${idOf(item)}`) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

export function sampleOf(cases: readonly Case[], size: number, seed: number): Case[] {
  const chosen = new Set(shuffled(cases, String(seed), ({ sha }) => sha).slice(0, size));
  return cases.filter((item) => chosen.has(item));
}
