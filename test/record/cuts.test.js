import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { cutTests } from '../../src/impact/recorded/cut.ts';
import { project } from './recorded.js';

const tests = (...rows) =>
  rows.map(([path, probability, seconds, evidence = 'graph']) => ({ path, probability, seconds, evidence }));
const paths = (some) => some.map(({ path }) => path).join('');
const SOME = tests(['a', 0.9, 10], ['b', 0.6, 100], ['c', 0.4, 5], ['d', 0.09, undefined], ['e', 0.01, 1, 'rule']);

test('with no option nothing is cut', () => assert.equal(paths(cutTests(SOME, {}, []).tests), 'abcde'));

test('confidence keeps that share of the expected failures, and the rules of the team', () => {
  const { tests: kept, givenUp, shareGivenUp } = cutTests(SOME, { confidence: 0.7 }, []);
  assert.deepEqual([paths(kept), paths(givenUp), shareGivenUp.toFixed(3)], ['abe', 'cd', '0.245']);
});

test('a time budget prefers quick tests, and never leaves nothing to run', () => {
  assert.equal(paths(cutTests(SOME, { timeBudget: 20 }, [1, 5, 10, 100]).tests), 'ace');
  assert.equal(paths(cutTests(SOME.slice(0, 2), { timeBudget: 1 }, [10]).tests), 'a');
});

test('shards hold each test once, and differ by no more than the longest test', () => {
  const shards = fc.property(
    fc.array(fc.integer({ min: 1, max: 500 })),
    fc.integer({ min: 1, max: 6 }),
    (times, count) => {
      const all = tests(...times.map((seconds, at) => [`${at} `, 0.5, seconds]));
      const parts = Array.from(
        { length: count },
        (_, at) => cutTests(all, { shard: { index: at + 1, count } }, times).tests,
      );
      assert.deepEqual(
        parts
          .flat()
          .map(({ path }) => path)
          .sort(),
        all.map(({ path }) => path).sort(),
      );
      const loads = parts.map((part) => part.reduce((sum, { seconds }) => sum + seconds, 0));
      assert.ok(Math.max(...loads) - Math.min(...loads) <= Math.max(0, ...times));
    },
  );
  fc.assert(shards, { seed: 1 });
});

test('the command says what it gave up, cuts a run of everything too, and refuses what it cannot read', async () => {
  const spec = 'import till\n\ndef test_it():\n    till.sell()\n';
  const shop = await project({
    'till.py': 'def sell():\n    return 1\n',
    'pytest.ini': '[pytest]\n',
    'test_a.py': spec,
    'test_b.py': spec,
    'test_c.py': spec,
  });
  const cut = await shop.run(['tests', 'till.py', '--confidence', '50%']);
  assert.equal(cut.stdout, 'test_a.py\ntest_b.py\n');
  assert.match(cut.stderr, /Gave up 1 test file of 3, with 3\d% of the expected failures: test_c\.py/);
  const shard = JSON.parse((await shop.run(['tests', 'pytest.ini', '--shard', '2/2', '--json'])).stdout);
  assert.deepEqual([shard.runAll, shard.arguments, shard.commands[0].argv.at(-1)], [false, ['test_b.py'], 'test_b.py']);
  for (const [option, cause] of [
    ['--shard=0/2', /K counts from 1/],
    ['--confidence=95', /0\.95 or 95%/],
    ['--time-budget=5', /its unit/],
    ['--time-budget=1h30m', /how long the tests take/],
  ]) {
    const { status, stderr } = await shop.run(['tests', 'till.py', option]);
    assert.deepEqual([status, cause.test(stderr)], [2, true], stderr);
  }
});
