import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { SHOP, shopRepo } from '../support/shop.js';

const repo = shopRepo();
const shop = await indexed(repo);
function diffOf(from, to) {
  repo.write({ 'shop/prices.py': SHOP['shop/prices.py'].replace(from, to) });
  return repo.git('diff');
}
async function judged(diff) {
  const { warnings, runAll } = (await answerImpact(shop, { diff })).answer;
  return [warnings.some(({ code, message }) => code === 'diff_truncated' && /truncated/.test(message)), runAll];
}

test('a diff that breaks off is called truncated, and selects every test', async () => {
  const diff = diffOf('* RATE', '+ RATE');
  const lines = diff.split(/(?<=\n)/);
  const cuts = lines.slice(2).map((_, at) => lines.slice(0, at + 2).join(''));
  for (const cut of [...cuts, diff.slice(0, diff.indexOf('@@') + 5)])
    assert.deepEqual(await judged(cut), [true, true], cut);
  assert.deepEqual(await judged(diff), [false, false]);
});

test('a diff whose blank last lines were trimmed is whole', async () => {
  const diff = diffOf('RATE = 2', 'RATE = 3').replace(/-1,4 \+1,4([^]*) def price_of.*\n/, '-1,3 +1,3$1');
  assert.ok(diff.endsWith('\n \n \n'));
  assert.deepEqual(await judged(diff.trim()), [false, false]);
});
