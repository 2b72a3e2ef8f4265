import { FEATURES } from '../../impact/rank/features.ts';
import {
  type Extent,
  type Model,
  calibrationInputs,
  habitOf,
  logSumExp,
  scoresOf,
  sigmoid,
} from '../../impact/rank/model.ts';
import { sure } from '../../model/sure.ts';
import { rounded } from '../score.ts';
import { edgeLoss, type List } from './edge-loss.ts';
import { type Objective, addOuter, addScaled, minimise, sumOf } from './newton.ts';

/** One shortlist, with the truth. */
export interface Example {
  features: Float32Array;
  /** The rows of the files that the commit changed. */
  right: number[];
  /** How many it changed, on the shortlist or not. */
  wanted: number;
  extent: Extent;
}

/** Both chosen by cross-validation among the fitting repositories. Recall changes little around them. */
const [PENALTY, EDGE_WEIGHT] = [10, 10];
/** Probabilities are fitted on the files that an answer may show: the best by score, and those with a habit. */
const CALIBRATED_ROWS = 12;
const CALIBRATED_HABIT = 0.3;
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

function logisticLoss(rows: readonly { inputs: Float64Array; right: boolean }[]): Objective {
  const chance = (weights: Float64Array, inputs: Float64Array) =>
    sigmoid(inputs.reduce((sum, input, at) => sum + input * sure(weights[at]), 0));
  return {
    loss: (weights, gradient) =>
      rows.reduce((loss, { inputs, right }) => {
        const probability = chance(weights, inputs);
        addScaled(gradient, inputs, 0, probability - Number(right));
        return loss - Math.log(right ? probability : 1 - probability);
      }, 0),
    curvature(weights, matrix) {
      for (const { inputs } of rows) {
        const probability = chance(weights, inputs);
        addOuter(matrix, inputs, probability * (1 - probability));
      }
    },
  };
}

function fitOrder(examples: readonly Example[]): Float64Array {
  const lists = examples
    .filter(({ right }) => right.length > 0)
    .map(({ features, right, wanted }) => ({ features, right, each: 1 / wanted }));
  const start = minimise(rankingLoss(lists), FEATURES.length, PENALTY);
  return minimise(sumOf(rankingLoss(lists), edgeLoss(lists, EDGE_WEIGHT)), FEATURES.length, PENALTY, start);
}

/** Fits the order first, and then the probabilities of that order. */
export function fitModel(examples: readonly Example[]): Model {
  const weights = fitOrder(examples).map((weight) => rounded(weight, 2));
  const rows = examples.flatMap(({ features, right, extent }) => {
    const scores = scoresOf(weights, features);
    return calibrationInputs(scores, features, extent)
      .map((inputs, row) => ({
        inputs: Float64Array.from(inputs),
        right: right.includes(row),
        score: sure(scores[row]),
        habit: habitOf(features, row),
      }))
      .sort((a, b) => b.score - a.score)
      .filter(({ habit }, place) => place < CALIBRATED_ROWS || habit > CALIBRATED_HABIT);
  });
  const calibration = minimise(logisticLoss(rows), sure(rows[0]).inputs.length, 1);
  const bySignal: Model['weights'] = {};
  FEATURES.forEach(({ signal, form }, at) => {
    if (weights[at]) (bySignal[signal] ??= {})[form] = weights[at];
  });
  return {
    weights: bySignal,
    calibration: Array.from(calibration, (weight) => rounded(weight, 3)),
  };
}
