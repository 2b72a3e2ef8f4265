// What a released version stored must stay readable. Never record a fixture again to make this pass: see docs/indexing.md.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readSettings } from '../../src/settings/read-settings.ts';
import { FORMAT_VERSION } from '../../src/store/format/version.ts';
import { Connection } from '../../src/store/neo4j/connection.ts';
import { openStore } from '../../src/store/open-store.ts';
import { machine, serve } from '../faults/processes.js';
import { neo4jEnv, neo4jSettings, withoutNeo4j } from '../support/neo4j.js';
import { writeFiles } from '../support/scratch.js';
import { NAME, plainContentsOf, readFixture, VECTOR } from './released.js';

async function assertReadable(t, env, contents) {
  const store = await openStore(readSettings(env));
  t.after(() => store.close());
  const found = await plainContentsOf(store);
  assert.deepEqual(Object.keys(found), Object.keys(contents));
  // A later release may read more from it, but nothing less or other.
  assert.partialDeepStrictEqual(found, contents);

  const service = await serve(t, ['--no-index'], { env });
  const ask = async (path, body) => {
    const reply = await service.request(path, body && { repo: NAME, ...body });
    assert.equal(reply.status, 200, reply.body.detail);
    return reply.body;
  };
  const answer = await ask('/impact', { symbols: [VECTOR.symbol] });
  assert.partialDeepStrictEqual(answer, {
    breaks: [{ file: 'shop/cart.py', symbol: 'Cart.total', line: 6 }],
    files: [{ path: 'shop/cart.py' }],
    tests: [{ path: 'tests/test_cart.py' }],
    reviewers: [{ email: 'pricing@example.com' }],
  });
  // Stored words are hashes, which a question must still arrive at.
  assert.match(
    JSON.stringify(await ask('/tools/semantic_search', { query: 'NotImplementedError' })),
    /Gateway\.charge/,
  );

  const { exchanges } = await ask(`/threads/${NAME}`);
  assert.deepEqual(exchanges[0].request.symbols, [VECTOR.symbol]);
  assert.match((await ask('/impact', { thread: NAME, question: 'Who calls it?' })).answer, /Cart\.total/);
  return store;
}

for (let format = 1; format <= FORMAT_VERSION; format++) {
  test(`an index, its vectors and a thread of format ${format} are read whole from SQLite, and answer`, async (t) => {
    const { contents, sqlite } = readFixture(format);
    const env = machine();
    for (const [path, bytes] of Object.entries(sqlite)) {
      writeFiles(env.AFTERSHOCK_HOME, { [path]: Buffer.from(bytes, 'base64') });
    }
    const store = await assertReadable(t, env, contents);
    const nearest = await store.vectors.nearest(NAME, VECTOR.model, VECTOR.values, 1);
    assert.deepEqual(nearest, [{ symbol: VECTOR.symbol, similarity: 1 }]);
  });

  test(`an index and a thread of format ${format} are read whole from Neo4j`, { skip: withoutNeo4j }, async (t) => {
    const { contents, neo4j } = readFixture(format);
    const connection = new Connection(await neo4jSettings());
    t.after(() => connection.close());
    await connection.transaction(async (query) => {
      for (const { label, properties } of neo4j) await query(`CREATE (n:${label} $properties)`, { properties });
    });
    const store = await assertReadable(t, machine(await neo4jEnv()), contents);
    await store.drop(NAME);
  });
}
