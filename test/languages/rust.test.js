import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testRoleOf } from '../../src/languages/paths.ts';
import { resolved, testUses } from '../support/resolved.js';

const manifest = (name, rest = '') => `[package]\nname = "${name}"\n${rest}`;

testUses(
  'paths follow the tree of modules, from the crate, the parent and the module itself',
  {
    'Cargo.toml': manifest('farm'),
    'src/lib.rs': 'pub mod barn;\nmod field;\npub fn sunrise() { barn::loft::hay(); self::field::plough(); }',
    'src/barn.rs': 'pub mod loft;\npub fn door() { super::sunrise(); }',
    'src/barn/loft.rs': 'pub fn hay() { super::door(); super::super::field::plough(); }\nfn plough() {}',
    'src/field/mod.rs': 'pub fn plough() { crate::barn::loft::hay(); super::sunrise(); }',
  },
  {
    'src/lib.rs#sunrise': ['src/barn.rs#door', 'src/field/mod.rs#plough'],
    'src/barn.rs#door': ['src/barn/loft.rs#hay'],
    'src/barn/loft.rs#hay': ['src/field/mod.rs#plough', 'src/lib.rs#sunrise'],
    'src/field/mod.rs#plough': ['src/barn/loft.rs#hay', 'src/lib.rs#sunrise'],
    'src/barn/loft.rs#plough': [],
  },
);

testUses(
  'a module file is found by its path attribute, and below an inline module',
  {
    'Cargo.toml': manifest('os'),
    'src/lib.rs': `
      #[cfg(unix)]
      #[path = "sys/posix.rs"]
      mod imp;
      #[cfg(windows)]
      #[path = "sys/nt.rs"]
      mod imp;
      mod outer { pub mod inner; }
      fn start() { imp::boot(); outer::inner::boot(); }`,
    'src/sys/posix.rs': 'pub fn boot() {}',
    'src/sys/nt.rs': 'pub fn boot() {}',
    'src/outer/inner.rs': 'pub fn boot() {}',
    'src/inner.rs': 'pub fn boot() {}',
  },
  {
    'src/sys/posix.rs#boot': ['src/lib.rs#start'],
    'src/sys/nt.rs#boot': ['src/lib.rs#start'],
    'src/outer/inner.rs#boot': ['src/lib.rs#start'],
    'src/inner.rs#boot': [],
  },
);

testUses(
  'use takes groups, aliases, self and globs, and follows chains of pub use',
  {
    'Cargo.toml': manifest('tea-shop'),
    'src/lib.rs': 'mod pot;\npub mod prelude { pub use crate::pot::*; }\npub use prelude::brew as steep;',
    'src/pot.rs': 'pub fn brew() {}\npub fn pour() {}\npub enum Leaf { Green, Black }',
    'src/main.rs': `
      use ::tea_shop::{prelude::{self, pour as serve, Leaf}, steep};
      struct Cup;
      fn a() { steep(); }
      fn b() { serve(); }
      fn c() { prelude::brew(); }
      impl Cup { fn d(&self, leaf: Leaf) -> u8 { use Leaf::*; match leaf { Green => 1, other => 2 } } }`,
  },
  {
    'src/pot.rs#brew': ['src/main.rs#a', 'src/main.rs#c'],
    'src/pot.rs#pour': ['src/main.rs#b'],
    'src/pot.rs#Leaf.Green': ['src/main.rs#Cup.d reads'],
    'src/pot.rs#Leaf.Black': [],
  },
);

testUses(
  'the crates of a workspace are found through their manifests, and a published namesake is not',
  {
    'Cargo.toml': '[workspace]\nmembers = ["*"]\n[workspace.dependencies]\nmap-tiles = { path = "tiles" }',
    'tiles/Cargo.toml': manifest('map-tiles'),
    'tiles/src/lib.rs': 'pub fn load() {}',
    'route/Cargo.toml': manifest('route', '[lib]\npath = "top.rs"'),
    'route/top.rs': 'mod path;\npub use path::route;\npub fn cost() {}',
    'route/path.rs': 'pub fn route() { crate::cost(); }',
    'log/Cargo.toml': manifest('log'),
    'log/src/lib.rs': 'pub fn flush() {}',
    'app/Cargo.toml': manifest(
      'app',
      '[dependencies]\nmap-tiles.workspace = true\nway = { package = "route", path = "../route" }\nlog = "0.4"',
    ),
    'app/src/main.rs': 'extern crate way as road;\nfn main() { map_tiles::load(); road::route(); log::flush(); }',
  },
  {
    'tiles/src/lib.rs#load': ['app/src/main.rs#main'],
    'route/path.rs#route': ['app/src/main.rs#main'],
    'route/top.rs#cost': ['route/path.rs#route'],
    'log/src/lib.rs#flush': [],
    '?flush': [],
  },
);

