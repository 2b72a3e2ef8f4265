// Gradient boosting of small trees on the logistic loss, with each input cut into a few bins.
import { sigmoid } from '../../model/logistic.ts';
import { sure } from '../../model/sure.ts';
import type { Tree } from '../../model/trees.ts';
import { rounded } from '../score.ts';

export interface Row {
  inputs: Float32Array;
  /** The log odds that the trees start from. */
  start: number;
  right: boolean;
  weight: number;
}

// Chosen by cross-validation among the fitting repositories. Results change little around them.
const [DEPTH, RATE, PENALTY, SHARE_OF_INPUTS] = [4, 0.1, 30, 0.3];
const BINS = 16;

/** Seeded, so that a fit can be repeated. */
export function randomFrom(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Half the edges follow all rows, and half the right ones, which are few and lie at the extremes. */
function binned(rows: readonly Row[], input: number) {
  const quantiles = (some: readonly Row[]) => {
    const sorted = Float32Array.from(some, ({ inputs }) => sure(inputs[input])).sort();
    return [0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.96].flatMap((share) => sorted[Math.floor(share * sorted.length)] ?? []);
  };
  const sample = rows.filter((_, at) => at % Math.ceil(rows.length / 20_000) === 0);
  const values = [...quantiles(sample), ...quantiles(sample.filter(({ right }) => right))];
  const edges = [...new Set(values.map((value) => Number(value.toPrecision(3))))].sort((a, b) => a - b);
  const binOf = (value: number) => edges.findLastIndex((edge) => value > edge) + 1;
  return { input, edges, bins: Uint8Array.from(rows, ({ inputs }) => binOf(sure(inputs[input]))) };
}

export function boost(rows: readonly Row[], count: number): Tree[] {
  const columns = Array.from(rows[0]?.inputs ?? [], (_, input) => binned(rows, input));
  const logOdds = Float64Array.from(rows, ({ start }) => start);
  const [slopes, curvatures] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  const random = randomFrom(1);
  const worth = (slope: number, curvature: number) => slope ** 2 / (curvature + PENALTY);

  function grow(members: Uint32Array, offered: typeof columns, depth: number): Tree {
    const slope = members.reduce((sum, row) => sum + sure(slopes[row]), 0);
    const curvature = members.reduce((sum, row) => sum + sure(curvatures[row]), 0);
    let best: { column: (typeof columns)[number]; bin: number; gain: number } | undefined;
    for (const column of depth < DEPTH ? offered : []) {
      const sums = new Float64Array(2 * BINS);
      for (let at = 0; at < members.length; at++) {
        const row = sure(members[at]);
        const cell = 2 * sure(column.bins[row]);
        sums[cell] = sure(sums[cell]) + sure(slopes[row]);
        sums[cell + 1] = sure(sums[cell + 1]) + sure(curvatures[row]);
      }
      let [lowSlope, lowCurvature] = [0, 0];
      for (let bin = 0; bin < column.edges.length; bin++) {
        lowSlope += sure(sums[2 * bin]);
        lowCurvature += sure(sums[2 * bin + 1]);
        const gain = worth(lowSlope, lowCurvature) + worth(slope - lowSlope, curvature - lowCurvature);
        if (gain > (best?.gain ?? worth(slope, curvature) + 1)) best = { column, bin, gain };
      }
    }
    if (!best) {
      const leaf = rounded((RATE * slope) / (curvature + PENALTY), 3);
      for (const row of members) logOdds[row] = sure(logOdds[row]) + leaf;
      return leaf;
    }
    const { column, bin } = best;
    const side = (isLow: boolean) => members.filter((row) => sure(column.bins[row]) <= bin === isLow);
    const [low, high] = [grow(side(true), offered, depth + 1), grow(side(false), offered, depth + 1)];
    return [column.input, sure(column.edges[bin]), low, high];
  }

  const all = Uint32Array.from(rows.keys());
  return Array.from({ length: count }, () => {
    rows.forEach(({ right, weight }, row) => {
      const chance = sigmoid(sure(logOdds[row]));
      slopes[row] = weight * (Number(right) - chance);
      curvatures[row] = weight * chance * (1 - chance);
    });
    return grow(
      all,
      columns.filter(() => random() < SHARE_OF_INPUTS),
      0,
    );
  });
}
