import assert from 'node:assert/strict';
import { test } from 'node:test';
import { turnstile } from '../../src/indexer/service/turnstile.ts';

test('callers that come at once go on in order, and other work runs between them', async () => {
  const pass = turnstile();
  const events = [];
  async function caller(name) {
    await pass();
    events.push(name);
    setImmediate(() => events.push('other'));
  }
  await Promise.all(['first', 'second', 'third'].map(caller));
  assert.deepEqual(events, ['first', 'other', 'second', 'other', 'third']);
});