testUses(
  'a crate, a module, a function and a variable may share a name',
  {
    'glob/Cargo.toml': manifest('glob'),
    'glob/src/lib.rs': 'pub fn glob() {}\npub fn escape() {}',
    'Cargo.toml': manifest('app', '[dependencies]\nglob = { path = "glob" }'),
    'src/main.rs': `
      mod config;
      use config::config;
      use glob::{glob, escape};
      fn a() { glob(); escape(); config(); }
      fn b() { glob::escape(); let config = 1; config::reload(); }`,
    'src/config.rs': 'pub fn config() {}\npub fn reload() {}',
  },
  {
    'glob/src/lib.rs#glob': ['src/main.rs#a'],
    'glob/src/lib.rs#escape': ['src/main.rs#a', 'src/main.rs#b'],
    'src/config.rs#config': ['src/main.rs#a'],
    'src/config.rs#reload': ['src/main.rs#b'],
  },
);

testUses(
  'in the 2015 edition a use starts at the root',
  {
    'Cargo.toml': manifest('old'),
    'src/lib.rs': 'mod a;\nmod b;',
    'src/a.rs': 'use b::low;\nfn high() { low() }',
    'src/b.rs': 'pub fn low() {}',
  },
  { 'src/b.rs#low': ['src/a.rs#high'] },
);

testUses(
  'a manifest with a syntax error leaves the default layout',
  { 'Cargo.toml': '[package\n', 'src/lib.rs': 'mod a;\nfn top() {}', 'src/a.rs': 'fn low() { crate::top(); }' },
  { 'src/lib.rs#top': ['src/a.rs#low'] },
);

const OVEN = `
  #[derive(Default, Clone)]
  pub struct Oven { pub heat: u8 }
  impl Oven {
      pub fn new() -> Self { Self { heat: 0 } }
      pub fn open() -> std::io::Result<Oven> { Ok(Self::new()) }
      pub fn warm(mut self) -> Self { self }
      pub fn bake(&self) {}
      pub fn take(&self) {}
  }
  pub struct Kiln;
  impl Kiln { pub fn bake(&self) {} }`;

for (const [how, code] of Object.entries({
  'a parameter': 'fn f(oven: &mut Oven) { oven.bake() }',
  'a chain from Self': 'fn f() { Oven::new().warm().bake() }',
  'a struct literal': 'fn f() { let oven = Oven { heat: 1 }; oven.clone().bake() }',
  'a derived default': 'fn f() { Oven::default().bake() }',
  'the question mark': 'fn f() { Oven::open()?.bake() }',
  'an alias of Result': 'type Tried<T> = Result<T, ()>; fn f(x: Tried<Oven>) { x.unwrap().bake() }',
  'smart pointers': 'fn f(x: Arc<Mutex<Box<Oven>>>) { Arc::clone(&x).lock().unwrap().bake() }',
  'a new pointer': 'fn f() { Rc::new(RefCell::new(Oven::new())).borrow().bake() }',
  'if let': 'fn f(mut x: Option<Oven>) { if let Some(ref oven) = x.take() { oven.bake() } }',
  'let else on a map': 'fn f(x: HashMap<Kiln, Oven>) { let Some(oven) = x.get(1) else { return }; oven.bake() }',
  'a match': 'fn f() { let oven = match Oven::open() { Ok(oven) => oven, Err(_) => return }; oven.bake() }',
  'a loop': "fn f(x: &'a [Oven]) { for (_, oven) in x[1..].iter().enumerate() { oven.bake() } }",
  'a closure': 'fn f(x: Vec<Oven>) { x.iter().filter(|oven| true).for_each(|oven| oven.bake()) }',
  'a callback': 'fn with<F>(run: F) where F: Fn(&Oven) {} fn f() { with(|oven| oven.bake()) }',
  'a tuple struct': 'struct Pair(Kiln, Oven); fn f(pair: Pair) { pair.1.bake() }',
  'a tuple': 'fn f(pair: (Kiln, Oven)) { pair.1.bake() }',
  'a variant': 'enum Tool { A(Kiln, Oven) } fn f(tool: Tool) { match tool { Tool::A(_, oven) => oven.bake() } }',
  'a struct pattern': 'struct Shop { oven: Oven } fn f(Shop { oven, .. }: Shop) { oven.bake() }',
  'a generic impl':
    'struct Slot<T>(T); impl<U> Slot<U> { fn get(&self) -> &U { &self.0 } } fn f(x: Slot<Oven>) { x.get().bake() }',
  Deref: 'struct Hot(Oven); impl Deref for Hot { type Target = Oven; } fn f(hot: Hot) { hot.bake() }',
  await: 'async fn get() -> Oven { todo!() } async fn f() { get().await.bake() }',
  shadowing: 'fn f(x: Kiln) { let x = Oven::new(); x.bake() }',
  'a ref in a pattern': 'struct Shop { oven: Oven } fn f(x: Shop) { let Shop { ref oven } = x; oven.bake() }',
  'a generic Deref':
    'struct Guard<T>(T); impl<T> Deref for Guard<T> { type Target = T; } fn f(x: Guard<Oven>) { x.bake() }',
  'an iterator of its own':
    'struct All; impl Iterator for All { type Item = Oven; } fn f(x: All) { x.skip(1).map(|oven| oven.bake()); }',
  'a reassignment': 'fn f(mut oven: Oven) { let mut x = oven; x = x.warm(); x.bake() }',
  'a full path': 'fn f(oven: Oven) { <Oven>::bake(&oven) }',
})) {
  testUses(
    `a receiver is typed by ${how}`,
    {
      'src/oven.rs': OVEN,
      'src/lib.rs': `mod oven; use oven::*; use std::{cell::RefCell, collections::HashMap, ops::Deref, rc::Rc, sync::{Arc, Mutex}};\n${code}`,
    },
    {
      'src/oven.rs#Oven.bake': ['src/lib.rs#f'],
      'src/oven.rs#Kiln.bake': [],
      'src/oven.rs#Oven.take': [],
      '?bake': [],
    },
  );
}

