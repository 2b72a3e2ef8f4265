import { languageOf } from '../../languages/paths.ts';
import { FEATURES } from './features.ts';
import type { Query } from './query.ts';
import type { List } from './shortlist.ts';
import shipped from './weights.json' with { type: 'json' };

export interface Model {
  /** For each signal, the weight of each of its forms. */
  weights: Partial<Record<string, Partial<Record<string, number>>>>;
  /** The weights of `calibrationInputs`. */
  calibration: number[];
}

/** Signals weigh differently when a diff says where in its files a change lies, so each has its own model. */
export type Input = 'paths' | 'diff';
export type Models = Record<List, Record<Input, Model>>;

export const SHIPPED_MODELS: Models = shipped;

export const inputOf = ({ detailed }: Query): Input => (detailed ? 'diff' : 'paths');

/** In the order of `FEATURES`. */
export const weightsOf = ({ weights }: Model): Float64Array =>
  Float64Array.from(FEATURES, ({ signal, form }) => weights[signal]?.[form] ?? 0);

export function dot(weights: ArrayLike<number>, values: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += (weights[at] ?? 0) * (values[offset + at] ?? 0);
  return sum;
}

/** One score for each row of features. */
export function scoresOf(weights: Float64Array, features: Float32Array): number[] {
  const scores: number[] = [];
  for (let start = 0; start < features.length; start += weights.length) {
    let sum = 0;
    for (let at = 0; at < weights.length; at++) sum += (weights[at] ?? 0) * (features[start + at] ?? 0);
    scores.push(sum);
  }
  return scores;
}

export function logSumExp(scores: readonly number[]): number {
  const best = Math.max(...scores);
  return best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
}

export const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));

/** What a probability depends on besides the scores. */
export interface Extent {
  files: number;
  /** No changed file is source. */
  textOnly: boolean;
}

export const extentOf = ({ change }: Query): Extent => ({
  files: change.files.length,
  textOnly: change.files.every(({ path }) => languageOf(path) === undefined),
});

/** Scores only order the files of one change. A probability also needs their rivals, and the extent of the change. */
export function calibrationInputs(scores: readonly number[], { files, textOnly }: Extent): number[][] {
  const total = logSumExp(scores);
  const size = Math.log(Math.min(Math.max(files, 1), 10));
  return scores.map((score) => [
    1,
    score - total,
    Math.exp(score - total),
    total,
    size,
    Number(files > 1),
    Number(textOnly),
  ]);
}
