import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';
import { SHOP, shopRepo } from '../support/shop.js';
import { runStep } from './runner.js';

const PRICES = { 'shop/prices.py': SHOP['shop/prices.py'].replace('* RATE', '+ RATE') };
const PAYMENT = { 'shop/payment.py': SHOP['shop/payment.py'].replace('return amount', 'return -amount') };
const repository = { default_branch: 'main' };
const headOf = (repo) => repo.git('rev-parse', 'HEAD').trim();

/** Like actions/checkout with its whole history: it has the branches, and no commit that they have dropped. */
function checkOut(origin) {
  const folder = scratchFolder('shop');
  origin.git('clone', '--quiet', pathToFileURL(origin.folder).href, folder);
  return folder;
}

const run = (cwd, event, variables, temp = scratchFolder()) =>
  runStep({ inputs: { comment: 'false' }, event, cwd, temp, variables });
const testsOf = ({ outputs, stdout }) => assert.ok(outputs.tests, stdout) ?? outputs.tests.split('\n').sort();

test('a force push to the default branch is judged with what it undoes, or whole if that is gone', async () => {
  const origin = shopRepo();
  const before = origin.commit(PRICES);
  origin.git('reset', '--hard', 'HEAD^');
  origin.commit({ 'README.md': 'A shop.\n' });
  const [cwd, main] = [checkOut(origin), { GITHUB_REF: 'refs/heads/main' }];
  assert.deepEqual(testsOf(await run(cwd, { before, repository }, main)), ['tests/test_cart.py']);

  const gone = await run(cwd, { before: 'a'.repeat(40), repository }, main);
  assert.deepEqual([gone.status, testsOf(gone)], [0, ['tests/test_cart.py', 'tests/test_payment.py']]);
  assert.match(gone.stdout, /::warning::The commit before this force push/);
});

test('a force push to another branch is judged against the default branch', async () => {
  const origin = shopRepo();
  origin.git('switch', '-qc', 'topic');
  origin.commit(PAYMENT);
  const result = await run(
    checkOut(origin),
    { before: 'a'.repeat(40), repository },
    { GITHUB_REF: 'refs/heads/topic' },
  );
  assert.deepEqual([testsOf(result), result.outputs.base], [['tests/test_payment.py'], 'origin/main']);
});

test("on pull_request_target a fork's commit is fetched, and not checked out", async () => {
  const origin = shopRepo();
  const base = headOf(origin);
  origin.git('update-ref', 'refs/pull/7/head', origin.commit(PRICES));
  const head = headOf(origin);
  origin.git('reset', '--hard', base);
  const cwd = checkOut(origin);
  const event = { pull_request: { number: 7, title: 'Add', base: { sha: base }, head: { sha: head } } };
  assert.deepEqual(testsOf(await run(cwd, event, { GITHUB_EVENT_NAME: 'pull_request_target' })), [
    'tests/test_cart.py',
  ]);
  assert.equal(readFileSync(join(cwd, 'shop/prices.py'), 'utf8'), SHOP['shop/prices.py']);
});

test("in a container job, the checkout is read although it is another user's", async () => {
  const bin = scratchFolder();
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  writeFiles(bin, { git: `#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec ${real} "$@"\n` });
  chmodSync(join(bin, 'git'), 0o755);
  const repo = shopRepo();
  const before = headOf(repo);
  repo.commit(PRICES);
  const variables = { PATH: bin + delimiter + process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null' };
  const result = await run(repo.folder, { before }, variables);
  assert.match((await result.next('git status')).stderr, /dubious ownership/);
  assert.deepEqual(testsOf(result), ['tests/test_cart.py']);
  assert.equal((await result.next('aftershock tests --base HEAD^')).stdout, 'tests/test_cart.py\n');
});

test('a recording made on the default branch is kept in the cache, and narrows the tests of a pull request', async () => {
  const testOf = (kind) =>
    `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport { price } from '../price.js';\n\ntest('${kind}', () => assert.equal(price('${kind}'), 1));\n`;
  const price =
    'function book() {\n  return 1;\n}\nfunction food() {\n  return 1;\n}\nexport function price(kind) {\n  return kind === "book" ? book() : food();\n}\n';
  const files = { 'price.js': price, 'test/book.test.js': testOf('book'), 'test/food.test.js': testOf('food') };
  const repo = scratchRepo({ ...files, 'package.json': '{ "type": "module" }' });
  const [onMain, onRequest, before] = [scratchFolder(), scratchFolder(), headOf(repo)];
  const base = repo.commit({ 'README.md': 'Prices.\n' });
  const outside = { NODE_TEST_CONTEXT: undefined };
  const recorded = await (await run(repo.folder, { before }, outside, onMain)).next('aftershock record -- node --test');
  assert.equal(recorded.status, 0, recorded.stderr);

  // What actions/cache does between two jobs.
  cpSync(join(onMain, 'aftershock'), join(onRequest, 'aftershock'), { recursive: true });
  const head = repo.commit({ 'price.js': price.replace('return 1', 'return 2') });
  const event = { pull_request: { number: 7, title: 'Raise', base: { sha: base }, head: { sha: head } } };
  const job = await run(repo.folder, event, outside, onRequest);
  assert.deepEqual(testsOf(job), ['test/book.test.js']);
  const ran = await job.next('aftershock tests --base "$BASE" -- node --test', { BASE: job.outputs.base });
  assert.equal(ran.status, 1, ran.stderr);
  assert.match(ran.stdout, /book/);
  assert.doesNotMatch(ran.stdout, /food/);
});
