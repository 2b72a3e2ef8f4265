import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { scratchFolder } from '../support/scratch.js';
import { SHOP, shopRepo } from '../support/shop.js';
import { githubStandIn } from './github.js';
import { action, runStep } from './runner.js';

const person = (id, body) => ({ id, body, user: { login: 'reader', type: 'User' } });
const comments = [person(1, 'Looks good'), person(2, '<!-- aftershock -->\nA quote'), person(3, 'Thanks')];
const github = await githubStandIn(comments);
after(() => github.close());

const shop = shopRepo();
const base = shop.git('rev-parse', 'HEAD').trim();
const temp = scratchFolder();

function runAction(inputs, cwd = shop.folder) {
  const head = shop.git('rev-parse', 'HEAD').trim();
  const event = { pull_request: { number: 7, title: '--help $(id)', base: { sha: base }, head: { sha: head } } };
  return runStep({ inputs, event, cwd, temp, variables: { GITHUB_API_URL: github.url } });
}

test('it gives outputs and a summary, stays quiet when all is well, and keeps one comment of its own up to date', async () => {
  shop.commit({
    'shop/prices.py': SHOP['shop/prices.py'].replace('* RATE', '+ RATE'),
    'shop/cart.py': SHOP['shop/cart.py'].replace('for item in items', 'for item in items if item'),
  });
  const first = await runAction({ token: 'writer', 'fail-on': 'high' });
  assert.equal(first.status, 0, first.stdout);
  assert.deepEqual(Object.keys(first.outputs), Object.keys(action.outputs));
  assert.partialDeepStrictEqual(first.outputs, {
    tests: 'tests/test_cart.py',
    'tests-json': '["tests/test_cart.py"]',
    'run-all': 'false',
  });
  assert.partialDeepStrictEqual(JSON.parse(first.outputs.commands), [{ run: 'pytest tests/test_cart.py' }]);
  assert.deepEqual([first.outputs.risk, comments.length], ['low', 3]);

  shop.commit({ 'shop/prices.py': SHOP['shop/prices.py'].replace('price_of', 'cost_of') });
  const second = await runAction({ token: 'writer', 'fail-on': 'high' });
  assert.deepEqual([second.status, second.outputs.risk, comments.length], [1, 'high', 4]);
  assert.equal(comments[3].body.trim(), `<!-- aftershock -->\n${second.summary}`.trim());
  assert.match(comments[3].body, /cost_of[^]*```\npytest tests\/test_cart\.py\n```/);

  shop.commit({ 'shop/prices.py': SHOP['shop/prices.py'].replace('* RATE', '+ RATE') });
  await runAction({ token: 'writer' });
  assert.doesNotMatch(comments[3].body, /cost_of/);
  assert.match(comments[1].body, /A quote/);
});

test("the repository's text mentions nobody, adds no markup and gives the runner no command", async () => {
  shop.commit({ 'shop/@team `<img src=x>` -->\n::add-mask::x.py': 'def broken(:\n', CODEOWNERS: '* @owner\n' });
  const { stdout } = await runAction({ token: 'writer' });
  const outsideCode = comments[3].body.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  assert.match(comments[3].body, /team/);
  assert.doesNotMatch(outsideCode, /@\w|(?<!\\)<img/);
  assert.doesNotMatch(stdout, /^\s*::add-mask/m);
});

test('a token that cannot write, as from a fork, gives a warning and no failure', async () => {
  shop.commit({ 'shop/cart.py': `${SHOP['shop/cart.py']}LIMIT = 1\n` });
  const { status, stdout, summary } = await runAction({ token: 'reader' });
  assert.equal(status, 0);
  assert.match(stdout, /::warning::The comment was not written.*pull-requests: write/);
  assert.match(summary, /LIMIT/);
});

test('a shallow checkout gets the remedy', async () => {
  const shallow = scratchFolder('shallow');
  shop.git('clone', '--depth=1', pathToFileURL(shop.folder).href, shallow);
  const { status, stdout } = await runAction({}, shallow);
  assert.equal(status, 1);
  assert.match(stdout, /::error::.*"fetch-depth: 0"/);
});
