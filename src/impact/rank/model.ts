import { sure } from '../../model/sure.ts';
import { languageOf, testRoleOf } from '../../languages/paths.ts';
import type { Signal } from './evidence.ts';
import { FEATURES, type Form } from './features.ts';
import type { Clues } from './clues.ts';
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

export const inputOf = ({ detailed }: Clues): Input => (detailed ? 'diff' : 'paths');

/** In the order of `FEATURES`. */
export const weightsOf = ({ weights }: Model): Float64Array =>
  Float64Array.from(FEATURES, ({ signal, form }) => weights[signal]?.[form] ?? 0);

export function dot(weights: ArrayLike<number>, values: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += sure(weights[at]) * sure(values[offset + at]);
  return sum;
}

/** One score for each row of features. */
export function scoresOf(weights: Float64Array, features: Float32Array): number[] {
  const scores: number[] = [];
  for (let start = 0; start < features.length; start += weights.length) {
    let sum = 0;
    for (let at = 0; at < weights.length; at++) sum += sure(weights[at]) * sure(features[start + at]);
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
  /** No changed file is a test. */
  testless: boolean;
}

export const extentOf = ({ change }: Clues): Extent => ({
  files: change.files.length,
  textOnly: change.files.every(({ path }) => languageOf(path) === undefined),
  testless: change.files.every(({ path }) => testRoleOf(path) === undefined),
});

const positionOf = (signal: Signal, form: Form) =>
  FEATURES.findIndex((feature) => feature.signal === signal && feature.form === form);
const [HABIT, RECENT_HABIT] = [positionOf('together', 'value'), positionOf('togetherRecently', 'root')];
const TEST = positionOf('test', 'root');

/** The share of the changed files' commits that had the file of this row. */
export const habitOf = (features: Float32Array, row: number): number =>
  Math.min(1, sure(features[row * FEATURES.length + HABIT]));

/**
 * Scores only compare the files of one change, so a probability also needs their rivals and the change's extent.
 * A sum of evidence underrates a file that only a steady habit speaks for, such as a schema or a client in another
 * language: the stronger the habit, the less the score counts.
 */
export function calibrationInputs(scores: readonly number[], features: Float32Array, extent: Extent): number[][] {
  const total = logSumExp(scores);
  const size = Math.log(Math.min(Math.max(extent.files, 1), 10));
  const [several, textOnly] = [Number(extent.files > 1), Number(extent.textOnly)];
  // A change of several files is often complete, but less often if it has no test yet.
  const testless = Number(extent.files > 1 && extent.testless && !extent.textOnly);
  return scores.map((score, row) => {
    const habit = habitOf(features, row);
    const ofScore = [(1 - habit) * (score - total), Math.exp(score - total), total];
    const recent = sure(features[row * FEATURES.length + RECENT_HABIT]);
    const ofHabit = [habit, habit ** 2, habit * several, habit * textOnly, recent];
    const test = sure(features[row * FEATURES.length + TEST]);
    return [1, ...ofScore, size, several, textOnly, ...ofHabit, testless, testless * test];
  });
}
