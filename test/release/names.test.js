import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { currentNames, RELEASED_NAMES } from './names.js';

test('every released command, flag, setting, error code and export is still there', async () => {
  const released = new Set(readFileSync(RELEASED_NAMES, 'utf8').trimEnd().split('\n'));
  assert.deepEqual([...released.difference(new Set(await currentNames()))], []);
});
