import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { outline } from '../../src/extract/outline.ts';
import { resolved } from '../support/resolved.js';

const C_WORDS = `struct class enum typedef template namespace using operator extern static const int API TEST MOCK_METHOD0 a b "s" 0
  ( ) { } [ ] < > ; , : :: * & = -> . ~ \\ /* \n#if\t0\n \n#ifdef\tA\n \n#else\n \n#endif\n \n#define\t \n#include\t`;
const RUST_WORDS = `fn impl for struct enum mod use where let match macro_rules! m! matches! #[test] $ a B Self r#x "s" 0
  ( ) { } [ ] < > ; , : :: * & = => . .. | ?`;

for (const [path, words] of [
  ['a.c', C_WORDS],
  ['a.h', C_WORDS],
  ['a.rs', RUST_WORDS],
]) {
  test(`any tokens in ${path} give symbols that lie in the file, and the same in its outline`, async () => {
    const texts = fc.array(fc.constantFrom(...words.split(/ +/)), { maxLength: 40, size: 'max' });
    const holds = fc.asyncProperty(texts, async (tokens) => {
      const text = `/**/${tokens.join(' ')}`;
      const { symbols } = (await resolved({ [path]: text })).graphs.get(path);
      const lines = text.split('\n').length;
      for (const { line, endLine } of symbols) assert.ok(line >= 1 && line <= endLine && endLine <= lines);
      const names = (list) => list.map(({ name }) => name);
      assert.deepEqual(names((await outline(path, text)).symbols), names(symbols));
    });
    await fc.assert(holds, { seed: 1, numRuns: 150 });
  });
}
