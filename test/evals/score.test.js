import assert from 'node:assert/strict';
import { test } from 'node:test';
import { calibrationOf, scoreOutcomes } from '../../src/evals/score.ts';

const said = (probabilities) => Object.entries(probabilities).map(([path, probability]) => ({ path, probability }));
const outcomes = [
  { predicted: said({ a: 0.9, b: 0.3, c: 0.1 }), expected: ['a', 'c'] },
  { predicted: said({ a: 0.3 }), expected: ['z'] },
];

test('rates are means over cases, within the budget', () => {
  assert.deepEqual(scoreOutcomes(outcomes, 2), { recall: 25, precision: 25, hitRate: 50, meanFiles: 1.5 });
  assert.deepEqual(scoreOutcomes(outcomes, 3), { recall: 50, precision: 33.3, hitRate: 50, meanFiles: 2 });
});

test('a case that gets no prediction counts in recall, and not in precision', () => {
  assert.deepEqual(scoreOutcomes(outcomes, 3, 0.5), { recall: 25, precision: 100, hitRate: 50, meanFiles: 0.5 });
});

test('calibration error weighs each bin by its files', () => {
  assert.equal(calibrationOf(outcomes, 3).error, (0.1 + 2 * 0.3 + 0.9) / 4);
});
