import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerBothWays, breaksOf, changedOf, testsOf } from './both-sides.js';

const PYTHON = {
  'shop/__init__.py': '',
  'shop/tax.py': `RATE = 2


def levy(amount):
    """The tax on an amount."""
    total = amount * RATE
    return round(total, 2)


def double(amount):
    return levy(amount) + levy(amount)


class Till:
    def __init__(self, drawer):
        self.drawer = drawer

    def ring_up(self, amount):
        return self.drawer + amount
`,
  'shop/cart.py': `from shop.tax import levy, Till


def total(amount):
    return levy(
        amount,
    )


def pay(amount):
    till = Till(0)
    return till.ring_up(amount)
`,
  'shop/report.py': 'from shop import tax\n\n\ndef line(amount):\n    return tax.levy(amount=amount)\n',
  'tests/test_cart.py': 'from shop.cart import total\n\n\ndef test_total():\n    assert total(1) == 2\n',
  'tests/test_pay.py': 'from shop.cart import pay\n\n\ndef test_pay():\n    assert pay(1) == 1\n',
  'tests/test_other.py': 'def test_other():\n    assert True\n',
};
const LEVY = PYTHON['shop/tax.py'].match(/def levy[^]*?\n\n\n/)[0];
const LEVY_USERS = ['shop/cart.py#total', 'shop/report.py#line', 'shop/tax.py#double'];
const misfits = (ids) => ids.map((id) => `!${id}`).sort();

const SCRIPT = {
  'src/slug.ts': `export function slug(text: string): string {
  return text.trim().toLowerCase();
}

export function shout(text: string): string {
  return text.toUpperCase() + '!';
}
`,
  'src/index.ts': "export { slug, shout } from './slug';\n",
  'src/post.ts': "import { slug } from './index';\n\nexport function url(title: string) {\n  return slug(title);\n}\n",
  'src/tag.ts':
    "import { slug as tidy } from './slug';\n\nexport function tag(name: string) {\n  return tidy(name);\n}\n",
  'src/post.test.ts': "import { url } from './post';\n\nit('links', () => {\n  url('a');\n});\n",
};
const SLUG = SCRIPT['src/slug.ts'].match(/export function slug[^]*?\n\n/)[0];
const SLUG_USERS = [
  'src/index.ts#<module>',
  'src/post.ts#<module>',
  'src/post.ts#url',
  'src/tag.ts#<module>',
  'src/tag.ts#tag',
];

const SHAPES = {
  'src/shape.ts': `export interface Shape {
  area(): number;
  label?(): string;
}

export abstract class Solid {
  abstract weight(): number;

  colour() {
    return 'grey';
  }
}

export const measure = (shape: Shape) => shape.area();
`,
  'src/cube.ts': `import { type Shape, Solid } from './shape';

export class Cube extends Solid implements Shape {
  area() { return 6; }
  weight() { return 1; }
  colour() { return 'red'; }
}
`,
  'src/use.ts': `import { Cube } from './cube';

export const paint = () => new Cube().area();
export const show = () => new Cube().colour();
`,
};

const NATIVE = {
  'a.h': 'int f(int a);\n',
  'a.cc': '#include "a.h"\nint f(int a) { return a; }\n',
  'b.cc': '#include "a.h"\nint g() { return f(1); }\n',
};
const GO = {
  'go.mod': 'module pond\n',
  'duck.go': `package pond

type Talker interface{ Talk() string }

type Duck struct{}

func (d Duck) Talk() string { return "quack" }
`,
  'use.go': `package pond

func Hear(t Talker) string { return t.Talk() }

func Feed() string { return Duck{}.Talk() }
`,
};

