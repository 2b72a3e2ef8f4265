import { describe } from 'node:test';
import { indexed } from '../support/indexed.js';
import { pythonTest, selects } from './selects.js';

const leaves = (...names) => names.map((name) => `def ${name}():\n    return 1\n\n\n`).join('');
const tests = (module, bodies) =>
  Object.fromEntries(
    Object.entries(bodies).map(([name, body]) => [
      `tests/test_${name}.py`,
      pythonTest(`from post import ${module}`, body),
    ]),
  );
const files = (...names) => names.map((name) => `test_${name}.py`).sort();

const repository = await indexed({
  'post/__init__.py': '',
  'post/parcel.py': `${leaves('pack', 'stamp', 'seal', 'hurry', 'weigh', 'count', 'note', 'insure', 'track')}
def send(to, box=None, *, sealed=False, fast=None, scale=None):
    if box:
        pack()
    elif fast is not None:
        hurry()
    if sealed is not None:
        count()
    if sealed or box:
        seal()
    scale = scale or 1
    if scale:
        weigh()
    if fast is None:
        return None
    return stamp()


def ship(to, box=None, fast=False, tracked=None):
    if tracked:
        track()
    return send(to, box, fast=fast)


def mail(to, box=None):
    return send(to, box=box), send(to)


def supply(function):
    return lambda: function(value=1)


@supply
def cover(value=None):
    if value:
        insure()


class Sorter:
    def run(self):
        return self.sort()

    def sort(self, twice=None):
        return 0


class Left(Sorter):
    def sort(self):
        return super().sort(twice=True)


class Right(Sorter):
    def sort(self, twice=None):
        if twice:
            note()


class Both(Left, Right):
    pass
`,
  ...tests('parcel', {
    bare: 'parcel.send("a")',
    placed: 'parcel.send("a", 1)',
    sealed: 'parcel.send("a", sealed=True)',
    shipped: 'parcel.ship("a")',
    forwarded: 'parcel.ship("a", box=1)',
    spread: 'parcel.send("a", **{"box": 1})',
    handed: 'list(map(parcel.send, "a", "b"))',
    both: 'parcel.Both().run()',
    right: 'parcel.Right().run()',
    covered: 'parcel.cover()',
  }),
  'post/van.py': `import argparse

${leaves('load', 'tow', 'chill', 'paint', 'polish', 'inspect')}
class Vehicle:
    def twin(self):
        return self.__class__(cargo=1)


class Van(Vehicle):
    def __init__(self, cargo=None):
        if cargo is not None:
            load()

    def drive(self, trailer=None):
        if trailer:
            tow()

    @property
    def colour(self):
        return polish()

    @colour.setter
    def colour(self, value):
        paint()


class Truck(Van):
    def __init__(self, cargo=None):
        super().__init__(cargo)


class Fridge(argparse.Namespace):
    def __init__(self, cold=None):
        if cold:
            chill()


def refit(thing, **parts):
    for name, part in parts.items():
        setattr(thing, name, part)


def rebuild(thing):
    return type(thing)(1)


def haul(thing):
    thing.drive(1)


def park(thing):
    thing.drive()
`,
  ...tests('van', {
    empty: 'van.park(van.Truck())\n    van.Van().colour',
    loaded: 'van.haul(van.Van(cargo=1))',
    truck: 'van.Truck(1)',
    twin: 'van.Van().twin()',
    rebuilt: 'van.rebuild(van.Van())',
    fridge: 'van.Fridge()',
    painted: 'van.Van().colour = "red"',
    refitted: 'car = van.Van()\n    van.refit(car, colour="red")\n    car.colour',
  }),
  'post/desk.py': `from collections.abc import Mapping
from functools import wraps
import sys

${leaves('demo', 'by_air')}
class Clerk:
    def serve(self):
        return self.greet()

    def greet(self):
        return 1


class Junior(Clerk):
    pass


class Senior(Clerk):
    def greet(self):
        return 2


class Polite(Clerk):
    def greet(self):
        return super().greet()


def hire(kind: type[Clerk]):
    return kind().serve()


def checked(method):
    @wraps(method)
    def wrapper(self):
        return method(self)

    return wrapper


class Rates(Mapping):
    def add(self, rate):
        return 1

    def values(self):
        return []

    @checked
    def rise(self):
        return 1


ROUTES = {}
ROUTES["air"] = by_air


def route(name):
    return ROUTES[name]()


if sys.platform != "win32" and __name__ == "__main__":
    demo()
`,
  ...tests('desk', {
    junior: 'desk.Junior().serve()',
    senior: 'desk.hire(desk.Senior)',
    clerk: 'desk.hire(desk.Clerk)',
    polite: 'desk.Polite().serve()',
    rates: 'dict(desk.Rates())',
    added: 'desk.Rates().add(1)\n    for name in ["rise"]:\n        getattr(desk.Rates(), name)()',
    routed: 'desk.route("air")\n    desk.demo()',
  }),
});

