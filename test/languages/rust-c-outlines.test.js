import assert from 'node:assert/strict';
import { test } from 'node:test';
import { outline } from '../../src/extract/outline.ts';

/** Which part of which symbol differs between two texts. */
async function differences(path, before, after) {
  const [old, now] = await Promise.all(
    [before, after].map(async (text) => new Map((await outline(path, text)).symbols.map((one) => [one.name, one]))),
  );
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((name) => {
    if (!old.has(name) || !now.has(name)) return `${name} ${old.has(name) ? 'removed' : 'added'}`;
    return ['head', 'body']
      .filter((part) => old.get(name)[part] !== now.get(name)[part])
      .map((part) => `${name} ${part}`);
  });
}

const TEXTS = {
  'a.rs': `use std::fmt;
    pub struct Pair(u8);
    impl Pair {
        pub fn sum<T>(&self, extra: T) -> u8 where T: Copy { assert!(self.0 > 1); table! { a => b c }; self.0 }
    }
    macro_rules! twice { ($x:expr) => { $x + $x }; (@inner) => { 0 }; }
    // end`,
  'a.c': `#include <stdio.h>
    #define LIMIT(n) ((n) + 1)
    typedef struct { int size; } box;
    enum side { LEFT, RIGHT };
    API int fill(box *b, int (*each)(int)) {
    #ifdef FAST
      for_each(i, b) { each(2); }
    #endif
      return 0;
    }
    // end`,
  'a.cc': `class Box { public: int Size(int unit = 1) const; virtual void Open(); };
    Box::Box() : size_(3) {}
    template <class T> void Box::Put(T item) { Lock lock(mutex); item->Pack(); }
    TEST(Box, Opens) { EXPECT_EQ(5, 5); }
    // end`,
};

for (const [path, from, to, expected] of [
  ['a.rs', 'extra: T', 'extra: &T', ['Pair.sum head']],
  ['a.rs', 'T: Copy', 'T: Clone', ['Pair.sum head']],
  ['a.rs', '&self', '&mut self', ['Pair.sum head']],
  ['a.rs', '> 1', '>= 1', ['Pair.sum body']],
  ['a.rs', 'b c', 'b d', ['Pair.sum body']],
  ['a.rs', 'Pair(u8)', 'Pair(u8, u8)', ['Pair head']],
  ['a.rs', '$x + $x', '$x * 2', ['twice body']],
  ['a.rs', '$x:expr', '$x:ident', ['twice head']],
  ['a.rs', 'pub fn', '/// Adds.\n#[inline]\n#[allow(unused)]\npub   fn', []],
  ['a.rs', '// end', 'impl fmt::Debug for Pair { fn fmt(&self) {} }', ['Pair.fmt added']],
  ['a.rs', '// end', '#[cfg(test)] mod tests { use super::*; #[test] fn adds() {} }', ['adds added']],
  ['a.rs', '// end', 'unsafe impl Send for Pair {}', ['<module> body']],
  ['a.c', 'box *b', 'box **b', ['fill head']],
  ['a.c', 'API int', 'int', ['fill head']],
  ['a.c', 'FAST', 'SLOW', ['fill body']],
  ['a.c', 'for_each(i', 'for_each(j', ['fill body']],
  ['a.c', '+ 1', '+ 2', ['LIMIT body']],
  ['a.c', '(n) + 1', '(n + 1)', ['LIMIT body']],
  ['a.c', 'LIMIT(n)', 'LIMIT(n, m)', ['LIMIT head']],
  ['a.c', 'int size', 'long size', ['box.size head']],
  ['a.c', 'LEFT, RIGHT', 'RIGHT, LEFT', ['side body']],
  ['a.c', 'box *b, int', 'box* b, /* how */\n int', []],
  ['a.c', '// end', '#include <math.h>\nAPI void empty(box *b);', ['empty added']],
  ['a.cc', '= 1) const', '= 1)', ['Box.Size head']],
  ['a.cc', 'virtual ', '', ['Box.Open head']],
  ['a.cc', 'size_(3)', 'size_(4)', ['Box.Box body']],
  ['a.cc', 'lock(mutex)', 'lock(other)', ['Box.Put body']],
  ['a.cc', 'class T>', 'class T, int N>', ['Box.Put head']],
  ['a.cc', '5, 5', '5, 6', ['Box.Opens body']],
  ['a.cc', '// end', 'void Box::Close() {}', ['Box.Close added']],
]) {
  test(`in ${String(path)}, ${JSON.stringify(from)} to ${JSON.stringify(to)} changes ${expected.join() || 'nothing'}`, async () => {
    assert.deepEqual(
      await differences(
        path,
        TEXTS[path],
        TEXTS[path].replace(from, () => to),
      ),
      expected,
    );
  });
}

test('a signature has the parameters that a caller passes', async () => {
  const signatureOf = async (path, text) =>
    (await outline(path, text)).symbols
      .at(-1)
      .signatures[0].map(({ name, required }) => `${name}${required ? '' : '?'}`);
  assert.deepEqual(await signatureOf('a.rs', 'impl A { fn f(self: Box<Self>, mut n: u8, (a, b): (u8, u8)) {} }'), [
    'n',
    '',
  ]);
  assert.deepEqual(await signatureOf('a.c', 'int f(void);'), []);
  assert.deepEqual(await signatureOf('a.c', 'int f(char *, void (*done)(int code), ...);'), ['', 'done', '?']);
  assert.deepEqual(await signatureOf('a.h', 'void f(const Key& key, Options options = {});'), ['key', 'options?']);
});
