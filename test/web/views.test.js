import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { complete } from '../../src/present/view/complete.ts';
import { examplesOf } from '../../src/present/view/examples.ts';
import { explore } from '../../src/present/view/explore.ts';
import { reach } from '../../src/present/view/reach.ts';
import { serviceMap } from '../../src/present/view/services.ts';
import { Drawing } from '../../src/present/view/shapes.ts';
import { placeLabels } from '../../web/src/graph/labels.ts';
import { layOut } from '../../web/src/graph/layout.ts';
import { indexed } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { shopRepo } from '../support/shop.js';

const repo = shopRepo();
repo.commit({
  'shop/loose.py': 'def sum_up(thing):\n    return thing.post_entry()\n',
  'shop/ledger.py':
    'from shop.prices import price_of\n\n\nclass Ledger:\n    def post_entry(self):\n        return price_of("")\n',
});
const shop = await indexed(repo);
const { graph } = shop.snapshot;

const USERS = 300;
const user = (at) => [
  `apps/app${at % 15}/user${at}.py`,
  `from core import hub\n\n\ndef use${at}():\n    return hub()\n`,
];
const wide = Array.from({ length: 200 }, (_, at) => `def f${at}():\n    return f${at + 1}()\n`).join('\n');
const method = (_, at) => `    def step${at}(self):\n        return self.step${at + 1}()\n`;
const classOf = (name) => `class ${name}:\n${Array.from({ length: 15 }, method).join('')}`;
const large = await indexed({
  'core.py': 'def hub():\n    return 1\n',
  'wide.py': wide,
  'classes.py': `${classOf('Reader')}${classOf('Writer')}def copy():\n    return Reader().step0()\n`,
  ...Object.fromEntries(Array.from({ length: USERS }, (_, at) => user(at))),
});

const idsOf = (view) => view.nodes.map(({ id }) => id).sort();
const linksOf = (view) =>
  view.links.map(({ from, to, kind, confidence }) => `${from} > ${to} ${confidence ?? kind}`).sort();

function assertDrawable(view) {
  const ids = new Set(idsOf(Drawing.parse(view)));
  assert.ok(ids.size === view.nodes.length && ids.size <= 70, `${ids.size} nodes`);
  assert.ok(view.links.every(({ from, to }) => ids.has(from) && ids.has(to)));
}

test('a folder shows its entries, and what is outside only where it links to them', () => {
  const view = explore(graph, 'tests', { tests: true });
  assert.deepEqual(linksOf(view), ['tests/test_cart.py > shop/ exact', 'tests/test_payment.py > shop/ exact']);
  assert.deepEqual([view.at, view.nodes.filter(({ outside }) => outside).map(({ id }) => id)], ['tests/', ['shop/']]);
  assert.ok(idsOf(explore(graph, '', { tests: false })).every((id) => id.startsWith('shop/')));
});

test('a file shows its symbols, by the relations asked for', () => {
  const view = explore(graph, 'shop/payment.py', { relations: ['inherits'], tests: true });
  assert.deepEqual(
    linksOf(view).filter((link) => !link.endsWith('contains')),
    ['shop/payment.py#Card > shop/payment.py#Gateway exact'],
  );
});

test('a large file shows a class as one node, which opens into its members', () => {
  const at = (id) => explore(large.snapshot.graph, id, { tests: true });
  const labels = ({ nodes }) => Object.fromEntries(nodes.map((node) => [node.label, node.outside ?? node.members]));
  assert.deepEqual(labels(at('classes.py')), { Reader: 15, Writer: 15, copy: undefined });

  const opened = at('classes.py#Reader');
  assert.deepEqual([opened.nodes.length, labels(opened).copy, 'step14' in labels(opened)], [17, true, true]);
  assert.ok(linksOf(opened).includes('classes.py#copy > classes.py#Reader.step0 typed'));
  assert.deepEqual(idsOf(at('classes.py#Reader.step3')), idsOf(opened));
});

test('no label of a crowded view lies on another, and a map holds still when only its links change', () => {
  const room = { width: 1000, height: 690 };
  const map = explore(large.snapshot.graph, 'wide.py', { tests: true });
  for (const view of [map, reach(large.snapshot, 'hub', { hops: 3, minCount: 2 })]) {
    const { bodies } = layOut(view, room);
    const overlap = (a, b) => Math.abs(a.x - b.x) < a.reach + b.reach && a.y <= b.y && b.y - b.radius < a.y + a.drop;
    assert.deepEqual(
      bodies.filter((a) => bodies.some((b) => a !== b && overlap(a, b))),
      [],
    );
  }
  const places = ({ bodies }) => bodies.map(({ x, y }) => [x, y]);
  const before = layOut(map, room);
  assert.deepEqual(places(layOut({ ...map, links: [] }, room, before)), places(before));
});

test('reach gives each user its distance, gathers tests into files, and marks guesses', () => {
  const view = reach(shop.snapshot, 'price_of', { hops: 2, minCount: 3 });
  assert.deepEqual(
    Object.fromEntries(view.nodes.map(({ label, distance, commits }) => [label, distance ?? `${commits} commits`])),
    {
      price_of: 0,
      'Cart.total': 1,
      'Ledger.post_entry': 1,
      checkout: 2,
      sum_up: 2,
      'test_cart.py': 2,
    },
  );
  assert.ok(linksOf(view).includes('shop/loose.py#sum_up > shop/ledger.py#Ledger.post_entry guessed'));
  assert.equal(reach(shop.snapshot, 'price_of', { hops: 1, minCount: 4 }).nodes.length, 3);
});