testUses(
  'an impl overrides its trait, which is reached through dyn, impl, bounds and Self',
  {
    'src/lib.rs': `
      mod bell;
      pub trait Named { fn name(&self); }
      pub trait Ring: Named { fn ring(&self); fn twice(&self) { self.ring(); self.name(); } fn make() -> Self; }
      fn a(x: Box<dyn Ring + Send>) { x.ring() }
      fn b(x: &impl Ring) { x.ring() }
      fn c<T>(x: T) where T: Clone + Ring { x.ring(); T::make(); }
      fn d(x: bell::Bell) { x.ring(); x.twice(); }
      fn e() { struct Fake; impl Ring for Fake { fn ring(&self) {} } Fake.ring(); }`,
    'src/bell.rs': 'pub struct Bell;\nimpl crate::Ring for Bell { fn ring(&self) {} }',
  },
  {
    'src/lib.rs#Ring.ring': [
      'src/bell.rs#Bell.ring overrides',
      'src/lib.rs#Ring.twice',
      'src/lib.rs#a',
      'src/lib.rs#b',
      'src/lib.rs#c',
      'src/lib.rs#e.Fake.ring overrides',
    ],
    'src/bell.rs#Bell.ring': ['src/lib.rs#d'],
    'src/lib.rs#e.Fake.ring': ['src/lib.rs#e'],
    'src/lib.rs#Ring.twice': ['src/lib.rs#d'],
    'src/lib.rs#Ring.make': ['src/lib.rs#c'],
    'src/lib.rs#Named.name': ['src/lib.rs#Ring.twice'],
  },
);

testUses(
  'a blanket impl lends its trait to all that meets the bound, and an inherent method overrides nothing',
  {
    'src/lib.rs': `
      trait Source { fn poll(&self); }
      trait SourceExt: Source { fn drain(&self) {} fn skip(&self) {} }
      impl<S: Source + ?Sized> SourceExt for S {}
      trait Shout { fn shout(&self) {} }
      impl Shout for String {}
      struct Tap;
      impl Source for Tap { fn poll(&self) {} }
      impl Tap { fn skip(&self) { Self::shut() } fn shut() {} }
      fn a(tap: Tap, name: String) { tap.drain(); tap.skip(); name.shout(); }`,
  },
  {
    'src/lib.rs#SourceExt.drain': ['src/lib.rs#a'],
    'src/lib.rs#SourceExt.skip': [],
    'src/lib.rs#Shout.shout': ['src/lib.rs#a'],
    'src/lib.rs#Tap.shut': ['src/lib.rs#Tap.skip'],
  },
);

testUses(
  'uses are found inside macros, whatever their syntax',
  {
    'src/lib.rs': `
      struct Dice;
      impl Dice { fn roll(&self) -> u8 { 4 } }
      const SIDES: u8 = 6;
      fn a(dice: Dice) { assert_eq!(vec![dice.roll(); 2].len(), 2, "of {SIDES}"); }
      fn b(dice: Dice) { json!({ "score": dice.roll(), "sides": [SIDES] }); }
      fn c(dice: Option<Dice>) { matches!(1, SIDES if dice.unwrap().roll() > 0); }
      fn d(dice: Dice) { quote!(dice.roll()); stringify!(SIDES); }
      feature! { pub fn inner() {} }
      fn e() { inner() }`,
  },
  {
    'src/lib.rs#Dice.roll': ['src/lib.rs#a', 'src/lib.rs#b', 'src/lib.rs#c'],
    'src/lib.rs#SIDES': ['src/lib.rs#a reads', 'src/lib.rs#b reads', 'src/lib.rs#c reads'],
    'src/lib.rs#inner': ['src/lib.rs#e'],
  },
);

