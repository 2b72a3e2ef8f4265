import assert from 'node:assert/strict';
import { join } from 'node:path';
import { it } from 'node:test';
import { breakable, breakFunction } from '../../src/evals/selection/break-function.ts';
import { failingFiles } from '../../src/evals/selection/failing-files.ts';
import { commandIn } from '../support/cli.js';
import { indexed } from '../support/indexed.js';
import { scratchFolder, scratchRepo } from '../support/scratch.js';

const testOf = (name) =>
  `from unittest import TestCase\nfrom ${name} import ${name}\n\nclass Test(TestCase):\n    def test_it(self):\n        self.assertEqual(${name}(), 1)\n`;
const SHOP = {
  'price.py': 'def price():\n    return 1\n\ndef idle():\n    return 1\n',
  'tax.py': 'def tax():\n    return 1\n',
  'test_price.py': testOf('price'),
  'test_tax.py': testOf('tax'),
};
const IGNORED = { 'aftershock.json': '{ "ignore": ["tax.py"] }' };
const grade = (repo, ...options) =>
  commandIn(repo.folder)(['eval', '--tests', ...options, '--', 'python3', '-m', 'unittest']);

it('reports the failure that a wrong rule hides, and leaves the checkout alone', async () => {
  const repo = scratchRepo({ ...SHOP, ...IGNORED });
  const { stdout, stderr } = await grade(repo, '--json');
  const { trials, ...report } = JSON.parse(stdout);
  assert.partialDeepStrictEqual(report, { breaks: 3, failed: 2, passedWrongly: 1, failingFiles: 2, missedFiles: 1 });
  assert.partialDeepStrictEqual(
    trials.find(({ symbol }) => symbol === 'price.py#price'),
    { selectionFailed: true, failing: ['test_price.py'], selected: [{ path: 'test_price.py' }] },
  );
  assert.match(stderr, /tax.py#tax: 0 selected, MISSED, not selected: test_tax.py/);
  assert.equal(repo.git('status', '--porcelain', '--ignored'), '');
});

it('grades nothing with a suite that fails by itself, at first or later', async () => {
  const red = await grade(scratchRepo({ ...SHOP, 'tax.py': 'def tax():\n    return 2\n' }));
  assert.equal(red.status, 2);
  assert.match(red.stderr, /fails in a copy with nothing broken[^]*2 != 1/);

  const once = `${testOf('tax')}        open(${JSON.stringify(join(scratchFolder(), 'row'))}, "x").close()\n`;
  const littering = await grade(scratchRepo({ ...SHOP, ...IGNORED, 'test_tax.py': once }));
  assert.equal(littering.status, 2);
  assert.match(littering.stderr, /left something behind/);
});

it('puts the failure first in a body, in each way that one is written', async () => {
  const expected = {
    'a.py': ['def f(): return 1\n', /^def f\(\): raise \S+ on purpose"\); return 1/],
    'b.py': ['class A:\n\tdef f(self):\n\t\treturn 1\n', /:\n\t\traise .*\n\t\treturn 1/],
    'c.rb': ['def f\n  1\nend\n', /^def f\n {2}raise .*\n {2}1/],
    'd.ts': ['export function f(a = { é: 1 }) { return a; }\n', /\}\) \{ if .* throw .*; return a/],
    'e.go': ['package e\n\nfunc F() int {\n\treturn 1\n}\n', /int \{ if true \{ panic/],
    'F.java': ['class F {\n  @Tag({1})\n  int f() {\n    return 1;\n  }\n}\n', /int f\(\) \{ if \(true\) throw/],
  };
  const { snapshot } = await indexed(
    Object.fromEntries(Object.entries(expected).map(([path, [text]]) => [path, text])),
  );
  for (const [path, [text, pattern]] of Object.entries(expected)) {
    const [symbol] = breakable(snapshot.graph, (file) => file === path);
    assert.match((await breakFunction(symbol, snapshot.graph.file(path).language, text)).text, pattern);
  }
});

it('reads which test files failed from the lines that runners print', () => {
  const tests = ['api/tests/test_a.py', 'api/tests/test_b.py', 'src/a.test.ts', 'src/test/java/shop/CartTests.java'];
  for (const [output, failing] of [
    ['tests/test_b.py ..\nFAILED tests/test_a.py::test_it - assert 1 == 2', tests[0]],
    ['ERROR: test_it (tests.test_b.Test.test_it)', tests[1]],
    ['PASS src/b.test.ts\nFAIL src/a.test.ts (5.1 s)', tests[2]],
    ['[ERROR]   CartTests.adds:31 » IllegalState', tests[3]],
  ])
    assert.deepEqual(failingFiles(output, tests), [failing]);
});
