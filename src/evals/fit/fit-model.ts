import { FEATURES } from '../../impact/rank/features.ts';
import { logShareIn, type Model, scoresOf, type Setting, treeInputs } from '../../impact/rank/model.ts';
import { logSumExp } from '../../model/logistic.ts';
import { rounded } from '../score.ts';
import { boost, randomFrom, type Row } from './boost.ts';
import { edgeLoss, type List } from './edge-loss.ts';
import { type Objective, addOuter, addScaled, minimise, sumOf } from './newton.ts';

/** One shortlist, with the truth. */
export interface Example {
  features: Float32Array;
  /** The rows of the files that the commit changed. */
  right: number[];
  /** How many it changed, on the shortlist or not. */
  wanted: number;
  setting: Setting;
  /** How much it counts for the probabilities. */
  weight: number;
}

/** Both chosen by cross-validation among the fitting repositories. Recall changes little around them. */
const [PENALTY, EDGE_WEIGHT] = [10, 10];
/** Rows with less of an example's probability add next to nothing to the curvature. */
const LEAST_SHARE = 0.004;

/** Cross-entropy of a softmax over each shortlist. */
function rankingLoss(lists: readonly List[]): Objective {
  const logShares = (weights: Float64Array, features: Float32Array) => {
    const scores = scoresOf(weights, features);
    const total = logSumExp(scores);
    return scores.map((score) => score - total);
  };
  return {
    loss(weights, gradient) {
      let loss = 0;
      for (const { features, right, each } of lists) {
        logShares(weights, features).forEach((logShare, row) => {
          const target = right.includes(row) ? each : 0;
          loss -= target * logShare;
          addScaled(gradient, features, row * weights.length, each * right.length * Math.exp(logShare) - target);
        });
      }
      return loss;
    },
    curvature(weights, matrix) {
      const [centre, offset] = [new Float64Array(weights.length), new Float64Array(weights.length)];
      for (const { features, right, each } of lists) {
        const shares = logShares(weights, features).map(Math.exp);
        centre.fill(0);
        shares.forEach((share, row) => addScaled(centre, features, row * weights.length, -share));
        shares.forEach((share, row) => {
          if (share < LEAST_SHARE) return;
          offset.set(centre);
          addScaled(offset, features, row * weights.length, 1);
          addOuter(matrix, offset, share * each * right.length);
        });
      }
    },
  };
}

export function fitScores(examples: readonly Example[]): Float64Array {
  const lists = examples
    .filter(({ right }) => right.length > 0)
    .map(({ features, right, wanted }) => ({ features, right, each: 1 / wanted }));
  const start = minimise(rankingLoss(lists), FEATURES.length, PENALTY);
  return minimise(sumOf(rankingLoss(lists), edgeLoss(lists, EDGE_WEIGHT)), FEATURES.length, PENALTY, start);
}

/** Nearly all rows are plainly wrong, so a sample of those stands for the rest. */
export function rowsOf(examples: readonly Example[], weights: Float64Array): Row[] {
  const random = randomFrom(1);
  return examples.flatMap(({ features, setting, right, weight }) =>
    treeInputs(scoresOf(weights, features), setting).flatMap((inputs, row) => {
      const start = logShareIn(inputs);
      const kept = right.includes(row) ? 1 : Math.min(1, 8 * Math.exp(start) + 0.02);
      return random() < kept ? [{ inputs, start, right: right.includes(row), weight: weight / kept }] : [];
    }),
  );
}

/** Fits the linear score first, and then the trees on top of it. */
export function fitModel(examples: readonly Example[], trees: number): Model {
  const weights = fitScores(examples).map((weight) => rounded(weight, 2));
  const bySignal: Model['weights'] = {};
  FEATURES.forEach(({ signal, form }, at) => {
    if (weights[at]) (bySignal[signal] ??= {})[form] = weights[at];
  });
  return { weights: bySignal, trees: boost(rowsOf(examples, weights), trees) };
}