testUses(
  'a macro is used without an import, and uses what its rules call',
  {
    'src/lib.rs': '#[macro_use]\nmod macros;\nmod work;\npub fn emit() {}\npub fn flush() {}',
    'src/macros.rs': `
      #[macro_export]
      macro_rules! note {
          () => { $crate::flush() };
          ($($x:expr),*) => { $( $crate::emit($x); )* };
      }`,
    'src/work.rs': 'fn note() {}\nfn a() { note!(1); }\nfn b() { crate::note!(); }\nfn c() { note(); }',
  },
  {
    'src/macros.rs#note': ['src/work.rs#a', 'src/work.rs#b'],
    'src/work.rs#note': ['src/work.rs#c'],
    'src/lib.rs#emit': ['src/macros.rs#note'],
    'src/lib.rs#flush': ['src/macros.rs#note'],
  },
);

testUses(
  'constants, types, fields and functions as values are uses, and locals and builtins are not',
  {
    'src/lib.rs': `
      mod other;
      struct Row { #[serde(default = "width")] cells: u8, len: u8 }
      impl Row { fn len(&self) -> u8 { self.len } }
      fn width() -> u8 { 1 }
      fn a() -> Row { Row { cells: 1, len: 2 } }
      fn b(row: Row) { row.cells; row.len(); None.unwrap_or_else(width); }
      fn c(width: fn()) { width(); drop(1); Vec::new().len(); }`,
    'src/other.rs': 'pub fn drop(x: u8) {}',
  },
  {
    'src/lib.rs#width': ['src/lib.rs#Row references', 'src/lib.rs#b references'],
    'src/lib.rs#Row.cells': ['src/lib.rs#a reads', 'src/lib.rs#b reads'],
    'src/lib.rs#Row.len': ['src/lib.rs#b'],
    'src/other.rs#drop': [],
  },
);

testUses(
  'an operator calls the method of its trait',
  {
    'src/lib.rs': `
      struct Cents(u8);
      impl std::ops::Add for Cents { type Output = Cents; fn add(self, other: Cents) -> Cents { Cents(self.0 + other.0) } }
      fn total(a: Cents, b: Cents) { a + b; }`,
  },
  { 'src/lib.rs#Cents.add': ['src/lib.rs#total'], '?add': [] },
);

testUses(
  'a test that runs a program of the package calls its main',
  {
    'Cargo.toml': manifest('tally', '[[bin]]\nname = "sum"\npath = "tools/sum.rs"'),
    'src/main.rs': 'fn main() {}',
    'src/bin/tally-admin.rs': 'fn main() {}',
    'tools/sum.rs': 'fn main() {}',
    'tests/cli.rs': `
      fn a() { Command::new(env!("CARGO_BIN_EXE_tally")); }
      fn b() { Command::cargo_bin("tally-admin"); env!("HOME"); }
      fn c() { env!("CARGO_BIN_EXE_sum"); }`,
  },
  {
    'src/main.rs#main': ['tests/cli.rs#a'],
    'src/bin/tally-admin.rs#main': ['tests/cli.rs#b'],
    'tools/sum.rs#main': ['tests/cli.rs#c'],
  },
);

test('inline tests are named as cargo names them, apart from the function that they test', async () => {
  const project = await resolved({
    'src/lib.rs': `
      fn parse() {}
      #[cfg(test)]
      mod tests {
          use super::*;
          fn helper() { super::parse() }
          #[test]
          #[should_panic]
          fn parse() { helper() }
          #[tokio::test]
          async fn later() {}
          table!(row_one, 1);
      }`,
  });
  assert.deepEqual(project.graphs.get('src/lib.rs').testCases, [
    { name: 'tests::parse', line: 6, endLine: 8 },
    { name: 'tests::later', line: 9, endLine: 10 },
    { name: 'tests::row_one', line: 11, endLine: 11 },
  ]);
  assert.deepEqual(project.usersOf('src/lib.rs#parse'), ['src/lib.rs#helper']);
  assert.deepEqual(project.usersOf('src/lib.rs#helper'), ['src/lib.rs#tests.parse']);
});

test("test files are told by Cargo's layout", () => {
  const paths = ['tests/cli.rs', 'a/src/lexer/tests.rs', 'tests/common/mod.rs', 'src/contests.rs'];
  assert.deepEqual(paths.map(testRoleOf), ['test', 'test', 'support', undefined]);
});
