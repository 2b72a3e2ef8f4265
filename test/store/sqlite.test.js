import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { openStore } from '../../src/store/open-store.ts';
import { scratchFolder } from '../support/scratch.js';
import { storeContract } from './contract.js';
import { api, client, update } from './samples.js';

describe('the SQLite store', () => storeContract(() => ({ home: scratchFolder() })));

test('a manifest is read once while its file rests, and anew when another store writes or drops it', async (t) => {
  const home = scratchFolder();
  const [reader, writer] = [await openStore({ home }), await openStore({ home })];
  await writer.apply(update('shop', 'v1', { files: [api] }));
  // The clock is moved on, so only this pause keeps the two writes' file times apart.
  await setTimeout(50);
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 60_000 });
  assert.equal(await reader.manifest('shop'), await reader.manifest('shop'));

  await writer.apply(update('shop', 'v2', { baseVersion: 'v1', files: [client] }));
  assert.equal((await reader.manifest('shop')).version, 'v2');
  await writer.drop('shop');
  assert.equal(await reader.manifest('shop'), undefined);
});
