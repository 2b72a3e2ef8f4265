// The fixture holds three conversations as release 0.1.0 stored them, and as it showed them. Never record it again.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { readThread } from '../../src/agent/threads.ts';
import { Connection } from '../../src/store/neo4j/connection.ts';
import { openStore } from '../../src/store/open-store.ts';
import { neo4jSettings, withoutNeo4j } from '../support/neo4j.js';
import { scratchFolder } from '../support/scratch.js';
import { FIXTURES } from './released.js';

const RELEASED = JSON.parse(gunzipSync(readFileSync(join(FIXTURES, 'threads-1.json.gz'))));
const ROWS = RELEASED.map(({ stored }) => {
  return { id: stored.id, repo: stored.repo, expiresAt: stored.expiresAt, json: JSON.stringify(stored) };
});

async function assertWhole(t, settings) {
  const store = await openStore(settings);
  t.after(() => store.close());
  for (const { stored, shown } of RELEASED) {
    const { exchanges } = await readThread(store.threads, stored.id, { id: stored.owner });
    assert.equal(exchanges.length, shown.length);
    assert.partialDeepStrictEqual(exchanges, shown);
  }
}

test('every exchange of a released thread opens whole from SQLite', async (t) => {
  const home = scratchFolder('home');
  const database = new DatabaseSync(join(home, 'threads.sqlite'));
  database.exec(`
    CREATE TABLE threads (id TEXT PRIMARY KEY, repo TEXT NOT NULL, expires_at INTEGER NOT NULL, json TEXT NOT NULL);
    CREATE INDEX threads_by_expiry ON threads (expires_at); PRAGMA user_version = 1`);
  for (const row of ROWS) database.prepare('INSERT INTO threads VALUES (:id, :repo, :expiresAt, :json)').run(row);
  database.close();
  await assertWhole(t, { home });
  assert.ok(!existsSync(join(home, 'threads.sqlite')), 'the plain copy is gone');
});

test('every exchange of a released thread opens whole from Neo4j', { skip: withoutNeo4j }, async (t) => {
  const neo4j = await neo4jSettings();
  const connection = new Connection(neo4j);
  t.after(() => connection.close());
  await connection.write('UNWIND $rows AS row MERGE (n:AftershockThread {id: row.id}) SET n += row, n.format = 1', {
    rows: ROWS,
  });
  await assertWhole(t, { neo4j });
  const plain = 'MATCH (n:AftershockThread) WHERE n.id IN $ids RETURN n.id';
  assert.deepEqual(await connection.read(plain, { ids: ROWS.map(({ id }) => id) }), []);
});
