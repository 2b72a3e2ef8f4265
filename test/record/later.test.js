// A recording is used long after it was made. Python's own unittest is the quickest real runner for that.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { project } from './recorded.js';

const UNITTEST = ['python3', '-m', 'unittest'];
const spec = (...bodies) =>
  `import unittest\nimport till\n\nclass Till(unittest.TestCase):\n${bodies.map((body, at) => `    def test_${at}(self):\n        ${body}\n`).join('\n')}`;
const till = ({ sell = 'tax() if taxed else 0', refund = '0', more = '' } = {}) =>
  `RATE = 2\n\ndef tax():\n    return RATE\n\ndef sell(taxed):\n    return ${sell}\n\ndef refund():\n    return ${refund}\n${more}`;
const FILES = {
  'till.py': till(),
  'test_taxed.py': spec('till.refund()', 'till.sell(True)'),
  'test_plain.py': spec('till.sell(False)'),
  'test_refund.py': spec('till.refund()'),
  'test_again.py': spec('till.sell(True)'),
};

async function recorded(files) {
  const shop = await project({ ...FILES, ...files });
  await shop.record(UNITTEST);
  return shop;
}

test('a recording follows symbols that move, reaches a constant through its users, and tells its age', async () => {
  const shop = await recorded();
  shop.commit({
    'till.py': `"""The till."""\n\n\n${till().replace('def sell(taxed):', 'def sell(taxed):  # A comment.')}`,
  });
  assert.deepEqual(await shop.needs('till.py#RATE'), ['again', 'taxed']);
  const { recording } = await shop.choose('till.py#tax');
  assert.deepEqual([recording.commitsAgo, recording.changedSince, recording.leftOut], [1, 1, ['test_plain.py']]);
  for (const command of ['tests', 'impact']) {
    const { stdout, stderr } = await shop.run([command, 'till.py#tax']);
    assert.match(stdout + stderr, /a recording of [\d-]{10}, 1 commit ago, which ruled out 1 test file\./);
  }
});

test('a path that is new since the recording is not missed', async () => {
  const shop = await recorded();
  shop.commit({ 'till.py': till({ refund: 'net()', more: '\ndef net():\n    return tax()\n' }) });
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'refund', 'taxed']);
  assert.deepEqual(await shop.needs('till.py#net'), ['refund', 'taxed']);
  shop.commit({ 'till.py': till({ sell: 'tax() if not taxed else 0' }) });
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'plain', 'taxed']);
  shop.commit({ 'till.py': till(), 'test_plain.py': spec('till.sell(1)'), 'test_new.py': spec('till.sell(0)') });
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'new', 'plain', 'taxed']);
  shop.commit({ 'test_refund.py': spec('till.tax()') });
  const chances = new Map((await shop.choose('till.py#tax')).tests.map(({ path, probability }) => [path, probability]));
  assert.ok(chances.get('test_refund.py') > 0.5, 'a test that has come to call the change is likely to fail');
  assert.ok(chances.get('test_plain.py') < 0.2, 'one that only may get there is not');
});

test('a new step far from the change counts only where tests usually go on from there', async () => {
  const chain = (name) =>
    [1, 2, 3]
      .map((at) => `\ndef ${name}${at}(taxed):\n    return ${at < 3 ? `${name}${at + 1}` : 'sell'}(taxed)\n`)
      .join('');
  const more = chain('often') + chain('never');
  const shop = await recorded({
    'till.py': till({ more }),
    'test_taxed.py': spec('till.often1(True)'),
    'test_plain.py': spec('till.never1(False)'),
  });
  shop.commit({ 'till.py': till({ more, refund: 'never1(False)' }) });
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'taxed']);
  shop.commit({ 'till.py': till({ more, refund: 'often1(True)' }), 'test_plain.py': spec('till.never1(True)') });
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'plain', 'refund', 'taxed']);
});

test('tests --record refreshes the tests that it runs, and the others keep their own age', async () => {
  const shop = await recorded();
  shop.commit({ 'till.py': till({ refund: 'tax()', sell: 'tax() if taxed else 1' }) });
  const { status, stderr } = await shop.run(['tests', 'test_plain.py', '--record', '--', ...UNITTEST]);
  assert.equal(status, 0, stderr);
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'refund', 'taxed']);
});

test('a skipped or failed test stays with the graph, and the status is that of the command', async () => {
  const shop = await project({
    ...FILES,
    'test_plain.py': spec('till.refund()', 'self.skipTest("no"); till.sell(True)'),
    'test_refund.py': spec('till.refund()', 'self.fail(); till.tax()'),
  });
  assert.match((await shop.record(UNITTEST, 1)).stderr, /test_plain\.py, test_refund\.py, some tests failed/);
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'plain', 'refund', 'taxed']);
});

test('a recording survives index --clear, and a command that runs no tests leaves it alone', async () => {
  const shop = await recorded();
  assert.equal((await shop.run(['index', '--clear'])).status, 0);
  assert.match((await shop.record(['git', 'status'])).stderr, /No test was recorded/);
  assert.deepEqual(await shop.needs('till.py#tax'), ['again', 'taxed']);
});

test('a hand-written cache that several tests fill counts for those that only draw on it', async () => {
  const more = `
class Seal:
    def __new__(cls):
        return object.__new__(cls)

class Drawer:
    def __init__(self):
        self.seal = Seal()
    def count(self):
        return 0

drawers, rate_cache = {}, {}

def drawer(name):
    if name not in drawers:
        drawers[name] = Drawer()
    return drawers[name]

def at_home():
    return 1

def abroad():
    return 2

def rate(land):
    if land not in rate_cache:
        rate_cache[land] = abroad() if land else at_home()
    return rate_cache[land]
`;
  const shop = await project({
    'till.py': till({ more }),
    'test_a.py': spec('till.drawer(1).count(), till.rate("")'),
    'test_b.py': spec('till.drawer(2).count(), till.rate("fr")', 'till.rate("de")'),
    'test_c.py': spec('till.drawer(1).count()'),
    'test_d.py': spec('till.rate("fr")'),
  });
  await shop.record(UNITTEST);
  assert.deepEqual(await shop.needs('till.py#Seal.__new__'), ['a', 'b', 'c']);
  assert.deepEqual(await shop.needs('till.py#abroad'), ['b', 'd']);
});

test('a test that moves the clock, as freezegun does, keeps its true duration', async () => {
  const travel = `
import sys, time
clocks = (time.time, time.perf_counter)

def travel():
    for names in [vars(module) for module in sys.modules.values() if hasattr(module, "__file__")] + [vars(time)]:
        names.update({name: lambda: 4e9 for name, value in names.items() if any(value is clock for clock in clocks)})
`;
  const shop = await project({ 'till.py': travel, 'test_later.py': spec('till.travel()') });
  await shop.record(UNITTEST);
  const [{ seconds }] = (await shop.choose('till.py#travel')).tests;
  assert.ok(seconds < 86_400, String(seconds));
});
