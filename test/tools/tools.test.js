import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { createApp } from '../../src/app.ts';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { scratchFolder, scratchRepo } from '../support/scratch.js';
import { shopRepo } from '../support/shop.js';

const app = await createApp(readSettings({ AFTERSHOCK_HOME: scratchFolder() }));
after(() => app.close());
const shop = shopRepo();
await app.catalog.index({ source: shop.folder });

/** Every result is also held to its tool's schema. */
async function ask(name, input, invocation) {
  const { output } = await app.registry.invoke(
    name,
    { repo: 'shop', ...input },
    { caller: LOCAL_CALLER, ...invocation },
  );
  app.registry.tools.find((tool) => tool.name === name).output.parse(output);
  return output;
}
async function indexed(name, files) {
  await app.catalog.index({ source: scratchRepo(files, name).folder });
  return name;
}
const ids = (rows) => rows.map(({ file, symbol }) => `${file}#${symbol}`);

test('a symbol is found by each way of writing it', async () => {
  const spellings = [
    'total',
    'Cart.total',
    'Cart::total()',
    'shop/cart.py:6',
    './shop/cart.py#total',
    'shop\\cart.py#Cart.total',
  ];
  for (const name of [...spellings, `${shop.folder}/shop/cart.py#Cart.total`, '/elsewhere/shop/cart.py:5']) {
    assert.deepEqual(ids((await ask('find_symbol', { name })).symbols), ['shop/cart.py#Cart.total'], name);
  }
});

test('an unknown or ambiguous name gets candidates', async () => {
  await assert.rejects(ask('who_calls', { symbol: 'price_off' }), {
    code: 'unknown_symbol',
    suggestions: ['shop/prices.py#price_of'],
  });
  await assert.rejects(ask('who_calls', { symbol: 'charge' }), {
    code: 'ambiguous_symbol',
    suggestions: ['shop/payment.py#Gateway.charge', 'shop/payment.py#Card.charge'],
  });
  await assert.rejects(
    ask('read_source', { file: 'shop/carts.py' }),
    ({ suggestions }) => suggestions[0] === 'shop/cart.py',
  );
  await assert.rejects(ask('hotspots', { repo: 'shp' }), { code: 'unknown_repo', suggestions: ['shop'] });
});

test('bad input names the field', async () => {
  await assert.rejects(ask('who_calls', { sybmol: 'x' }), /symbol is missing.*no field "sybmol"/);
  await assert.rejects(ask('hotspots', { limit: 5001 }), /limit: /);
  await assert.rejects(ask('read_source', {}), /either symbol or file/);
  await assert.rejects(ask('read_source', { file: 'shop/cart.py', startLine: 50 }), /which has 6 lines/);
});

test('who_calls goes outward by depth, and through a base type', async () => {
  const { callers } = await ask('who_calls', { symbol: 'price_of', depth: 2 });
  assert.deepEqual(callers.map(({ symbol, line, depth }) => [symbol, line, depth]).sort(), [
    ['Cart.total', 6, 1],
    ['checkout', 6, 2],
    ['test_total', 5, 2],
  ]);
  const charge = await ask('who_calls', { symbol: 'Card.charge' });
  assert.equal(charge.callers.find(({ symbol }) => symbol === 'checkout').confidence, 'dispatch');
  assert.partialDeepStrictEqual(await ask('who_calls', { symbol: 'price_of', depth: 2, limit: 1 }), {
    total: 3,
    truncated: true,
  });
});

test('who_calls never says "no callers" where a use could not be resolved', async () => {
  const repo = await indexed('loose', {
    'a.py': 'class Box:\n    def send(self): pass\n',
    'b.py': 'def relay(thing):\n    thing.send()\n',
  });
  const { callers, unresolved, warnings } = await ask('who_calls', { repo, symbol: 'Box.send' });
  assert.deepEqual([callers, ids(unresolved)], [[], ['b.py#relay']]);
  assert.match(warnings[0].message, /1 use named send could not be resolved/);
});

test('what_it_calls and neighbors look the other way', async () => {
  const { callees } = await ask('what_it_calls', { symbol: 'checkout' });
  assert.deepEqual(callees.map(({ symbol }) => symbol).sort(), [
    'Card.charge',
    'Cart',
    'Cart.total',
    'Gateway',
    'Gateway.charge',
  ]);
  const { neighbors } = await ask('neighbors', { symbol: 'Card', direction: 'out' });
  assert.deepEqual(
    neighbors.map(({ relation, symbol }) => `${relation} ${symbol}`),
    ['inherits Gateway', 'contains Card.charge'],
  );
  const importers = await ask('neighbors', { symbol: 'shop/prices.py#<module>', relations: ['imports'] });
  assert.deepEqual(ids(importers.neighbors), ['shop/cart.py#<module>']);
});

