import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { answerBothWays, codesOf, testsOf } from './both-sides.js';

const test = (imports, body, parameters = '') => `${imports}\n\n\ndef test_it(${parameters}):\n    ${body}\n`;
const NAMES = ['stocked', 'swept', 'laid', 'sized', 'loaded', 'tabled', 'routed', 'rung', 'parsed', 'unused', 'shared'];
const FILES = {
  'pyproject.toml': '[project]\nname = "inn"\n',
  'README.md': 'An inn.\n',
  'inn/__init__.py': '',
  'inn/core.py': NAMES.map((name) => `def ${name}():\n    return 1\n`).join('\n\n'),
  'inn/room.py': 'from inn.core import sized\n\n\nclass Room:\n    def __len__(self):\n        return sized()\n',
  'inn/boot.py': 'from inn.core import loaded\n\nloaded()\n\n\ndef ready():\n    return True\n',
  'inn/table.py':
    'from inn.core import tabled\n\nJOBS = {"a": tabled}\n\n\ndef run(name):\n    return JOBS[name]()\n\n\ndef idle():\n    return 0\n',
  'inn/web.py':
    'from flask import Flask\nfrom inn.core import routed\n\napp = Flask("inn")\n\n\n@app.route("/")\ndef home():\n    return routed()\n',
  'inn/page.py':
    'from html.parser import HTMLParser\nfrom inn.core import parsed\n\n\nclass Page(HTMLParser):\n    def handle_data(self, data):\n        parsed()\n',
  'inn/bells.py': `from inn.core import rung


class Bell:
    def sound(self):
        return 0


class Gong(Bell):
    def sound(self):
        return rung()


def gong():
    return Gong()


def call(bell: Bell):
    return bell.sound()
`,
  'inn/menu.py': 'def dishes():\n    return open("inn/menu.json").read()\n',
  'inn/menu.json': '[]\n',
  'inn/motto.txt': 'Rest.\n',
  'inn/dish': 'Soup.\n',
  'examples/run.sh': 'echo\n',
  'inn/HistoryView.swift': 'let a = 1\n',
  'inn/history.json': '[]\n',
  'last.log': 'Done.\n',
  'inn/native.zig': 'pub fn main() void {}\n',
  'tools/package.json': '{}\n',
  'tools/lint.test.js': "it('lints', () => {});\n",
  'tests/conftest.py':
    'import pytest\nfrom inn.core import stocked\n\n\n@pytest.fixture\ndef cellar():\n    return stocked()\n',
  'tests/clean/conftest.py':
    'import pytest\nfrom inn.core import swept\n\n\n@pytest.fixture(autouse=True)\ndef sweep():\n    swept()\n',
  'tests/clean/test_floor.py': test('', 'assert True'),
  'tests/base.py':
    'from inn.core import laid, shared\n\n\nclass Base:\n    def setUp(self):\n        laid()\n\n\nclass Checks:\n    def test_shared(self):\n        shared()\n',
  'tests/test_laid.py':
    'from tests.base import Base\n\n\nclass TestLaid(Base):\n    def test_it(self):\n        pass\n',
  'tests/test_mixed.py': 'from tests.base import Checks\n\n\nclass TestMixed(Checks):\n    pass\n',
  'tests/test_wine.py': `${test('', 'assert cellar', 'cellar')}\n\ndef test_water():\n    assert True\n`,
  'tests/test_room.py': test('from inn.room import Room', 'assert len(Room())'),
  'tests/test_boot.py': test('from inn.boot import ready', 'assert ready()'),
  'tests/test_run.py': test('from inn.table import run', 'assert run("a")'),
  'tests/test_idle.py': test('from inn.table import idle', 'assert idle() == 0'),
  'tests/test_web.py': test('from inn.web import app', 'assert app.test_client().get("/")'),
  'tests/test_page.py': test('from inn.page import Page', 'Page().feed("a")'),
  'tests/test_gong.py': test('from inn.bells import call, gong', 'assert call(gong())'),
  'tests/test_bell.py': test('from inn.bells import call, Bell', 'assert call(Bell()) == 0'),
  'tests/test_menu.py': test('from inn.menu import dishes', 'assert dishes()'),
};
const repository = await indexed(FILES);
const ask = async (request) => (await answerImpact(repository, request)).answer;
const ALL = Object.keys(FILES)
  .filter((path) => /test_|\.test\./.test(path))
  .sort();

