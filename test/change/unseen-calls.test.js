import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { testsOf } from './both-sides.js';

const test = (imports, body) => `${imports}\n\n\ndef test_it():\n    ${body}\n`;
const method = (name) => `    def ${name}(self):\n        return 1\n\n`;
const repository = await indexed({
  'mill/__init__.py': '',
  'mill/tree.py': `class Walker:\n${['visit_Oak', 'visit_Elm', 'visit_Ash', 'unwanted'].map(method).join('')}`,
  'mill/codec.py': `class Codec:\n${method('dumps')}${method('_hook')}    @property\n${method('label')}`,
  'mill/desk.py': `import argparse


class Desk(argparse.ArgumentParser):
    def error(self, message):
        return 1

    def add(self, job):
        self.job = job


def saw():
    return 1


def idle():
    return 0


def main():
    return shutter()


def shutter():
    return 1


DESK = Desk()
DESK.add(saw)

if __name__ == "__main__":
    main()
`,
  'mill/blades.py': `class Blade:
    def cut(self):
        return 0


class Band(Blade):
    def cut(self):
        return Tooth().bite()


class Edge:
    def bite(self):
        return 0


class Tooth(Edge):
    def bite(self):
        return 1


def band():
    return Band()


def work(blade: Blade, edge: Edge):
    return blade.cut() + edge.bite()
`,
  'mill/layers.py': 'class Layer:\n    def __call__(self):\n        return 1\n\n\ndef helper():\n    return 0\n',
  'mill/stack.py': 'from mill.layers import helper\n\n\ndef build():\n    return helper()\n',
  'mill/late.py': 'def soon():\n    return 0\n\n\ndef later():\n    from mill import heavy\n',
  'mill/heavy.py': 'def warm():\n    return 1\n\n\nwarm()\n',
  'mill/verbs.py': 'def update():\n    return 1\n\n\ndef merge(into):\n    into.update()\n',
  'site_/__init__.py': '',
  'site_/views.py': 'def home():\n    return 1\n',
  'site_/urls.py': 'from django.urls import path\nfrom site_.views import home\n\nurlpatterns = [path("", home)]\n',
  'site_/test_site.py': 'def test_it(client):\n    client.get("/")\n',
  'examples/demo/__init__.py': '',
  'examples/demo/app.py': 'from web import route\n\n\n@route("/")\ndef index():\n    return 1\n',
  'tests/test_tree.py': test('from mill.tree import Walker', 'Walker()'),
  'tests/test_codec.py': test('from mill.codec import Codec', 'Codec()'),
  'tests/test_desk.py': test('from mill.desk import DESK', 'DESK.parse_args()'),
  'tests/test_idle.py': test('from mill.desk import idle', 'idle()'),
  'tests/test_band.py': test('from mill.blades import band, Edge, work', 'work(band(), Edge())'),
  'tests/test_blade.py': test('from mill.blades import Blade, Edge, work', 'work(Blade(), Edge())'),
  'tests/test_stack.py': test('from mill.stack import build', 'build()'),
  'tests/test_soon.py': test('from mill.late import soon', 'soon()'),
  'tests/test_later.py': test('from mill.late import later', 'later()'),
  'tests/test_merge.py': test('from mill.verbs import merge', 'merge({})'),
});