test('a file that uses the symbol is never drawn as if only history joined it, and history lists every file', async () => {
  const view = reach(shop.snapshot, 'price_of', { hops: 2, minCount: 3 });
  assert.partialDeepStrictEqual(view.history, {
    file: 'shop/prices.py',
    files: [{ id: 'shop/cart.py', commits: 3, distance: 1 }],
  });
  assert.ok(!idsOf(view).includes('shop/cart.py'));

  const notes = Array.from({ length: 15 }, (_, at) => [`note${at}.py`, `N = ${at}\n`]);
  const { snapshot } = await indexed({ ...Object.fromEntries(notes), 'core.py': 'def hub():\n    return 1\n' });
  const { history, nodes, hidden } = reach(snapshot, 'hub', { hops: 2, minCount: 1 });
  assert.deepEqual([history.files.length, nodes.length - 1 + hidden.nodes], [15, 15]);
});

test('on a small screen no label covers another, or a node', () => {
  const { bodies } = layOut(reach(large.snapshot, 'hub', { hops: 3, minCount: 2 }), { width: 340, height: 420 });
  const size = 26;
  const lettering = { size, isStrong: () => false, linesOf: (body) => body.lines, widthOf: (text) => text.length * 14 };
  const labels = placeLabels(bodies, lettering);
  const areas = bodies.map(({ x, y, radius }) => ({ x, top: y - radius, width: 2 * radius, height: 2 * radius }));
  const meet = (a, b) =>
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 &&
    Math.max(a.top, b.top) < Math.min(a.top + a.height, b.top + b.height);
  assert.ok(labels.length > 10, `${labels.length} labels`);
  assert.ok(labels.every((label) => ![...labels, ...areas].some((other) => other !== label && meet(label, other))));
});

test('a hub is drawn with its users gathered into folders, and none of them lost', () => {
  const view = reach(large.snapshot, 'hub', { hops: 3, minCount: 2 });
  assertDrawable(view);
  const files = view.nodes.reduce((sum, { kind, size }) => sum + { package: size, file: 1, symbol: 0 }[kind], 0);
  assert.deepEqual([files, view.hidden.nodes], [USERS, 0]);
  assert.equal([...view.nodes, ...view.undrawn].filter(({ kind }) => kind === 'file').length, USERS);
});

test('a crowded view is cut, says so, and keeps the symbol asked for', () => {
  const view = explore(large.snapshot.graph, 'wide.py#f199', { tests: true });
  assertDrawable(view);
  assert.equal(view.nodes.length + view.hidden.nodes, 200);
  assert.equal(view.undrawn.length, view.hidden.nodes);
  assert.ok(linksOf(view).includes('wide.py#f198 > wide.py#f199 exact'));
  for (const at of ['', 'apps/', 'apps/app3', 'core.py'])
    assertDrawable(explore(large.snapshot.graph, at, { tests: true }));
});

test('an unknown place is refused with near matches', () => {
  assert.throws(
    () => explore(graph, 'shop/price.py', { tests: true }),
    (error) => error.suggestions[0] === 'shop/prices.py',
  );
});

test('completion puts whole names before parts, and production code before tests', async () => {
  const values = async (text) => (await complete(shop, text, 3)).map(({ value }) => value);
  assert.deepEqual(await values('CART'), ['shop/cart.py#Cart', 'shop/cart.py', 'shop/cart.py#Cart.total']);
  assert.deepEqual(
    [await values('mai'), await values('shop\\pri'), await values('(.*')],
    [['main'], ['shop/prices.py'], []],
  );
});

test('the example commit can be answered, and a repository with no source has no examples', async () => {
  const { request } = examplesOf(shop).find(({ topic }) => topic === 'A recent commit');
  assert.equal((await answerImpact(shop, request)).answer.changed[0].path, 'shop/ledger.py');
  assert.deepEqual(examplesOf(await indexed({ 'README.md': 'Empty.\n' })), []);
});

test('the map joins a repository to the package that it installs', async () => {
  const library = {
    'pyproject.toml': '[project]\nname = "tariff"\n',
    'tariff/__init__.py': 'def rate():\n    return 1\n',
  };
  const user = {
    'pyproject.toml': '[project]\nname = "till"\ndependencies = ["tariff"]\n',
    'till.py': 'import tariff\n',
  };
  const [till, tariff] = [await indexed(scratchRepo(user, 'till')), await indexed(scratchRepo(library, 'tariff'))];
  assert.partialDeepStrictEqual((await serviceMap(tariff.snapshot, [till.snapshot])).links, [
    { from: `/${till.snapshot.manifest.name}`, to: './', contracts: [{ user: 'till.py#<module>' }] },
  ]);
});

test('services stand after their users, and apart from each other, also when requests go in a circle', () => {
  const nodes = ['db', 'api', 'site', 'jobs', 'idle'].map((id) => ({ id, label: id, kind: 'package', size: 3 }));
  const links = ['site api', 'api db', 'site db', 'api jobs', 'jobs api']
    .map((ends) => ends.split(' '))
    .map(([from, to]) => ({ from, to, kind: 'uses', contracts: [] }));
  for (const [room, axis] of [
    [{ width: 900, height: 600 }, 'x'],
    [{ width: 350, height: 450 }, 'y'],
  ]) {
    const { bodies } = layOut({ nodes, links }, room);
    const [db, api, site] = bodies.map((body) => body[axis]);
    assert.ok(site < api && api < db, axis);
    for (const a of bodies) for (const b of bodies) assert.ok(a === b || Math.hypot(a.x - b.x, a.y - b.y) > 30);
  }
});
