import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitSymbolId } from '../../src/model/symbol-id.ts';

test('an id splits where its name starts, though paths and private members may hold #', () => {
  assert.deepEqual(splitSymbolId('a/b.py#A.send'), { path: 'a/b.py', name: 'A.send' });
  assert.deepEqual(splitSymbolId('c#/b.ts#A.#secret'), { path: 'c#/b.ts', name: 'A.#secret' });
  assert.deepEqual(splitSymbolId('send'), { path: '', name: 'send' });
});
