import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import neo4j from 'neo4j-driver';
import { readSettings } from '../../src/settings/read-settings.ts';
import { openStore } from '../../src/store/open-store.ts';
import { update } from '../store/samples.js';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { scratchFolder } from '../support/scratch.js';
import { FILE_COUNT, versionContents } from './versions.js';

/** How far into a write each kill comes. */
const MOMENTS = [0.1, 0.3, 0.5, 0.7, 0.85, 0.97];

async function assertWhole(store, name) {
  const { manifest, graph, commits, texts } = await store.open(name);
  const { version } = manifest;
  const nodes = graph.named(`f${version}`);
  assert.deepEqual(
    nodes.map((node) => graph.edgesTo(node).length),
    Array(FILE_COUNT).fill(1),
  );
  const stored = await texts(graph.files.map(({ path }) => path));
  assert.deepEqual(new Set(stored.values()), new Set([`version ${version}\n`.repeat(500)]));
  assert.deepEqual(
    commits.map(({ title }) => title),
    [`Change ${version}`],
  );
  return Number(version);
}

async function killWriters(t, storeEnv) {
  const env = { AFTERSHOCK_HOME: scratchFolder('home'), ...storeEnv };
  const name = `killed-${randomUUID()}`;
  const store = await openStore(readSettings(env));
  t.after(() => store.drop(name).finally(() => store.close()));

  for (const moment of MOMENTS) {
    const writer = fork(join(import.meta.dirname, 'writer-process.js'), [name], { env, execArgv: [] });
    const ended = once(writer, 'exit');
    const written = () => Promise.race([once(writer, 'message'), ended.then(() => assert.fail('The writer ended.'))]);
    try {
      await written();
      await assertWhole(store, name);
      const [{ number, milliseconds }] = await written();
      await sleep(moment * milliseconds);
      writer.kill('SIGKILL');
      await ended;
      const version = await assertWhole(store, name);
      assert.ok(version >= number, 'a finished write was lost');
    } finally {
      writer.kill('SIGKILL');
    }
  }
  return { store, name };
}

test('on SQLite, a reader sees whole versions while writers are killed', async (t) => {
  await killWriters(t, {});
});

test('on Neo4j too, and the next write mends the property graph', { skip: withoutNeo4j }, async (t) => {
  const env = await neo4jEnv();
  const { store, name } = await killWriters(t, env);
  await store.apply(update(name, '0', versionContents(0)));

  const driver = neo4j.driver(env.NEO4J_URI, neo4j.auth.basic(env.NEO4J_USERNAME, env.NEO4J_PASSWORD));
  t.after(() => driver.close());
  const { records } = await driver.executeQuery(
    `MATCH (n:Symbol {repo: $name, kind: 'function'}) RETURN n.name + ' calls ' + COUNT { (n)-[:CALLS]->() }`,
    { name },
  );
  assert.deepEqual(
    records.map((record) => record.get(0)),
    Array(FILE_COUNT).fill('f0 calls 1'),
  );
});