const scripts = await indexed({
  'package.json': '{}',
  'src/sums.js': `export const total = () => 1;\n`,
  'src/report.js': `import { total } from './sums.js';\n\nconst rowsOf = () => total();\nexport const report = () => rowsOf();\n`,
  'src/table.js': `import './report.js';\n\nexport const read = (table, key) => table.rowsOf() + table[key || 'styleRules'];\n`,
  'src/rules.js': `export const rules = () => 1;\n`,
  'paint.config.js': `import { rules } from './src/rules.js';\n\nexport default { styleRules: () => rules() };\n`,
  'test/report.test.js': `import { report } from '../src/report.js';\n\nit('reports', () => report());\n`,
  'test/rules.test.js': `import { rules } from '../src/rules.js';\n\nit('rules', () => rules());\n`,
  'test/table.test.js': `import { read } from '../src/table.js';\n\nit('reads', () => read({}));\n`,
});

const SENDERS = files('bare', 'placed', 'sealed', 'shipped', 'forwarded', 'spread', 'handed');

describe('code under a test of a parameter', () => {
  selects(repository, {
    'counts for those who may pass it, also through another function': [
      'post/parcel.py#pack',
      ...files('placed', 'forwarded', 'spread', 'handed'),
    ],
    'counts for either of two parameters': [
      'post/parcel.py#seal',
      ...files('placed', 'sealed', 'forwarded', 'spread', 'handed'),
    ],
    'takes a false default that is handed on as more than None': [
      'post/parcel.py#hurry',
      ...files('shipped', 'forwarded', 'spread', 'handed'),
    ],
    'includes what follows an early return': [
      'post/parcel.py#stamp',
      ...files('shipped', 'forwarded', 'spread', 'handed'),
    ],
    'counts for all where the default passes the test': ['post/parcel.py#count', ...SENDERS],
    'counts for all where the parameter is assigned to': ['post/parcel.py#weigh', ...SENDERS],
    'counts for all where a decorator may pass it': ['post/parcel.py#insure', ...files('covered')],
    'falls back on its function’s tests where none passes it': [
      'post/parcel.py#track',
      ...files('shipped', 'forwarded'),
    ],
    'follows a call of super to a sibling': ['post/parcel.py#note', ...files('both')],
    'follows a constructor through heirs and calls of an object’s class': [
      'post/van.py#load',
      ...files('loaded', 'truck', 'twin', 'rebuilt'),
    ],
    'counts for all makers of a class that a library may make again': ['post/van.py#chill', ...files('fridge')],
    'reads the arguments of a call by name alone': ['post/van.py#tow', ...files('loaded')],
  });
});

describe('a property', () => {
  selects(repository, {
    'runs its setter for those who assign to it, by any name': ['post/van.py#paint', ...files('painted', 'refitted')],
    'runs its getter for all who use it': ['post/van.py#polish', ...files('empty', 'painted', 'refitted')],
  });
});

describe('what an object or a table holds', () => {
  selects(repository, {
    'a base’s method does not run for an heir that replaces it': [
      'post/desk.py#Clerk.greet',
      ...files('junior', 'clerk', 'polite'),
    ],
    'a library may call what a mapping has': ['post/desk.py#Rates.values', ...files('rates', 'added')],
    'and not what only a set has': ['post/desk.py#Rates.add', ...files('added')],
    'a decorator that only wraps a method offers it to no one': ['post/desk.py#Rates.rise', ...files('added')],
    'a function put in a table later counts for the table’s users': ['post/desk.py#by_air', ...files('routed')],
    'a program’s block may have further conditions': ['post/desk.py#demo', ...files('routed')],
  });
});

describe('a name alone', () => {
  selects(scripts, {
    'does not reach what a module keeps to itself': ['src/sums.js#total', 'report.test.js'],
    'does not reach into a tool’s settings that no code loads': ['src/rules.js#rules', 'rules.test.js'],
  });
});
