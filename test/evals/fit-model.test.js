import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fitModel } from '../../src/evals/fit/fit-model.ts';
import { calibrationOf } from '../../src/evals/score.ts';
import { featuresOf } from '../../src/impact/rank/features.ts';
import { calibrationInputs, dot, scoresOf, sigmoid } from '../../src/impact/rank/model.ts';

const SIGNALS = ['together', 'size', 'test', 'known'];
const ROWS = 8;
const extent = { files: 1, textOnly: false };

let state = 7;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;

/** A file changes with the chance that its first signal gives. The second is noise. */
function example() {
  const chances = Array.from({ length: ROWS }, () => 0.9 * random() ** 4);
  const readings = new Float32Array(ROWS * SIGNALS.length);
  readings.set([...chances, ...chances.map(random)]);
  const right = chances.flatMap((chance, row) => (random() < chance ? [row] : []));
  return { readings, right, wanted: right.length, extent };
}

test('the fit finds the signal that matters, and its probabilities hold on new examples', () => {
  const model = fitModel(Array.from({ length: 1500 }, example), SIGNALS);
  const effect = (signal) => dot(model.weights[signal], [1, 1, 0, -0.5]);
  assert.ok(effect('together') > 3 && Math.abs(effect('size')) < 0.4, JSON.stringify(model.weights));

  const weights = Float64Array.from(SIGNALS.flatMap((signal) => model.weights[signal] ?? [0, 0, 0, 0]));
  const outcomes = Array.from({ length: 1500 }, example).map(({ readings, right }) => ({
    expected: right,
    predicted: calibrationInputs(scoresOf(weights, featuresOf(readings, SIGNALS)), extent).map((inputs, path) => ({
      path,
      probability: sigmoid(dot(model.calibration, inputs)),
    })),
  }));
  const { error, bins } = calibrationOf(outcomes, ROWS);
  assert.ok(error < 0.03 && bins.at(-1).stated > 0.6, JSON.stringify({ error, bins }));
});
