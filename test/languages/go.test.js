import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

const MODULE = { 'go.mod': 'module example.test/pottery' };
const KILN = `
    package shop
    type Kiln struct{ Heat int }
    func (k *Kiln) Fire() {}
    type Gun struct{ Heat int }
    func (g Gun) Fire() {}`;
const inA = (names) => names.split(' ').map((name) => `a.go#${name}`);

testUses(
  'each kind of use has its relation',
  {
    'kiln.go': KILN,
    'a.go': `
    package shop
    const limit = 900
    func cool() {}
    type Gas struct{ Kiln }
    func work(spare *Kiln) { run(cool, limit) }
    func build() { _ = Kiln{Heat: 1} }`,
  },
  {
    'a.go#limit': ['a.go#work reads'],
    'a.go#cool': ['a.go#work references'],
    'kiln.go#Kiln': [
      'kiln.go#Kiln.Fire annotates',
      'a.go#Gas inherits',
      'a.go#work annotates',
      'a.go#build constructs',
    ],
    'kiln.go#Kiln.Heat': ['a.go#build reads'],
    'kiln.go#Gun.Heat': [],
  },
);

testUses(
  'a receiver is typed by declaration, result, field, container and assertion',
  {
    'kiln.go': KILN,
    'a.go': `
    package shop
    import "sync"
    type Shop struct { main *Kiln; all map[string][]*Kiln }
    type Row []Kiln
    type Same = Kiln
    type Rack[T any] struct{ top T }
    func (r *Rack[T]) Top() T { return r.top }
    func first[T any](all []T) T { return all[0] }
    func open() (*Kiln, error) { return nil, nil }
    func three() (a, b Gun, k *Kiln) { return }
    func two() (j, k *Kiln) { return }
    var lazy = sync.OnceValue(func() *Kiln { return nil })
    func declared() { var k Kiln; k.Fire() }
    func made() { new(Kiln).Fire() }
    func literal() { k := &Kiln{}; k.Fire() }
    func result() { k, _ := open(); k.Fire() }
    func third() { _, _, k := three(); k.Fire() }
    func second() { _, k := two(); k.Fire() }
    func field(s Shop) { s.main.Fire() }
    func nested(s Shop) { for _, k := range s.all["a"] { k.Fire() } }
    func key(set map[*Kiln]Gun) { for k := range set { k.Fire() } }
    func value(set map[Gun]*Kiln) { for _, k := range set { k.Fire() } }
    func channel(c chan *Kiln) { for k := range c { k.Fire() } }
    func named(r Row) { r[0].Fire() }
    func alias(k Same) { k.Fire() }
    func generic(r Rack[*Kiln]) { r.Top().Fire() }
    func inferred(all []*Kiln) { first(all).Fire() }
    func asserted(x any) { if k, ok := x.(*Kiln); ok { k.Fire() } }
    func switched(x any) { switch k := x.(type) { case *Kiln: k.Fire() } }
    func once() { lazy().Fire() }
    func closure(k *Kiln) { go func() { defer k.Fire() }() }`,
  },
  {
    'kiln.go#Kiln.Fire': inA(
      'declared made literal result third second field nested key value channel named alias generic inferred asserted switched once closure',
    ),
    'kiln.go#Gun.Fire': [],
    '?Fire': [],
  },
);

testUses(
  'an embedded type lends its members, and the outer one hides them',
  {
    'kiln.go': KILN,
    'a.go': `
    package shop
    type Gas struct{ *Kiln }
    type Loud struct{ Gas }
    func (l Loud) Fire() { l.Gas.Kiln.Fire() }
    func lent(g Gas) { g.Fire() }
    func hidden(l Loud) { l.Fire() }`,
  },
  {
    'kiln.go#Kiln.Fire': ['a.go#lent', 'a.go#Loud.Fire', 'a.go#Loud.Fire overrides'],
    'a.go#Loud.Fire': ['a.go#hidden'],
  },
);

testUses(
  'a key is a field of a struct and a value in a container, also where the type is left out',
  {
    'kiln.go': KILN,
    'a.go': `
    package shop
    const Heat = "heat"
    type Labels map[string]int
    func slice() { _ = []*Kiln{{Heat: 1}} }
    func deep() { _ = map[string][]Kiln{"a": {{Heat: 1}}} }
    func plain() { _ = map[string]int{Heat: 1} }
    func named() { _ = Labels{Heat: 1} }`,
  },
  {
    'kiln.go#Kiln.Heat': ['a.go#slice reads', 'a.go#deep reads'],
    'a.go#Heat': ['a.go#plain reads', 'a.go#named reads'],
  },
);

test('a type implements the interfaces whose methods it has, and calls through them can reach it', async () => {
  const { usersOf, uses } = await resolved({
    ...MODULE,
    'hot/hot.go': `
      package hot
      type Cooler interface { Cool() }
      type Hot interface { Cooler; Fire(degrees int) }
      func Run(h Hot) { h.Fire(1) }`,
    'shop/a.go': `
      package shop
      type Fan struct{}
      func (Fan) Cool() {}
      type Kiln struct{ Fan }
      func (k *Kiln) Fire(degrees int) {}
      type Gun struct{}
      func (Gun) Fire(rounds int) {}
      type Boss struct{ Fan }
      func (Boss) Fire(name string) {}`,
  });
  assert.deepEqual(usersOf('hot/hot.go#Hot.Fire'), ['hot/hot.go#Run', 'shop/a.go#Kiln.Fire overrides']);
  assert.deepEqual(usersOf('hot/hot.go#Cooler.Cool'), ['shop/a.go#Fan.Cool overrides']);
  assert.equal(uses.find(({ from, relation }) => from === 'Run' && relation === 'calls').receiver, 'hot/hot.go#Hot');
});

