import { logSumExp } from '../../model/logistic.ts';
import { sure } from '../../model/sure.ts';
import { sumOfTrees, type Tree } from '../../model/trees.ts';
import type { Clues } from './clues.ts';
import { completenessOf } from './completeness.ts';
import { type Evidence, valueOf } from './evidence.ts';
import { FEATURES, SIGNALS } from './features.ts';
import { traitsOf } from './traits.ts';

/**
 * A linear score compares the files of one change, and its largest terms are the reasons. Trees then turn a file's share
 * of the scores into the odds that it needs an edit at all, since most whole changes lack nothing. Those odds are the order.
 */
export interface Model {
  /** For each signal, the weight of each of its forms. */
  weights: Partial<Record<string, Partial<Record<string, number>>>>;
  trees: Tree[];
}

/** Signals weigh differently when a diff says where in its files a change lies, so each has its own model. */
export type Input = 'paths' | 'diff';

export const inputOf = ({ detailed }: Clues): Input => (detailed ? 'diff' : 'paths');

/** In the order of `FEATURES`. */
export const weightsOf = ({ weights }: Pick<Model, 'weights'>): Float64Array =>
  Float64Array.from(FEATURES, ({ signal, form }) => weights[signal]?.[form] ?? 0);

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

/** What the trees read besides the scores. */
export interface Setting {
  /** For each file, a row with a number for each of `SIGNALS`. */
  signals: Float32Array;
  /** The same for every file. */
  change: Record<string, number>;
}

export const settingOf = (evidence: Evidence, files: readonly number[]): Setting => ({
  signals: Float32Array.from(files.flatMap((file) => SIGNALS.map((signal) => valueOf(evidence, signal, file)))),
  change: { ...traitsOf(evidence.clues), ...completenessOf(evidence.clues) },
});

const OF_SCORES = ['logShare', 'score', 'behindBest', 'behindBestOfKind', 'total'];
const [TEST, HABIT] = [SIGNALS.indexOf('test'), SIGNALS.indexOf('together')];

export const treeInputNames = ({ change }: Setting): string[] => [...OF_SCORES, ...SIGNALS, ...Object.keys(change)];

/**
 * For each file, its numbers in the order of `treeInputNames`. A sum of evidence underrates a file that only a steady habit
 * speaks for, such as a schema or a client in another language. So the steadier the habit, the nearer it comes to the best score.
 */
export function treeInputs(sums: readonly number[], { signals, change }: Setting): Float32Array[] {
  const signalOf = (row: number, at: number) => sure(signals[row * SIGNALS.length + at]);
  const best = Math.max(...sums);
  const scores = sums.map((sum, row) => sum + Math.min(1, signalOf(row, HABIT)) ** 2 * (best - sum));
  const total = logSumExp(scores);
  const kindOf = (row: number) => signalOf(row, TEST);
  const bestOfKind = [0, 1].map((kind) => Math.max(...scores.filter((_, row) => kindOf(row) === kind)));
  const blank = Float32Array.from([...OF_SCORES, ...SIGNALS].map(() => 0).concat(Object.values(change)));
  return scores.map((score, row) => {
    const inputs = blank.slice();
    inputs.set([score - total, score, best - score, sure(bestOfKind[kindOf(row)]) - score, total]);
    inputs.set(signals.subarray(row * SIGNALS.length, (row + 1) * SIGNALS.length), OF_SCORES.length);
    return inputs;
  });
}

export const logShareIn = (inputs: Float32Array): number => sure(inputs[0]);

export const logOddsOf = (trees: readonly Tree[], inputs: Float32Array): number =>
  logShareIn(inputs) + sumOfTrees(trees, inputs);
