import { dot, sigmoid } from '../../model/logistic.ts';
import { at } from '../../model/sure.ts';
import { addOuter, addScaled, minimise } from '../fit/newton.ts';
import { rounded } from '../score.ts';
import type { Outcome } from './outcomes.ts';

/** Logistic regression: the contents of src/impact/risk/weights.json. */
export function fitRisk(outcomes: readonly Outcome[]): Record<string, number> {
  const names = Object.keys(at(outcomes, 0).features);
  const rows = outcomes.map(({ features, fixedLater }) => ({
    fixedLater,
    inputs: Float64Array.from(Object.values(features)),
  }));
  const fitted = minimise(
    {
      loss: (weights, gradient) =>
        rows.reduce((loss, { inputs, fixedLater }) => {
          const chance = sigmoid(dot(weights, inputs));
          addScaled(gradient, inputs, 0, chance - Number(fixedLater));
          return loss - Math.log(fixedLater ? chance : 1 - chance);
        }, 0),
      curvature(weights, matrix) {
        for (const { inputs } of rows) {
          const chance = sigmoid(dot(weights, inputs));
          addOuter(matrix, inputs, chance * (1 - chance));
        }
      },
    },
    names.length,
    1,
  );
  return Object.fromEntries(names.map((name, index) => [name, rounded(at(fitted, index), 2)]));
}
