import { sure } from './sure.ts';

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export function logSumExp(scores: readonly number[]): number {
  const best = Math.max(...scores);
  return best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
}

export function dot(weights: ArrayLike<number>, values: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += sure(weights[at]) * sure(values[at]);
  return sum;
}
