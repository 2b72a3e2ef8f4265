import { scoresOf } from '../../impact/rank/model.ts';
import { sigmoid } from '../../model/logistic.ts';
import { sure } from '../../model/sure.ts';
import { type Objective, addOuter, addScaled } from './newton.ts';

/** One shortlist. Each right row counts for `each`, as it does in mean recall. */
export interface List {
  features: Float32Array;
  right: number[];
  each: number;
}

/** The places around the end of the default budget, from 0. Their mean score is the edge that a file has to pass. */
const [EDGE_FROM, EDGE_TO] = [5, 12];
/** In units of score: how far from the edge a file is surely in or out. */
const SOFTNESS = 0.5;

/** Calls `visit` for each right row, with its features less the edge's, and its soft share in the list. */
function visitRight(
  lists: readonly List[],
  weights: Float64Array,
  visit: (offset: Float64Array, inside: number, each: number) => void,
): void {
  const [edge, offset] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  for (const { features, right, each } of lists) {
    const scores = scoresOf(weights, features);
    if (scores.length < EDGE_TO) continue;
    const around = [...scores.keys()].sort((a, b) => sure(scores[b]) - sure(scores[a])).slice(EDGE_FROM, EDGE_TO);
    const level = around.reduce((sum, row) => sum + sure(scores[row]), 0) / around.length;
    edge.fill(0);
    for (const row of around) addScaled(edge, features, row * weights.length, -1 / around.length);
    for (const row of right) {
      offset.set(edge);
      addScaled(offset, features, row * weights.length, 1);
      visit(offset, sigmoid((sure(scores[row]) - level) / SOFTNESS), each);
    }
  }
}

/**
 * A smooth count of the right files that miss the list. A softmax spends its effort on the first place and on
 * hopeless files, and this on those that a small change would bring in. It is not convex, so it needs a good start.
 */
export function edgeLoss(lists: readonly List[], scale: number): Objective {
  return {
    loss(weights, gradient) {
      let loss = 0;
      visitRight(lists, weights, (offset, inside, each) => {
        loss += scale * each * (1 - inside);
        addScaled(gradient, offset, 0, (-scale * each * inside * (1 - inside)) / SOFTNESS);
      });
      return loss;
    },
    curvature(weights, matrix) {
      visitRight(lists, weights, (offset, inside, each) => {
        addOuter(matrix, offset, (scale * each * inside ** 2 * (1 - inside)) / SOFTNESS ** 2);
      });
    },
  };
}