test('a type meets only the interfaces that one program can hold with it, and whose names it can spell', async () => {
  const kiln = 'package kiln\ntype Kiln struct{}\nfunc (Kiln) Fire() {}\nfunc (Kiln) seal() {}';
  const { usersOf } = await resolved({
    'hot/go.mod': 'module example.test/hot',
    'hot/hot.go': 'package hot\ntype Hot interface { Fire() }\ntype Own interface { seal() }',
    'apart/go.mod': 'module example.test/apart',
    'apart/kiln.go': kiln,
    'user/go.mod': 'module example.test/user\nrequire example.test/hot v1.0.0',
    'user/kiln.go': kiln,
    'joined/go.mod': 'module example.test/joined',
    'joined/kiln.go': kiln,
    'app/go.mod': 'module example.test/app\nrequire (\n example.test/user v1.0.0\n example.test/joined v1.0.0\n)',
  });
  assert.deepEqual(usersOf('hot/hot.go#Hot.Fire'), [
    'joined/kiln.go#Kiln.Fire overrides',
    'user/kiln.go#Kiln.Fire overrides',
  ]);
  assert.deepEqual(usersOf('hot/hot.go#Own.seal'), []);
});

testUses(
  'packages are found by module path, alias, dot, inner module and replacement',
  {
    'go.mod': 'module example.test/pottery/v3\nreplace other.test/glaze => ./forks/glaze',
    'hot/fire.go': 'package hot\nfunc Fire() {}',
    'go-cold/cool.go': 'package chill\nfunc Cool() {}',
    'forks/glaze/dip.go': 'package glaze\nfunc Dip() {}',
    'tools/go.mod': 'module tools.test/scale',
    'tools/weigh.go': 'package scale\nfunc Weigh() {}',
    'a.go': 'package main\nimport "example.test/pottery/v3/hot"\nfunc plain() { hot.Fire() }',
    'b.go': 'package main\nimport h "example.test/pottery/v3/hot"\nfunc aliased() { h.Fire() }',
    'c.go': 'package main\nimport . "example.test/pottery/v3/hot"\nfunc dotted() { Fire() }',
    'd.go': 'package main\nimport "elsewhere.test/hot"\nfunc outside() { hot.Fire() }',
    'e.go':
      'package main\nimport ("other.test/glaze"; "tools.test/scale")\nfunc others() { glaze.Dip(); scale.Weigh() }',
    'f.go': 'package main\nimport "example.test/pottery/v3/go-cold"\nfunc renamed() { chill.Cool() }',
  },
  {
    'hot/fire.go#Fire': ['a.go#plain', 'b.go#aliased', 'c.go#dotted'],
    'forks/glaze/dip.go#Dip': ['e.go#others'],
    'tools/weigh.go#Weigh': ['e.go#others'],
    'go-cold/cool.go#Cool': ['f.go#renamed'],
    '?Fire': [],
  },
);

testUses(
  'a package shares its names with its own tests, and what those add with the external ones',
  {
    ...MODULE,
    'kiln.go': `${KILN}\n    func hidden() {}`,
    'inner_test.go': 'package shop\nfunc (k *Kiln) Check() {}\nvar Hidden = hidden\nfunc TestA() { new(Kiln).Check() }',
    'outer_test.go':
      'package shop_test\nimport shop "example.test/pottery"\nfunc TestB() { shop.Hidden(); new(shop.Kiln).Check() }',
    'other/a.go': 'package other\nfunc far() { hidden() }',
  },
  {
    'inner_test.go#Kiln.Check': ['inner_test.go#TestA', 'outer_test.go#TestB'],
    'kiln.go#hidden': ['inner_test.go#<module> references', 'outer_test.go#TestB'],
    '?hidden': ['other/a.go#far'],
  },
);

testUses(
  'a file for one platform does not see the files for another',
  {
    'vent_linux.go': 'package shop\nfunc vent() {}',
    'vent_windows.go': 'package shop\nfunc vent() {}',
    'fan_linux_arm64.go': 'package shop\nfunc fan() { vent() }',
    'all.go': 'package shop\nfunc all() { vent() }',
  },
  { 'vent_linux.go#vent': ['fan_linux_arm64.go#fan', 'all.go#all'], 'vent_windows.go#vent': ['all.go#all'] },
);

testUses(
  'a local shadows from its declaration to the end of its block',
  {
    'a.go': `
    package shop
    func glaze() int { return 0 }
    func parameter(glaze func()) { glaze() }
    func before() { glaze := glaze(); _ = glaze }
    func after() { { glaze := func() {}; glaze() } }
    func outsideBlock() { if glaze := 1; glaze > 0 {}; glaze() }`,
  },
  { 'a.go#glaze': inA('before outsideBlock') },
);
