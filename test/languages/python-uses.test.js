import { testUses } from '../support/resolved.js';

testUses(
  'each kind of use has its relation',
  {
    'kiln.py': `
    LIMIT = 900
    def logged(f): return f
    def cool(): ...
    class Kiln:
        def __init__(self): ...
        @property
        def heat(self): return LIMIT
    class Gas(Kiln): ...
    @logged
    def fire(spare: Kiln):
        Kiln().heat
        return sorted([], key=cool)`,
  },
  {
    'kiln.py#LIMIT': ['kiln.py#Kiln.heat reads'],
    'kiln.py#logged': ['kiln.py#fire decorates'],
    'kiln.py#cool': ['kiln.py#fire references'],
    'kiln.py#Kiln': ['kiln.py#Gas inherits', 'kiln.py#fire annotates', 'kiln.py#fire constructs'],
    'kiln.py#Kiln.__init__': ['kiln.py#fire'],
    'kiln.py#Kiln.heat': ['kiln.py#fire reads'],
  },
);

testUses(
  'a use in a lambda or comprehension belongs to the nearest named function',
  {
    'a.py': `
    def glaze(x): ...
    first = lambda: glaze(0)
    def outer():
        def inner(): return [glaze(x) for x in []]
        return map(lambda x: glaze(x), inner())`,
  },
  { 'a.py#glaze': ['a.py#<module>', 'a.py#outer', 'a.py#outer.inner'], 'a.py#outer.inner': ['a.py#outer'] },
);

testUses(
  'parameters, locals and loop variables shadow, and `global` does not',
  {
    'a.py': `
    def glaze(): ...
    def by_parameter(glaze): glaze()
    def by_local():
        glaze = print
        glaze()
    def by_loop(jobs): return [glaze() for glaze in jobs]
    def by_with(job):
        with job as glaze: glaze()
    def by_match(job):
        match job:
            case [glaze]: glaze()
    def by_global():
        global glaze
        glaze()
    def in_default(glaze=glaze): ...
    class Pot:
        def glaze(self): glaze()`,
  },
  { 'a.py#glaze': ['a.py#by_global', 'a.py#in_default references', 'a.py#Pot.glaze'], 'a.py#Pot.glaze': [] },
);

testUses(
  'builtins and outside packages are linked to no namesake',
  {
    'store.py': `
    def open(): ...
    def dumps(): ...
    class Shelf:
        def get(self): ...
        def items(self): ...
        def lower(self): ...`,
    'use.py': `
    import json, requests
    def save(*args, **options):
        open("f"), json.dumps({}), requests.get("u"), {}.get(1), options.get("a"), "A b".split()[0].lower()
    class Bag:
        def __init__(self): self.all = {k: 1 for k in "ab"}
        def show(self): return self.all.items(), self.__dict__.items()`,
  },
  {
    'store.py#open': [],
    'store.py#dumps': [],
    'store.py#Shelf.get': [],
    '?get': [],
    '?items': [],
    '?lower': [],
    '?open': [],
  },
);

testUses(
  'a member of an unknown receiver is kept by name',
  {
    'a.py': `
    import importlib, weakref, outer
    class Kiln:
        def fire(self): ...
    def untyped(kiln): kiln.fire()
    def filled(kiln):
        kiln.append(Kiln())
        kiln.fire()
    def by_name(name): importlib.import_module(name).fire()
    def by_attribute(name): getattr(outer, name).fire()
    def weakly(kiln): weakref.proxy(kiln).fire()
    def boxed(box: outer.Box[Kiln]): box.content.fire()
    def handed_back(): outer.wrap(Kiln()).fire()`,
  },
  {
    'a.py#Kiln.fire': [],
    '?fire': [
      'a.py#untyped',
      'a.py#filled',
      'a.py#by_name',
      'a.py#by_attribute',
      'a.py#weakly',
      'a.py#boxed',
      'a.py#handed_back',
    ],
  },
);

const KILN = `
    class Kiln:
        def fire(self): ...
    class Gun:
        def fire(self): ...`;

testUses(
  'what is put in a container is found when it is taken out',
  {
    'a.py': `${KILN}
    class Shop:
        def __init__(self): self.all, self.named = [], {}
        def add(self, kiln: Kiln):
            self.all.append(kiln)
            self.named["a"] = Kiln()
        def each(self):
            for k in self.all: k.fire()
        def one(self): self.named["a"].fire()`,
  },
  { 'a.py#Kiln.fire': ['a.py#Shop.each', 'a.py#Shop.one'], 'a.py#Gun.fire': [] },
);

testUses(
  'a check of a type names it, and narrows what is checked',
  {
    'a.py': `
    class Cracked(Exception):
        def where(self): ...
    def checked(x):
        if isinstance(x, Cracked): x.where()
    def caught():
        try: ...
        except Cracked as error: error.where()
    def ignored():
        try: ...
        except (KeyError, Cracked): ...
    def raised(): raise Cracked`,
  },
  {
    'a.py#Cracked.where': ['a.py#checked', 'a.py#caught'],
    'a.py#Cracked': [
      'a.py#checked annotates',
      'a.py#caught annotates',
      'a.py#ignored annotates',
      'a.py#raised constructs',
    ],
  },
);

testUses(
  'members are sought in the order of the bases, and `super` starts above its class',
  {
    'a.py': `
    class Base:
        def __init__(self): ...
        def shape(self): ...
    class Left(Base): ...
    class Right(Base):
        def shape(self): super().shape()
    class Both(Left, Right):
        def __init__(self): super().__init__()
        def work(self): self.shape()
        def plain(self): Base.shape(self)
    def make(): Left()`,
  },
  {
    'a.py#Right.shape': ['a.py#Both.work'],
    'a.py#Base.shape': ['a.py#Right.shape', 'a.py#Right.shape overrides', 'a.py#Both.plain'],
    'a.py#Base.__init__': ['a.py#Both.__init__', 'a.py#make'],
  },
);