const cases = {
  'a function that moves between headers breaks only the files that lack the new one': {
    files: {
      'old.hpp': 'inline int half(int n) { return n / 2; }\ninline int zero() { return 0; }\n',
      'new.hpp': 'inline int ten() { return 10; }\n',
      'wide.cpp': '#include "old.hpp"\n#include "new.hpp"\nint five() { return half(ten()); }\n',
      'narrow.cpp': '#include "old.hpp"\nint one() { return half(2); }\n',
    },
    changes: {
      'old.hpp': 'inline int zero() { return 0; }\n',
      'new.hpp': 'inline int ten() { return 10; }\ninline int half(int n) { return n / 2; }\n',
    },
    breaks: ['!narrow.cpp#one'],
  },
  'a deleted data file breaks the module that still loads it': {
    files: {
      'a/zones.json': '{}\n',
      'a/map.js': "module.exports = require('./zones.json');\n",
      'b/zones.json': '[]\n',
      'b/map.js': "module.exports = require('./zones.json');\n",
    },
    changes: { 'a/zones.json': null },
    breaks: ['!a/map.js#<module>'],
  },
  'a function that is replaced by a library or by the language breaks nothing': {
    files: {
      ...GO,
      'min.go': 'package pond\n\nfunc min(a, b int) int { return a }\n',
      'low.go': 'package pond\n\nfunc Low() int { return min(1, 2) }\n',
      'text.py': 'def slug(s):\n    return s\n',
      'page.py': 'from text import slug\n\nslug("a")\n',
    },
    changes: { 'min.go': null, 'text.py': 'from slugify import slug\n' },
    breaks: [],
  },
  'a class that is deleted breaks its importers, and a file that moves its own imports': {
    files: {
      ...SCRIPT,
      'shop/Tax.java': 'package shop;\npublic class Tax {}\n',
      'app/App.java': 'package app;\nimport shop.Tax;\nclass App { Tax tax; }\n',
    },
    changes: { 'shop/Tax.java': null, 'src/tag.ts': null, 'src/deep/tag.ts': SCRIPT['src/tag.ts'] },
    sameNames: false,
    breaks: misfits(['app/App.java#<module>', 'app/App.java#App', 'src/tag.ts#<module>', 'src/tag.ts#tag']),
  },
  'a star that takes the place of re-exported names breaks nothing': {
    files: { ...PYTHON, 'shop/__init__.py': 'from .tax import levy\n', 'bill.py': 'import shop\n\nshop.levy(1)\n' },
    changes: { 'shop/__init__.py': 'from .tax import *\n' },
    breaks: [],
  },
  "a removed method that called an outside base's leaves its calls to that one": {
    files: {
      'a.py':
        'from orm import Model\n\n\nclass Note(Model):\n    def size(self):\n        return 1\n\n    def save(self):\n        super().save()\n',
      'b.py': 'from a import Note\n\n\ndef keep():\n    Note().save()\n',
    },
    changes: { 'a.py': ['\n    def save(self):\n        super().save()\n', ''] },
    breaks: ['b.py#keep'],
  },
  'a lost overload lists the calls that may have meant it': {
    files: {
      'Log.java': 'class Log {\n  void put(int n) {}\n  void put(String s) {}\n  void put(int a, int b) {}\n}\n',
      'App.java': 'class App {\n  void one(Log log) { log.put("a"); }\n  void two(Log log) { log.put(1, 2); }\n}\n',
    },
    changes: { 'Log.java': ['  void put(String s) {}\n', ''] },
    breaks: ['App.java#App.one'],
  },
  "an interface's new method breaks the classes that lack it": {
    files: SHAPES,
    changes: { 'src/shape.ts': ['  area(): number;\n', '  area(): number;\n  edges(): number;\n'] },
    breaks: ['!src/cube.ts#Cube'],
  },
  "an interface's new method breaks no class that gains it too, nor any if it is optional": {
    files: SHAPES,
    changes: {
      'src/shape.ts': ['  area(): number;\n', '  area(): number;\n  edges(): number;\n  faces?(): number;\n'],
      'src/cube.ts': ['  weight()', '  edges() { return 12; }\n  weight()'],
    },
    breaks: [],
  },
  'a parameter added to a prototype and its definition breaks each call once': {
    files: NATIVE,
    changes: { 'a.h': ['int a', 'int a, int k'], 'a.cc': ['int a', 'int a, int k'] },
    breaks: ['!b.cc#g'],
  },
  "a prototype's default speaks for its definition": {
    files: NATIVE,
    changes: { 'a.h': ['int a', 'int a, int k = 1'], 'a.cc': ['int a', 'int a, int k'] },
    breaks: [],
  },
  'a Go type that loses a method may no longer meet an interface': {
    files: GO,
    changes: { 'duck.go': ['func (d Duck) Talk() string { return "quack" }\n', ''] },
    breaks: ['!use.go#Feed', 'duck.go#Duck'],
  },
  'a method that an interface asks for breaks its class, and the calls on that class alone': {
    files: SHAPES,
    changes: { 'src/cube.ts': ['  area() { return 6; }\n', ''] },
    breaks: misfits(['src/cube.ts#Cube', 'src/use.ts#paint']),
  },
  'a method that is abstract in the base breaks its class': {
    files: SHAPES,
    changes: { 'src/cube.ts': ['  weight() { return 1; }\n', ''] },
    breaks: ['!src/cube.ts#Cube'],
  },
  "a removed override leaves its calls to the base's method": {
    files: SHAPES,
    changes: { 'src/cube.ts': ["  colour() { return 'red'; }\n", ''] },
    breaks: ['src/use.ts#show'],
  },
  'a method that requires more than its interface gives no longer fits it': {
    files: SHAPES,
    changes: { 'src/cube.ts': ['weight()', 'weight(planet: string)'] },
    breaks: ['!src/cube.ts#Cube.weight'],
  },
  "a rename lists the file's own export list": {
    files: { 'src/a.ts': 'function ping() {\n  return 1;\n}\n\nexport {\n  // Kept.\n  ping,\n};\n' },
    changes: { 'src/a.ts': ['function ping', 'function pong'] },
    breaks: ['!src/a.ts#<module>'],
  },
  'a removal lists __all__': {
    files: { 'a.py': '__all__ = ["ping", "stay"]\n\nping = 1\nstay = 2\n' },
    changes: { 'a.py': ['ping = 1\n', ''] },
    breaks: ['!a.py#<module>'],
  },
  "a use that turns to another module's namesake is mended": {
    files: { 'a.py': 'import ssl\n\n\nclass SSLContext:\n    pass\n\n\ndef make():\n    return SSLContext()\n' },
    changes: { 'a.py': 'import ssl\n\n\ndef make():\n    return ssl.SSLContext()\n' },
    breaks: [],
  },
  'a body change lists the direct uses': {
    changes: { 'shop/tax.py': ['round(total, 2)', 'round(total, 3)'] },
    changed: ['body shop/tax.py#levy'],
    breaks: LEVY_USERS,
    tests: ['tests/test_cart.py'],
  },
  'comments, docstrings and layout break nothing and select no test': {
    changes: {
      'shop/tax.py': ['amount."""\n    total = amount * RATE', 'sum."""\n    # Why.\n    total  =  amount*RATE'],
    },
    changed: ['comment shop/tax.py#levy'],
    breaks: [],
    tests: [],
  },
  'a removal lists its uses and its imports, and selects all that imports them': {
    changes: { 'shop/tax.py': [LEVY, ''] },
    changed: ['removed shop/tax.py#levy'],
    breaks: misfits([...LEVY_USERS, 'shop/cart.py#<module>']),
    tests: ['tests/test_cart.py', 'tests/test_pay.py'],
  },
  'a rename leaves out what the change mends': {
    changes: { 'shop/tax.py': ['levy', 'duty'], 'shop/cart.py': ['levy', 'duty'] },
    changed: [
      'body shop/cart.py#<module>',
      'body shop/cart.py#total',
      'body shop/tax.py#double',
      'renamed shop/tax.py#levy shop/tax.py#duty',
    ],
    breaks: ['!shop/report.py#line', 'tests/test_cart.py#test_total'],
  },
  'a new required parameter lists the calls that lack it, even where the mend is on a later line': {
    changes: {
      'shop/tax.py': ['def levy(amount)', 'def levy(amount, region)'],
      'shop/cart.py': ['        amount,\n', '        amount,\n        "north",\n'],
    },
    breaks: ['!shop/report.py#line', '!shop/tax.py#double', 'tests/test_cart.py#test_total'],
  },
  'a new optional parameter breaks nothing': {
    changes: { 'shop/tax.py': ['def levy(amount)', 'def levy(amount, region=None)'] },
    changed: ['signature shop/tax.py#levy'],
    breaks: [],
    tests: ['tests/test_cart.py'],
  },
  'a renamed parameter breaks the calls that name it': {
    changes: { 'shop/tax.py': ['def levy(amount)', 'def levy(net)'] },
    breaks: ['!shop/report.py#line'],
  },
  'a constructor is checked at each construction': {
    changes: { 'shop/tax.py': ['(self, drawer)', '(self, drawer, key)'] },
    breaks: ['!shop/cart.py#pay'],
  },
  'a renamed method is found through its receiver': {
    changes: { 'shop/tax.py': ['ring_up', 'ring'] },
    changed: ['renamed shop/tax.py#Till.ring_up shop/tax.py#Till.ring'],
    breaks: ['!shop/cart.py#pay'],
    tests: ['tests/test_pay.py'],
  },
  'a function that moves and is imported back breaks nothing': {
    changes: { 'shop/tax.py': [LEVY, 'from shop.duty import levy\n\n\n'], 'shop/duty.py': `RATE = 2\n\n\n${LEVY}` },
    breaks: [],
  },
  'a deleted file breaks its importers': {
    changes: { 'shop/cart.py': null },
    breaks: misfits([
      'tests/test_cart.py#<module>',
      'tests/test_cart.py#test_total',
      'tests/test_pay.py#<module>',
      'tests/test_pay.py#test_pay',
    ]),
    tests: ['tests/test_cart.py', 'tests/test_pay.py'],
  },
  'a syntax error is not taken for a removal': {
    changes: { 'shop/report.py': ['def line(amount):', 'def line(amount'] },
    breaks: [],
  },
  'a removal is followed through a barrel and an alias': {
    files: SCRIPT,
    changes: { 'src/slug.ts': [SLUG, ''] },
    changed: ['removed src/slug.ts#slug'],
    breaks: misfits(SLUG_USERS),
    tests: ['src/post.test.ts'],
  },
  'a barrel that keeps the old name shields its importers': {
    files: SCRIPT,
    changes: { 'src/slug.ts': ['function slug', 'function toSlug'], 'src/index.ts': ['{ slug,', '{ toSlug as slug,'] },
    breaks: misfits(['src/tag.ts#<module>', 'src/tag.ts#tag']),
  },
  'a name dropped from a barrel breaks only those that took it there': {
    files: SCRIPT,
    changes: { 'src/index.ts': ['slug, ', ''] },
    breaks: misfits(['src/post.ts#<module>', 'src/post.ts#url']),
  },
  'a name that is no longer exported breaks other files': {
    files: SCRIPT,
    changes: { 'src/slug.ts': ['export function slug', 'function slug'] },
    breaks: misfits(SLUG_USERS),
  },
  'a renamed file breaks the imports that still name it': {
    files: SCRIPT,
    changes: { 'src/slug.ts': null, 'src/text.ts': SCRIPT['src/slug.ts'], 'src/index.ts': ['./slug', './text'] },
    changed: ['body src/index.ts#<module>', 'renamed src/slug.ts#<module> src/text.ts#<module>'],
    breaks: misfits(['src/tag.ts#<module>', 'src/tag.ts#tag']),
    tests: ['src/post.test.ts'],
  },
  'a file that becomes the index of its folder breaks nothing': {
    files: SCRIPT,
    changes: { 'src/slug.ts': null, 'src/slug/index.ts': SCRIPT['src/slug.ts'] },
    breaks: [],
  },
  'a new result type can break every use': {
    files: SCRIPT,
    changes: { 'src/slug.ts': ['slug(text: string): string', 'slug(text: string): unknown'] },
    changed: ['signature src/slug.ts#slug'],
    breaks: ['src/post.ts#url', 'src/tag.ts#tag'],
  },
};

describe('with the index before or after the change', () => {
  for (const [title, { files = PYTHON, changes, changed, breaks, tests, sameNames }] of Object.entries(cases)) {
    it(title, async () => {
      const { before, after } = await answerBothWays(files, changes, [], sameNames);
      if (changed) assert.deepEqual(changedOf(before), changed);
      assert.deepEqual(breaksOf(before), breaks);
      for (const answer of tests ? [before, after] : []) assert.deepEqual(testsOf(answer), tests);
    });
  }

  it('says what a call lacks, at its line in the indexed text', async () => {
    const changes = {
      'src/tag.ts': ['\n\nexport', '\n\n// Tags.\nexport'],
      'src/slug.ts': ['slug(text: string', 'slug(text: string, max: number'],
    };
    const { before, after } = await answerBothWays(SCRIPT, changes, ['-U0']);
    const inTag = ({ breaks }) => breaks.find(({ file }) => file === 'src/tag.ts');
    assert.equal(inTag(before).why, 'calls slug but does not pass the required max');
    assert.deepEqual([inTag(before).line, inTag(after).line, before.risk.level], [4, 5, 'high']);
  });
});
