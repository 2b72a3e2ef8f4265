import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { answerBytes } from '../../src/server/http/answer-bytes.ts';

test('an answer written in pieces reads back whole, whatever its text', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('"}', '\\', '\ud800', 'a → b'));
  const plain = { noNullPrototype: true };
  const selected = fc.record({ path: text, names: fc.array(text), reasons: fc.array(text) }, plain);
  fc.assert(
    fc.property(fc.record({ answer: text, tests: fc.array(selected), runAll: fc.boolean() }, plain), (answer) => {
      assert.deepEqual(JSON.parse(answerBytes(answer)), answer);
    }),
    { seed: 1 },
  );
});