testUses(
  'a class that has all the methods of a protocol implements it',
  {
    'a.py': `
    from typing import Protocol
    class Hot(Protocol):
        def fire(self): ...
        def cool(self): ...`,
    'b.py': `
    class Kiln:
        def fire(self): ...
        def cool(self): ...
    class Gun:
        def fire(self): ...`,
  },
  { 'a.py#Hot.fire': ['b.py#Kiln.fire overrides'] },
);

testUses(
  'statements call the methods that the language names',
  {
    'a.py': `
    class Door:
        def __enter__(self): ...
        def __exit__(self, *error): ...
        def __iter__(self): ...
        def __call__(self): ...
    def enter():
        with Door(): ...
    def loop(door: Door):
        for _ in door: ...
    def knock(door: Door): door()`,
  },
  { 'a.py#Door.__exit__': ['a.py#enter'], 'a.py#Door.__iter__': ['a.py#loop'], 'a.py#Door.__call__': ['a.py#knock'] },
);

testUses(
  'a mixin uses what its heirs define, and its `super` is what follows it there',
  {
    'warm.py': `
    class Warm:
        def fire(self):
            self.vent()
            super().fire()`,
    'a.py': `
    from warm import Warm as Heated
    class Base:
        def fire(self): ...
    class Kiln(Heated, Base):
        def vent(self): ...
    class Gun(Base):
        def vent(self): ...`,
    'test_a.py': 'from warm import Warm\nclass Fake(Warm):\n    def vent(self): ...',
  },
  {
    'test_a.py#Fake.vent': [],
    'a.py#Kiln.vent': ['warm.py#Warm.fire'],
    'a.py#Gun.vent': [],
    'a.py#Base.fire': ['warm.py#Warm.fire'],
  },
);

testUses(
  'what a call returns can be called, and a class that is raised is constructed',
  {
    'a.py': `
    class Cracked(Exception):
        def __init__(self): ...
    def cool(): ...
    def chosen(): return cool
    def run(): chosen()()
    def fail(): raise Cracked`,
  },
  { 'a.py#cool': ['a.py#chosen references', 'a.py#run'], 'a.py#Cracked.__init__': ['a.py#fail'] },
);

testUses(
  'a record takes its fields by name',
  {
    'a.py': `
    from dataclasses import dataclass
    @dataclass
    class Pot:
        height: int
        width: int = 1
    def throw(): return Pot(height=2)`,
  },
  { 'a.py#Pot.height': ['a.py#throw reads'], 'a.py#Pot.width': [] },
);

testUses(
  'a member of a decorated function is one of what the decorator gives',
  {
    'a.py': `
    import outer
    class Job:
        def later(self): ...
    def job(f) -> Job: ...
    @job
    def ours(): ...
    @outer.job()
    def theirs(): ...
    def known(): ours.later()
    def unknown(): theirs.later()`,
  },
  { 'a.py#Job.later': ['a.py#known'], '?later': ['a.py#unknown'] },
);

testUses(
  'a test gets the nearest fixture of each name, with its type',
  {
    'conftest.py': `
    import pytest
    from a import Kiln
    @pytest.fixture
    def kiln(): yield Kiln()
    @pytest.fixture(name="clay")
    def make_clay(): ...`,
    'a.py': KILN,
    'test_top.py': `
    import pytest
    def test_fire(kiln): kiln.fire()
    @pytest.mark.usefixtures("clay")
    def test_marked(): ...
    @pytest.mark.parametrize("kiln", [1])
    def test_given(kiln): ...
    def helper(kiln): ...`,
    'inner/conftest.py': `
    import pytest
    @pytest.fixture
    def kiln(kiln): return kiln`,
    'inner/test_inner.py': 'def test_fire(kiln): kiln.fire()',
  },
  {
    'conftest.py#kiln': ['test_top.py#test_fire fixture', 'inner/conftest.py#kiln fixture'],
    'conftest.py#make_clay': ['test_top.py#test_marked fixture'],
    'inner/conftest.py#kiln': ['inner/test_inner.py#test_fire fixture'],
    'a.py#Kiln.fire': ['test_top.py#test_fire', 'inner/test_inner.py#test_fire'],
  },
);

testUses(
  'a patch string uses what it replaces',
  {
    'shop/__init__.py': '',
    'shop/kiln.py': KILN,
    'shop/front.py': 'from .kiln import Gun',
    'test_a.py': `
    from unittest import mock
    from shop.kiln import Kiln
    @mock.patch("shop.kiln.Kiln.fire")
    def test_string(fire): ...
    def test_object(): mock.patch.object(Kiln, "fire")
    def test_imported(monkeypatch): monkeypatch.setattr("shop.front.Gun", None)`,
  },
  {
    'shop/kiln.py#Kiln.fire': ['test_a.py#test_string patches', 'test_a.py#test_object patches'],
    'shop/kiln.py#Gun': ['test_a.py#test_imported patches'],
  },
);

testUses(
  'a string that is the path of a symbol or module refers to it',
  {
    'shop/__init__.py': '',
    'shop/kiln.py': KILN,
    'settings.py': `
    PARTS = ["shop.kiln.Kiln", "shop.kiln:Gun", "shop.example", "os.path"]
    def routes(): return include("shop.kiln")`,
  },
  {
    'shop/kiln.py#Kiln': ['settings.py#<module> references'],
    'shop/kiln.py#Gun': ['settings.py#<module> references'],
    'shop/kiln.py#<module>': ['settings.py#routes references'],
    '?example': [],
  },
);
