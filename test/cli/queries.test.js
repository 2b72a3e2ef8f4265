import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commandIn } from '../support/cli.js';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';
import { SHOP, shopRepo } from '../support/shop.js';

const shop = shopRepo();
const aftershock = commandIn(shop.folder);
const ECHO = [process.execPath, '-e', 'console.log(process.argv.slice(1).join()); process.exit(7)'];

test('with nothing changed, no test is run and that is no error', async () => {
  assert.partialDeepStrictEqual(await aftershock(['tests', '--', ...ECHO]), { status: 0, stdout: '' });
  assert.match((await aftershock(['impact'])).stderr, /Nothing has changed/);
  assert.equal(shop.git('status', '--porcelain', '--ignored'), '');
});

test('an uncommitted edit is named with what uses it, and can fail the command', async (t) => {
  t.after(() => shop.git('checkout', '.'));
  shop.write({ 'shop/prices.py': SHOP['shop/prices.py'].replace('price_of(item)', 'price_of(item, tax)') });
  const { status, stdout } = await aftershock(['impact', '--fail-on', 'high']);
  assert.equal(status, 1);
  assert.match(stdout, /^Risk: high/);
  assert.match(stdout, /shop\/prices.py#price_of +signature/);
  assert.match(stdout, /shop\/cart.py:6 +Cart.total/);

  const piped = await aftershock(['impact', '--json', '--diff', '-'], { input: shop.git('diff') });
  assert.deepEqual([piped.status, JSON.parse(piped.stdout).breaks[0].symbol], [0, 'Cart.total']);
  assert.partialDeepStrictEqual(await aftershock(['tests', '--base', 'main', '--', ...ECHO]), {
    status: 7,
    stdout: 'tests/test_cart.py\n',
  });
});

test('uncommitted changes too long for a diff are answered from their paths', async () => {
  const large = shopRepo();
  large.write({ 'rows.txt': '1\n'.repeat(1_000_001), 'shop/prices.py': `${SHOP['shop/prices.py']}\nX = 1\n` });
  const { stdout, stderr } = await commandIn(large.folder)(['tests']);
  assert.match(stdout, /test_cart/);
  assert.match(stderr, /lines/);
});

test('paths are read from the current folder, and tests are printed for it', async () => {
  const cwd = join(shop.folder, 'shop');
  for (const target of ['cart.py', 'cart.py#Cart.total', 'shop/cart.py:6', 'Cart.total']) {
    assert.equal((await aftershock(['tests', target], { cwd })).stdout, '../tests/test_cart.py\n', target);
  }
});

test('each tool is a command', async () => {
  assert.match(
    (await aftershock(['who-calls', 'price_of', '--depth', '2'])).stdout,
    /^3 uses.*\n.*\nshop\/cart.py:6 +Cart.total/,
  );
  assert.equal(
    JSON.parse(
      (await aftershock(['read-source', 'shop/cart.py', '--start-line', '4', '--limit', '1', '--json'])).stdout,
    ).text,
    'class Cart:',
  );
  assert.match((await aftershock(['list-repos'], { cwd: scratchFolder() })).stdout, /^1 repository\n.*\nshop /);
});

test('ask answers with no key', async () => {
  assert.match((await aftershock(['ask', 'What breaks if price_of changes?'])).stdout, /Cart\.total/);
});

test('bad input exits with 2, and says why on standard error', async () => {
  for (const [args, message] of [
    [['who-calls', 'price_off'], /Did you mean:\n {2}shop\/prices.py#price_of/],
    [['impact', '--base', 'mian'], /mian/],
    [['impact', '--budget', '0'], /from 1 to 100/],
    [['impact', '--diff', 'none.diff'], /Cannot read the diff none.diff/],
    [['imapct'], /Did you mean impact/],
  ]) {
    const { status, stdout, stderr } = await aftershock(args);
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.match(stderr, message);
  }
});

test("a repository's .env is not read, a named settings file is, and its text cannot steer the terminal", async () => {
  const { folder } = scratchRepo({ 'a.py': 'X = "\u001B[2J"\n', '.env': 'AFTERSHOCK_MAX_TURNS=never\n' });
  const there = commandIn(folder);
  assert.match((await there(['read-source', 'a.py'])).stdout, /X = "\uFFFD\[2J"/);
  const doctor = await there(['doctor', '--settings', '.env']);
  assert.equal(doctor.status, 3);
  assert.match(doctor.stdout, /failed +settings +AFTERSHOCK_MAX_TURNS/);
  assert.match((await there(['doctor'])).stdout, /ok +parsers[^]*ok +store +SQLite, with 1 repository/);
});

test("affected prints Graphify's lines with the depth, and writes nothing", async () => {
  const { stdout } = await aftershock(['affected', 'price_of()', '--relation', 'calls']);
  assert.deepEqual(stdout.split('\n').slice(3, -1), [
    '- .total() [calls] shop/cart.py:L6 (depth 1)',
    '- checkout() [calls] shop/checkout.py:L6 (depth 2)',
    '- test_total() [calls] tests/test_cart.py:L5 (depth 2)',
  ]);
  assert.ok(!existsSync(join(shop.folder, 'graphify-out')));
});

test("report writes Graphify's files, never through a symlink, and update refreshes them", async () => {
  const repo = shopRepo();
  const there = commandIn(repo.folder);
  const elsewhere = scratchFolder();
  writeFiles(elsewhere, { kept: 'kept' });
  symlinkSync(join(elsewhere, 'kept'), join(repo.folder, 'GRAPH_REPORT.md'));
  const read = (path) => readFileSync(join(repo.folder, path), 'utf8');

  assert.equal((await there(['report'])).status, 0);
  assert.equal(readFileSync(join(elsewhere, 'kept'), 'utf8'), 'kept');
  const { nodes, links, ...rest } = JSON.parse(read('graphify-out/graph.json'));
  assert.deepEqual(Object.keys(rest), ['directed', 'multigraph', 'graph', 'hyperedges', 'built_at_commit']);
  const labels = new Map(nodes.map(({ id, label }) => [id, label]));
  const described = links.map(
    ({ source, relation, target }) => `${labels.get(source)} ${relation} ${labels.get(target)}`,
  );
  for (const link of [
    '.total() calls price_of()',
    'Cart method .total()',
    'cart.py imports_from prices.py',
    'Card inherits Gateway',
  ]) {
    assert.ok(described.includes(link), link);
  }

  const commit = repo.commit({ 'shop/prices.py': `import shop.cart\n${SHOP['shop/prices.py']}` });
  await there(['update', '.']);
  const report = read('GRAPH_REPORT.md');
  assert.ok(report.includes(`- Built from commit: \`${commit.slice(0, 8)}\``));
  assert.ok(report.includes('2-file cycle: `shop/cart.py -> shop/prices.py -> shop/cart.py`'));
  assert.deepEqual(report.match(/(?<=^## )[\w ]*\w/gm), [
    'Summary',
    'Graph Freshness',
    'God Nodes',
    'Surprising Connections',
    'Import Cycles',
    'Communities',
  ]);
});
