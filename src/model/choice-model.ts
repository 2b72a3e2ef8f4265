import { dot, logSumExp } from './logistic.ts';
import { sure } from './sure.ts';

/** One choice among rows of features. */
export interface Choice {
  rows: number[][];
  right: boolean[];
  weight: number;
}

const MOMENTUM = 0.9;

function logShares({ rows }: Choice, weights: readonly number[]): number[] {
  const scores = rows.map((row) => dot(weights, row));
  const total = logSumExp(scores);
  return scores.map((score) => score - total);
}

function isRightFirst(choice: Choice, weights: readonly number[]): boolean {
  const shares = logShares(choice, weights);
  return sure(choice.right[shares.indexOf(Math.max(...shares))]);
}

/** Whether `rival` puts a right row first more often than `weights` do, by more than twice what chance would give. */
export function clearlyWins(choices: readonly Choice[], rival: readonly number[], weights: readonly number[]): boolean {
  const differing = choices.filter(
    (choice) => choice.rows.length > 0 && isRightFirst(choice, rival) !== isRightFirst(choice, weights),
  );
  const won = differing.filter((choice) => isRightFirst(choice, rival)).length;
  return 2 * won - differing.length > 2 * Math.sqrt(differing.length);
}

/**
 * Conditional logit: the weights under which a softmax over each choice's rows best foretells its right ones.
 * `shrinkage` holds them near `start`. With a start of 0, figures on repositories left out were the same from 0.0001 to 0.005.
 */
export function fitChoices(
  choices: readonly Choice[],
  start: readonly number[],
  { shrinkage = 0.001, steps = 200 } = {},
): number[] {
  const usable = choices.filter(({ right }) => right.includes(true));
  const total = usable.reduce((sum, { weight }) => sum + weight, 0);
  let weights = [...start];
  let velocity = start.map(() => 0);
  for (let step = 0; step < steps; step++) {
    const gradient = weights.map((value, at) => shrinkage * (value - sure(start[at])));
    for (const choice of usable) {
      const each = 1 / choice.right.filter(Boolean).length;
      logShares(choice, weights).forEach((logShare, place) => {
        const error = (Math.exp(logShare) - (choice.right[place] ? each : 0)) * (choice.weight / total);
        const row = sure(choice.rows[place]);
        for (let at = 0; at < row.length; at++) gradient[at] = sure(gradient[at]) + error * sure(row[at]);
      });
    }
    velocity = velocity.map((value, at) => MOMENTUM * value - sure(gradient[at]));
    weights = weights.map((value, at) => value + sure(velocity[at]));
  }
  return weights;
}