const script = (imports, body) => `${imports}\n\nit('works', () => {\n  ${body};\n});\n`;
const scripts = await indexed({
  'src/fault.ts':
    'export class Fault {\n  toReply() {\n    return 1;\n  }\n}\n\nexport const fail = () => new Fault();\n',
  'src/answer.ts':
    'interface Replies {\n  toReply(): number;\n}\n\nexport const answer = (fault: Replies) => fault.toReply();\n',
  'src/fault.test.ts': script("import { answer } from './answer';\nimport { fail } from './fault';", 'answer(fail())'),
  'src/answer.test.ts': script("import { answer } from './answer';", 'answer({} as never)'),
  'src/seek.ts': 'export function seek() {\n  return 1;\n}\n',
  'src/map.ts': `import { seek } from './seek';

export interface Finder {
  find(): number;
}

export class Atlas implements Finder {
  find = seek;
}

export const route = (finder: Finder) => finder.find();
`,
  'src/map.test.ts': script("import { Atlas, route } from './map';", 'route(new Atlas())'),
  'src/tags.ts': 'export function bold() {\n  return 1;\n}\n',
  'src/draw.ts': "import * as tags from './tags';\n\nexport const draw = (name: string) => (tags as never)[name];\n",
  'src/draw.test.ts': script("import { draw } from './draw';", "draw('bold')"),
});

const selects = (cases, from = repository) => {
  for (const [title, [symbol, ...tests]] of Object.entries(cases)) {
    it(title, async () => {
      const { answer } = await answerImpact(from, { symbols: [symbol] });
      // What no test reaches still selects some as a precaution.
      const seen = tests.length === 0 ? answer.tests.filter(({ evidence }) => evidence !== 'fallback') : answer.tests;
      assert.deepEqual([testsOf({ tests: seen }), answer.untested.length], [tests, tests.length === 0 ? 1 : 0]);
    });
  }
};

describe('code that runs with no call in the text', () => {
  selects({
    'is one of a family of unused methods': ['Walker.visit_Oak', 'tests/test_tree.py'],
    'has the name of a protocol': ['Codec.dumps', 'tests/test_codec.py'],
    'is private and unused': ['Codec._hook', 'tests/test_codec.py'],
    'is an unused property': ['Codec.label', 'tests/test_codec.py'],
    'is in a class that production loads and never makes': ['Layer.__call__', 'tests/test_stack.py'],
    'is in a table that no test imports, for the tests that request it': ['home', 'site_/test_site.py'],
    'is not a public method that is merely unused': ['Walker.unwanted'],
    'is not a route of an example': ['examples/demo/app.py#index'],
  });
});

describe('a path carries no change', () => {
  selects({
    'from an object made at import to tests that leave it alone': ['Desk.error', 'tests/test_desk.py'],
    'from a registered function to tests that leave the registry alone': ['saw', 'tests/test_desk.py'],
    "from a script's main to the files that import it": ['shutter'],
    'from an import inside a function to tests that never call it': ['warm', 'tests/test_later.py'],
    'through dispatch to a class that only another override makes': ['Tooth.bite', 'tests/test_band.py'],
    "from a function to the calls of a builtin's member of that name": ['mill/verbs.py#update'],
  });
});

describe('a script runs with no call that names it', () => {
  selects(
    {
      'through an interface that its class meets by shape': ['Fault.toReply', 'src/fault.test.ts'],
      'as the value of a field that is called through its interface': ['seek', 'src/map.test.ts'],
      'as a computed member of its module': ['bold', 'src/draw.test.ts'],
    },
    scripts,
  );
});

it('selects, last, the tests that start a program, but not those that only start git', async () => {
  const launching = await indexed({
    'tool.py': 'def count():\n    return 1\n',
    'README.md': 'A tool.\n',
    'tests/conftest.py':
      'import subprocess\nimport pytest\n\n\n@pytest.fixture\ndef output():\n    return subprocess.run(["tool"])\n',
    'tests/test_all.py': 'def test_it(output):\n    assert output\n',
    'tests/test_git.py': test('import subprocess', 'subprocess.run(["git", "init"])'),
    'tests/test_unit.py': test('from tool import count', 'count()'),
  });
  const { answer } = await answerImpact(launching, { symbols: ['count'] });
  assert.deepEqual(
    answer.tests.map(({ reasons }) => reasons[0]),
    ['test_it → count', 'test_it → output, which starts a program that may run the change'],
  );
  assert.deepEqual((await answerImpact(launching, { files: ['README.md'] })).answer.tests, []);
});
