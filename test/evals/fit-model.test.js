import assert from 'node:assert/strict';
import { test } from 'node:test';
import { edgeLoss } from '../../src/evals/fit/edge-loss.ts';
import { fitModel } from '../../src/evals/fit/fit-model.ts';
import { calibrationOf } from '../../src/evals/score.ts';
import { FEATURES, SIGNALS } from '../../src/impact/rank/features.ts';
import { logOddsOf, scoresOf, treeInputs, weightsOf } from '../../src/impact/rank/model.ts';
import { sigmoid } from '../../src/model/logistic.ts';

const ROWS = 8;

let state = 7;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;

/** A file changes with the chance that its first feature gives, unless the change is whole. The third is noise. */
function example() {
  const chances = Array.from({ length: ROWS }, () => 0.9 * random() ** 4);
  const features = new Float32Array(ROWS * FEATURES.length);
  chances.forEach((chance, row) => features.set([Math.log(chance + 0.003) / 5, 0, random()], row * FEATURES.length));
  const whole = Number(random() < 0.3);
  const right = chances.flatMap((chance, row) => (!whole && random() < chance ? [row] : []));
  const setting = { signals: new Float32Array(ROWS * SIGNALS.length), change: { whole } };
  return { features, setting, right, wanted: right.length, weight: 1 };
}

test('the fit finds the feature that matters, tells whole changes, and its probabilities hold on new examples', () => {
  const model = fitModel(Array.from({ length: 1500 }, example), 150);
  const weights = weightsOf(model);
  assert.ok(weights[0] > 3 && Math.abs(weights[2]) < 0.4, JSON.stringify(model.weights));

  const outcomes = Array.from({ length: 1500 }, example).map(({ features, setting, right }) => ({
    whole: setting.change.whole,
    expected: right,
    predicted: treeInputs(scoresOf(weights, features), setting).map((inputs, path) => ({
      path,
      probability: sigmoid(logOddsOf(model.trees, inputs)),
    })),
  }));
  const { error, bins } = calibrationOf(outcomes, ROWS);
  assert.ok(error < 0.03 && bins.at(-1).stated > 0.6, JSON.stringify({ error, bins }));
  const alarms = outcomes.filter(
    ({ whole, predicted }) => whole && predicted.some(({ probability }) => probability > 0.5),
  );
  assert.equal(alarms.length, 0);
});

test('the edge loss counts the right files that miss the list, and its gradient is its slope', () => {
  const features = Float32Array.from({ length: 20 * 2 }, (_, at) => (at % 2 ? random() : -(at >> 1)));
  const objective = edgeLoss([{ features, right: [0, 8, 19], each: 1 }], 1);
  const at = (weights, gradient = new Float64Array(2)) => objective.loss(Float64Array.from(weights), gradient);
  // The first is in, the last is out, and the one at the edge counts half.
  assert.ok(Math.abs(at([5, 0]) - 1.5) < 1e-6);

  const gradient = new Float64Array(2);
  at([0.1, 0.05], gradient);
  const slopes = [at([0.100_001, 0.05]), at([0.1, 0.050_001])].map((moved) => (moved - at([0.1, 0.05])) / 1e-6);
  slopes.forEach((slope, index) => assert.ok(Math.abs(slope - gradient[index]) < 1e-3, `${slope} ${gradient[index]}`));
});
