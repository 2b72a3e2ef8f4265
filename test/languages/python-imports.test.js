import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

const FIRE = 'def fire(): ...';
const usersIn = (...paths) => paths.map((path) => `${path}#<module>`);

testUses(
  'every form of import leads to the same function',
  {
    'shop/__init__.py': '',
    'shop/hot/__init__.py': '',
    'shop/hot/kiln.py': FIRE,
    'shop/hot/near.py': 'from . import kiln\nkiln.fire()',
    'shop/up.py': 'from .hot.kiln import fire as light\nlight()',
    'shop/cold/far.py': 'from ..hot import kiln as k\nk.fire()',
    'dotted.py': 'import shop.hot.kiln\nshop.hot.kiln.fire()',
    'renamed.py': 'import shop.hot.kiln as k\nk.fire()',
    'star.py': 'from shop.hot.kiln import *\nfire()',
    'dynamic.py': 'import importlib\nimportlib.import_module("shop.hot.kiln").fire()',
    'guarded.py': 'try:\n    from shop.hot.kiln import fire\nexcept ImportError:\n    fire = None\nfire()',
    'unimported.py': 'fire()',
  },
  {
    'shop/hot/kiln.py#fire': usersIn(
      'shop/hot/near.py',
      'shop/up.py',
      'shop/cold/far.py',
      'dotted.py',
      'renamed.py',
      'star.py',
      'dynamic.py',
      'guarded.py',
    ),
    '?fire': usersIn('unimported.py'),
  },
);

testUses(
  'a chain of re-exports is followed, and a cycle of them ends',
  {
    'shop/__init__.py': 'from .middle import *\nfrom .loop import *',
    'shop/middle.py': 'from .kiln import fire as light',
    'shop/loop.py': 'from shop import *\nfrom shop import gone',
    'shop/kiln.py': FIRE,
    'main.py': 'import shop\nshop.light()\nshop.gone()',
  },
  { 'shop/kiln.py#fire': usersIn('main.py'), '?gone': usersIn('main.py') },
);

testUses(
  'of two star imports the later wins, unless its `__all__` leaves the name out',
  {
    'first.py': `${FIRE}\ndef cool(): ...`,
    'second.py': `__all__ = ["fire"]\n${FIRE}\ndef cool(): ...`,
    'main.py': 'from first import *\nfrom second import *\nfire()\ncool()',
  },
  {
    'first.py#fire': [],
    'second.py#fire': usersIn('main.py'),
    'first.py#cool': usersIn('main.py'),
    'second.py#cool': [],
  },
);

testUses(
  'packages are found under src, in configured folders, as namespaces, and in other projects',
  {
    'pyproject.toml': '[tool.pytest.ini_options]\npythonpath = ["tools/python"]',
    'src/shop/__init__.py': FIRE,
    'src/acme/clay/mix.py': FIRE,
    'tools/python/scale.py': FIRE,
    'packages/glaze/src/glaze/__init__.py': FIRE,
    'tests/test_all.py':
      'import shop, scale, glaze\nfrom acme.clay import mix\nshop.fire(), scale.fire(), glaze.fire(), mix.fire()',
  },
  {
    'src/shop/__init__.py#fire': usersIn('tests/test_all.py'),
    'src/acme/clay/mix.py#fire': usersIn('tests/test_all.py'),
    'tools/python/scale.py#fire': usersIn('tests/test_all.py'),
    'packages/glaze/src/glaze/__init__.py#fire': usersIn('tests/test_all.py'),
  },
);

testUses(
  'a module inside a package does not hide the standard library',
  {
    'shop/__init__.py': '',
    'shop/json.py': 'def dumps(): ...',
    'shop/save.py': 'import json\njson.dumps()',
  },
  { 'shop/json.py#dumps': [], '?dumps': [] },
);

testUses(
  'an import inside a function binds its name there alone',
  {
    'kiln.py': FIRE,
    'main.py': 'def inside():\n    from kiln import fire\n    fire()\ndef outside(): fire()',
  },
  { 'kiln.py#fire': ['main.py#inside'], '?fire': ['main.py#outside'] },
);

test('an import says whether it runs when its file loads, and names what is missing', async () => {
  const { graphs } = await resolved({
    'kiln.py': FIRE,
    'main.py': `
      from kiln import gone
      if TYPE_CHECKING:
          import kiln
      def later():
          from kiln import fire`,
  });
  assert.deepEqual(graphs.get('main.py').imports, [
    { path: 'kiln.py', line: 1, names: [{ name: 'gone', line: 1 }] },
    { path: 'kiln.py', line: 3, typeOnly: true, names: [] },
    { path: 'kiln.py', line: 5, deferred: true, names: [{ name: 'fire', line: 5, to: 'kiln.py#fire' }] },
  ]);
});

test('only a base whose hooks are unknown leaves a class open to outside calls', async () => {
  const { graphs } = await resolved({
    'a.py': `
      import enum, threading, typing
      class Colour(enum.Enum): ...
      class Cracked(ValueError): ...
      class Worker(threading.Thread): ...
      class Shelf(typing.MutableMapping[str, str]):
          def keys(self): ...
          def dust(self): ...`,
  });
  const named = (property) =>
    graphs
      .get('a.py')
      .symbols.filter((symbol) => symbol[property])
      .map(({ name }) => name);
  assert.deepEqual(named('extendsOutside'), ['Worker']);
  assert.deepEqual(named('implicit'), ['Shelf.keys']);
});