test('path_between lists the caller first either way, and a miss gives what is next to each end', async () => {
  const chain = ['shop/checkout.py#checkout', 'shop/cart.py#Cart.total', 'shop/prices.py#price_of'];
  const back = await ask('path_between', { a: 'price_of', b: 'checkout' });
  assert.deepEqual([back.mode, back.direction, ids(back.path)], ['calls', 'b_to_a', chain]);
  const miss = await ask('path_between', { a: 'Cart.total', b: 'Card.charge', mode: 'calls' });
  assert.deepEqual(
    [miss.found, miss.reason, ids(miss.callees_of_a)],
    [false, 'no_connection', ['shop/prices.py#price_of']],
  );
  assert.ok(ids(miss.callers_of_b).includes('shop/checkout.py#checkout'));
});

test('call_graph_traverse counts hops between files', async () => {
  const { files } = await ask('call_graph_traverse', { file: 'shop/prices.py', hops: 2 });
  assert.deepEqual(
    files.map(({ path, hops }) => [path, hops]),
    [
      ['shop/cart.py', 1],
      ['shop/checkout.py', 2],
      ['tests/test_cart.py', 2],
    ],
  );
});

test('text is read and searched as indexed', async () => {
  assert.partialDeepStrictEqual(await ask('read_source', { symbol: 'discount' }), {
    startLine: 8,
    text: 'def discount(amount):\n    return amount - 1',
  });
  const { matches } = await ask('search_text', { text: 'RATE' });
  assert.deepEqual(
    matches.map(({ file, line, symbol }) => [file, line, symbol]),
    [
      ['README.md', 1, undefined],
      ['shop/prices.py', 1, 'RATE'],
      ['shop/prices.py', 5, 'price_of'],
    ],
  );
  assert.equal((await ask('search_text', { text: 'R.T%' })).total, 0);
  assert.equal((await ask('semantic_search', { query: 'discount on an amount' })).symbols[0].symbol, 'discount');
});

test('history names the companion file and the reviewer', async () => {
  const { neighbors } = await ask('co_change_neighbors', { file: 'shop/prices.py' });
  assert.deepEqual(
    neighbors.map(({ path, count, commits }) => [path, count, commits[0].title]),
    [['shop/cart.py', 3, 'Tune prices']],
  );
  const emails = async (author) =>
    (await ask('likely_reviewer', { files: ['shop/prices.py'], author })).reviewers.map(({ email }) => email);
  assert.ok((await emails()).includes('pricing@example.com'));
  assert.ok(!(await emails('pricing@example.com')).includes('pricing@example.com'));
});

test('tests come with their chain, and impact_of parts them from production callers', async () => {
  const { tests } = await ask('test_coverage', { symbol: 'price_of' });
  assert.deepEqual(
    tests.map(({ chain }) => chain),
    [['tests/test_cart.py#test_total', 'shop/cart.py#Cart.total', 'shop/prices.py#price_of']],
  );
  const { callers } = await ask('impact_of', { symbols: ['price_of'] });
  assert.deepEqual(
    [ids(callers.production), ids(callers.tests)],
    [['shop/cart.py#Cart.total', 'shop/checkout.py#checkout'], ['tests/test_cart.py#test_total']],
  );
  assert.match(
    (await ask('impact_of', { symbols: ['discount'] })).risk.reasons[0],
    /No test is seen to reach discount/,
  );
});

test('hotspots count distinct callers, and the module map finds cycles', async () => {
  const repo = await indexed('ring', {
    'a"]/x.js': "import { g } from '../b/y.js';\nexport function f() { g(); g(); g(); }\nexport function e() {}\n",
    'b/y.js': `import { e } from '../a"]/x.js';\nexport function g() { e(); }\nexport function h() { e(); }\n`,
  });
  assert.deepEqual(
    (await ask('hotspots', { repo })).hotspots.map(({ symbol, callers }) => [symbol, callers]),
    [
      ['e', 2],
      ['g', 1],
    ],
  );
  const { cycles, mermaid } = await ask('module_map', { repo });
  assert.deepEqual(cycles, [['a"]', 'b']]);
  assert.equal(mermaid, 'flowchart LR\n  p0["a#34;#93;"]\n  p1["b"]\n  p0 -->|1| p1\n  p1 -->|1| p0');
});

test('a result for a model fits its size, and says what was cut', async () => {
  const users = Array.from({ length: 500 }, (_, index) => `def user_${index}():\n    hub()\n`);
  const repo = await indexed('wide', { 'a.py': `def hub(): pass\n${users.join('')}` });
  for (const { name, input, cut } of [
    { name: 'who_calls', input: { symbol: 'hub' }, cut: /^callers: the first \d+ of 500 rows$/ },
    { name: 'read_source', input: { file: 'a.py' }, cut: /^text: the first \d+ of \d+ characters$/ },
  ]) {
    const output = await ask(name, { repo, ...input, limit: 5000 }, { maxCharacters: 3000 });
    assert.ok(JSON.stringify(output).length <= 3000);
    assert.equal(output.truncated, true);
    assert.match(output.cut[0], cut);
  }
});