describe('the tests of a symbol', () => {
  const ways = {
    'a fixture in conftest': ['stocked', 'tests/test_wine.py'],
    'an autouse fixture, in its folder alone': ['swept', 'tests/clean/test_floor.py'],
    'the set-up of a base class': ['laid', 'tests/test_laid.py'],
    'an inherited test': ['shared', 'tests/test_mixed.py'],
    'an implicit call': ['sized', 'tests/test_room.py'],
    'code that runs at import': ['loaded', 'tests/test_boot.py'],
    'a table of functions, for its readers alone': ['tabled', 'tests/test_run.py'],
    "a framework's decorator": ['routed', 'tests/test_web.py'],
    'a method that an outside base class calls': ['parsed', 'tests/test_page.py'],
    'dispatch, where an object of that class is made': ['rung', 'tests/test_gong.py'],
  };
  for (const [way, [name, path]] of Object.entries(ways)) {
    it(`are found through ${way}`, async () => {
      const answer = await ask({ symbols: [`inn/core.py#${name}`] });
      assert.deepEqual([testsOf(answer), answer.untested, answer.runAll], [[path], [], false]);
    });
  }

  it('come with their names and the chain', async () => {
    const { tests, reached } = await ask({ symbols: ['stocked'] });
    assert.partialDeepStrictEqual(tests, [
      { path: 'tests/test_wine.py', names: ['test_it'], reasons: ['test_it → cellar → stocked'], evidence: 'graph' },
    ]);
    assert.deepEqual(reached, { production: 0, tests: 2, files: 2 });
  });

  it('are only a precaution for a symbol that nothing reaches, which is then untested', async () => {
    const { tests, untested } = await ask({ symbols: ['unused'] });
    assert.deepEqual(
      [[...new Set(tests.map(({ evidence }) => evidence))], untested],
      [['fallback'], ['inn/core.py#unused']],
    );
  });
});

describe('the tests of a file', () => {
  it('put those that call it before those that only import it', async () => {
    const { tests } = await ask({ files: ['inn/core.py'] });
    const paths = tests.map(({ path }) => path);
    assert.ok(paths.indexOf('tests/test_wine.py') < paths.indexOf('tests/test_idle.py'));
  });

  const files = {
    'are all, for the build': ['pyproject.toml', ALL, ['run_all']],
    'are all, for a language with no parser': ['inn/native.zig', ALL, ['unsupported_language']],
    'are all, for data that nothing names': ['inn/motto.txt', ALL, ['unseen_file']],
    "are its package's, for an inner manifest": ['tools/package.json', ['tools/lint.test.js'], []],
    "are its readers', for data that code names": ['inn/menu.json', ['tests/test_menu.py'], []],
    'are all, where its name is only a part of other words': ['inn/dish', ALL, ['unseen_file']],
    "are none, for an example's script": ['examples/run.sh', [], []],
    'are all, for source with a name like a document': ['inn/HistoryView.swift', ALL, ['unsupported_language']],
    'are all, for data with such a name': ['inn/history.json', ALL, ['unseen_file']],
    'are none, for a log': ['last.log', [], []],
    'are none, for a document': ['README.md', [], []],
  };
  for (const [title, [path, tests, codes]] of Object.entries(files)) {
    it(title, async () => {
      const answer = await ask({ files: [path] });
      assert.deepEqual([testsOf(answer), codesOf(answer), answer.runAll], [tests, codes, tests === ALL]);
      assert.equal(answer.risk.level === 'low', codes.length === 0 || codes[0] === 'run_all');
    });
  }
});

describe('the tests of a diff', () => {
  const bothSelect = async (files, changes, expected) => {
    const { before, after } = await answerBothWays(files, changes);
    assert.deepEqual([testsOf(before), testsOf(after)], [expected, expected]);
    return before;
  };

  it('hold a new test file, and not a deleted one', () =>
    bothSelect(FILES, { 'tests/test_new.py': 'def test_new():\n    assert 1 + 1 == 2\n', 'tests/test_room.py': null }, [
      'tests/test_new.py',
    ]));

  it('do not widen for an import that only the changed function uses', () =>
    bothSelect(
      FILES,
      { 'inn/table.py': `import os\n${FILES['inn/table.py'].replace('return 0', 'return os.EX_OK')}` },
      ['tests/test_idle.py'],
    ));

  it('hold the users of a type that gains an operator', () =>
    bothSelect(FILES, { 'inn/room.py': `${FILES['inn/room.py']}\n    def __bool__(self):\n        return False\n` }, [
      'tests/test_room.py',
    ]));

  it("hold every test for a runner's set-up file, and name the anonymous tests that call the change", async () => {
    const files = {
      'src/clock.ts': 'export function freeze() {\n  return 1;\n}\n\nexport function now() {\n  return 2;\n}\n',
      'vitest.setup.ts': "import { freeze } from './src/clock';\n\nbeforeEach(() => freeze());\n",
      'src/a.test.ts':
        "import { now } from './clock';\n\nit('ticks', () => {\n  now();\n});\n\nit('rests', () => {});\n",
      'src/b.test.ts': "it('adds', () => {});\n",
    };
    await bothSelect(files, { 'src/clock.ts': ['1', '3'] }, ['src/a.test.ts', 'src/b.test.ts']);
    const { tests } = await bothSelect(files, { 'src/clock.ts': ['2', '3'] }, ['src/a.test.ts']);
    assert.deepEqual(tests[0].names, ['ticks']);
  });
});
