import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openStore } from '../../src/store/open-store.ts';
import { neo4jSettings, withoutNeo4j } from '../support/neo4j.js';
import { scratchFolder } from '../support/scratch.js';

const thread = (text, lifeMs = 60_000) => ({
  id: randomUUID(),
  owner: 'owner-of-it',
  repo: 'threads-test',
  expiresAt: Date.now() + lifeMs,
  exchanges: [text],
});

async function opened(t, settings) {
  const store = await openStore(settings);
  t.after(() => store.close());
  return store;
}

test('a stored thread is compressed, and shows neither its id nor its words', async () => {
  const home = scratchFolder('home');
  const store = await openStore({ home });
  const kept = thread('a confidential question '.repeat(100_000));
  await store.threads.put(kept);
  assert.deepEqual(await store.threads.get(kept.id), kept);
  await store.close();

  const disk = Buffer.concat(readdirSync(home).map((name) => readFileSync(join(home, name))));
  assert.ok(disk.length < 200_000, `${disk.length} bytes`);
  for (const secret of [kept.id, kept.owner, 'confidential']) assert.ok(!disk.includes(secret), secret);
});

for (const [kind, settings, skip] of [
  ['SQLite', async () => ({ home: scratchFolder('home') }), false],
  ['Neo4j', async () => ({ neo4j: await neo4jSettings() }), withoutNeo4j],
]) {
  // These expire sooner than any other test's, so only they can be deleted from the shared server.
  test(`past their room on ${kind}, the oldest threads go first`, { skip }, async (t) => {
    const { threads } = await opened(t, { ...(await settings()), threadBytes: 6_000_000 });
    const all = Array.from({ length: 8 }, (_, age) => thread(randomBytes(1_000_000).toString('base64'), 60_000 + age));
    for (const each of all) await threads.put(each);
    const kept = await Promise.all(all.map(async ({ id }) => (await threads.get(id)) !== undefined));
    assert.match(kept.map(Number).join(''), /^000+1+$/);
    for (const { id } of all) await threads.delete(id);
  });
}
