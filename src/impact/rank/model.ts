import type { List } from './features.ts';
import type { Query } from './query.ts';
import shipped from './weights.json' with { type: 'json' };

export interface Model {
  /** For each signal, the weights of its features. */
  weights: Partial<Record<string, number[]>>;
  /** The weights of `calibrationInputs`. */
  calibration: number[];
}

/** What a change tells beyond its files. Signals weigh differently in each case, so each has its own model. */
export const INPUTS = ['paths', 'paths+title', 'diff', 'diff+title'] as const;
export type Input = (typeof INPUTS)[number];
export type Models = Record<List, Record<Input, Model>>;

export const SHIPPED_MODELS: Models = shipped;

export function inputOf({ detailed, title }: Query): Input {
  const source = detailed ? 'diff' : 'paths';
  return title.words.size > 0 ? `${source}+title` : source;
}

export function dot(weights: ArrayLike<number>, values: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += (weights[at] ?? 0) * (values[offset + at] ?? 0);
  return sum;
}

export function logSumExp(scores: readonly number[]): number {
  const best = Math.max(...scores);
  return best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
}

export const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));

/** Scores only order the files of one change. A probability also needs their rivals, and the size of the change. */
export function calibrationInputs(scores: readonly number[], changedFiles: number): number[][] {
  const total = logSumExp(scores);
  const size = Math.log(Math.min(Math.max(changedFiles, 1), 10));
  return scores.map((score) => {
    const share = score - total;
    return [1, share, Math.exp(share), total, size, Number(changedFiles > 1)];
  });
}
