import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { answerBothWays, testsOf } from './both-sides.js';
import { pythonTest as test, selects } from './selects.js';

const fn = (name, body = 'return 1') => `def ${name}():\n    ${body}\n\n\n`;

const repository = await indexed({
  'oven/__init__.py': '',
  'oven/heat.py': `from functools import wraps


${fn('glow')}${fn('demo')}${fn('chime')}${fn('bake')}def timed(work):
    @wraps(work)
    def wrapper(*args):
        return glow() and work(*args)

    return wrapper


@timed
${fn('roast')}bake.after = chime

if __name__ == "__main__":
    print(demo())
`,
  'oven/trays.py': `class Tray:
    def fill(self):
        return 0


class Tin(Tray):
    def fill(self):
        return grease()


${fn('grease')}${fn('prepare', 'return grease()')}${fn('begin', 'return prepare()')}def load(tray: Tray):
    return tray.fill()
`,
  'tests/test_roast.py': test('from oven.heat import roast', 'roast()'),
  'tests/test_bake.py': test('from oven.heat import bake', 'bake()'),
  'tests/test_program.py': test('import runpy', 'runpy.run_module("oven.heat", run_name="__main__")'),
  'tests/test_tin.py': test('from oven.trays import Tin, load', 'load(Tin())'),
  'tests/test_tray.py': `${test('from oven.trays import Tray, begin, load', 'load(Tray()) and later()')}\n\n${fn('later', 'return begin()')}`,
});

const script = (imports, body) => `${imports}\n\nit('works', () => {\n  ${body};\n});\n`;
const scripts = await indexed({
  'src/weigh.js': 'export function weigh() {\n  return 1;\n}\n',
  'src/find.js': "export const find = (table, name = 'fakeScale') => table[name]();\n",
  'test/find.test.js': script("import { find } from '../src/find.js';", 'find({})'),
  'test/fake.test.js': script(
    "import { weigh } from '../src/weigh.js';\n\nconst fakeScale = () => weigh();",
    'fakeScale()',
  ),
  'test/bundle.test.js': script("import {\n  all,\n} from '../dist/bundle.js';", 'all()'),
  'test/kept.test.js': script("import {\n  kept,\n} from '../lib/kept.js';", 'kept()'),
  'lib/kept.js': 'export const kept = () => 1;\n',
});

describe('importing a file does not run', () => {
  selects(repository, {
    "a decorator's wrapper": ['oven/heat.py#glow', 'test_program.py', 'test_roast.py'],
    'its main block': ['oven/heat.py#demo', 'test_program.py'],
    'what it puts on a function': ['oven/heat.py#chime', 'test_bake.py'],
  });
});

it('explains a test by a way that it can take, though one through a class that it never makes is shorter', async () => {
  const { answer } = await answerImpact(repository, { symbols: ['grease'] });
  const { reasons } = answer.tests.find(({ path }) => path === 'tests/test_tray.py');
  assert.deepEqual(reasons, ['later → begin → prepare → grease']);
});

describe('a change reaches', () => {
  selects(scripts, {
    "a test of a bundle, and no test whose lookup only names another test's function": [
      'weigh',
      'bundle.test.js',
      'fake.test.js',
    ],
  });
});

it('selects a test file alone for its new function, though the product calls something of that name', async () => {
  const files = {
    'saw.py': 'def cut(log):\n    return log.split_bark()\n',
    'test_cut.py': test('from saw import cut', 'cut(None)'),
    'test_bark.py': test('', 'pass'),
  };
  const { before } = await answerBothWays(files, { 'test_bark.py': `${files['test_bark.py']}\n\n${fn('split_bark')}` });
  assert.deepEqual(testsOf(before), ['test_bark.py']);
});
