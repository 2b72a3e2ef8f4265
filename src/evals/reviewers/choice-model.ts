import { sure } from '../../model/sure.ts';

/** One choice among rows of features. */
export interface Choice {
  rows: number[][];
  right: boolean[];
  weight: number;
}

const STEPS = 200;
const RATE = 1;
const MOMENTUM = 0.9;
/** Figures on repositories left out were the same from 0.0001 to 0.005. */
const SHRINKAGE = 0.001;

/** Conditional logit: the weights under which a softmax over each choice's rows best foretells its right ones. */
export function fitChoices(choices: readonly Choice[], features: number): number[] {
  const usable = choices.filter(({ right }) => right.includes(true));
  const total = usable.reduce((sum, { weight }) => sum + weight, 0);
  let weights = Array.from({ length: features }, () => 0);
  let velocity = weights;
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((value) => SHRINKAGE * value);
    for (const { rows, right, weight } of usable) {
      const odds = rows.map((row) =>
        Math.exp(row.reduce((sum, value, index) => sum + value * sure(weights[index]), 0)),
      );
      const allOdds = odds.reduce((sum, value) => sum + value);
      const rightCount = right.filter(Boolean).length;
      rows.forEach((row, place) => {
        const error = (sure(odds[place]) / allOdds - (right[place] ? 1 / rightCount : 0)) * (weight / total);
        row.forEach((value, index) => (gradient[index] = sure(gradient[index]) + error * value));
      });
    }
    velocity = velocity.map((value, index) => MOMENTUM * value - RATE * sure(gradient[index]));
    weights = weights.map((value, index) => value + sure(velocity[index]));
  }
  return weights;
}
