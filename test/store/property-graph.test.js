import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createImpact } from '../../src/agent/impact.ts';
import { openToolbox } from '../../src/agent/run.ts';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { packSet } from '../../src/model/recording.ts';
import { Connection } from '../../src/store/neo4j/connection.ts';
import { startTelemetry } from '../../src/telemetry/start.ts';
import { scratchCatalog } from '../support/indexed.js';
import { neo4jEnv, neo4jSettings, withoutNeo4j } from '../support/neo4j.js';
import { startCollector } from '../support/otlp.js';
import { shopRepo } from '../support/shop.js';
import { assertSameAnswers, registryOf, walkingCalls } from './same-answers.js';

const repo = `graph-${randomUUID()}`;
const shop = shopRepo(repo);
shop.commit({
  'shop/loose.py':
    'class Till:\n    def open_drawer(self):\n        return 1\n\n\ndef night(thing):\n    return thing.open_drawer()\n',
  'shop/api.py':
    'from flask import Flask\nfrom shop.prices import price_of\n\napp = Flask(__name__)\n\n\n@app.get("/prices/<item>")\ndef quote(item):\n    return price_of(item)\n',
  'tests/test_api.py':
    'from shop.api import app\n\n\ndef test_quote():\n    assert app.test_client().get("/prices/tea")\n',
  'lib/sum.h': 'int sum(int a);\n',
  'lib/sum.c': '#include "sum.h"\nint sum(int a) { return a; }\n',
  'lib/use.c': '#include "sum.h"\nint twice(void) { return sum(1) + sum(2); }\n',
});
const sqlite = await scratchCatalog({ lifetime: 'command' });
await sqlite.catalog.index({ source: shop.folder });

test('on SQLite, Cypher is refused with its cause', async () => {
  const call = registryOf(sqlite.catalog).invoke('graph_query', { cypher: 'RETURN 1' }, { caller: LOCAL_CALLER });
  await assert.rejects(call, { code: 'neo4j_required' });
});

describe('the property graph', { skip: withoutNeo4j }, () => {
  let indexer, replica, connection;
  let loads = 0;
  const query = async (cypher, more, caller = LOCAL_CALLER) =>
    (await registryOf(replica.catalog).invoke('graph_query', { repo, cypher, ...more }, { caller })).output;
  const assertAgree = (calls) => assertSameAnswers([replica.catalog, sqlite.catalog], repo, calls);
  const graph = async () => (await sqlite.catalog.open(repo)).snapshot.graph;

  before(async () => {
    const env = await neo4jEnv();
    [indexer, replica] = [await scratchCatalog({ env }), await scratchCatalog({ env, role: 'reader' })];
    await indexer.catalog.index({ source: shop.folder });
    const open = replica.store.open.bind(replica.store);
    replica.store.open = (name) => (loads++, open(name));
    connection = new Connection(await neo4jSettings());
  });
  after(async () => {
    await indexer.store.drop(repo);
    await connection.close();
  });

  test('gives a cold replica the answers of SQLite, with no repository loaded', async () => {
    await assertAgree([
      ...walkingCalls(await graph()),
      ...['price_of', 'Card.charge', 'charge', 'sum', 'shop/cart.py:6', './shop/cart.py#total'].map((symbol) => [
        'who_calls',
        { symbol },
      ]),
    ]);
    assert.equal(loads, 0);
  });

  test('follows an edit that changes the derived edges of other files', async () => {
    shop.commit({
      'shop/cash.py':
        'from shop.payment import Gateway\n\n\nclass Cash(Gateway):\n    def charge(self, amount):\n        return 0\n',
    });
    for (const { catalog } of [indexer, sqlite]) await catalog.index({ source: shop.folder });
    await assertAgree([
      ['what_it_calls', { symbol: 'checkout' }],
      ['who_calls', { symbol: 'Gateway.charge' }],
    ]);
    const { rows } = await query(
      `MATCH (:Symbol {repo: $repo, name: $name})-[:CALLS {confidence: 'dispatch'}]->(to) RETURN to.name ORDER BY to.name`,
      { parameters: { name: 'checkout' } },
    );
    assert.deepEqual([rows, loads], [[['Card.charge'], ['Cash.charge']], 0]);
  });

  test('leads from a request through its contract to the handler', async () => {
    const { rows } = await query(
      `MATCH (user)-[:REQUESTS]->(key:Symbol {repo: $repo, kind: 'contract'})-[:REQUESTS]->(handler) RETURN user.name, key.name, handler.name`,
    );
    assert.deepEqual(rows, [['test_quote', 'http:GET /prices/{}', 'quote']]);
  });

  test('leaves the answer to the pages while it is being written, and for the near matches of a typo', async () => {
    const stamp = 'MATCH (n:Repo {name: $repo}) WITH n, n.graphVersion AS old SET n.graphVersion = $stamp RETURN old';
    const [{ old }] = await connection.write(stamp, { repo, stamp: null });
    await assertAgree([['who_calls', { symbol: 'price_of' }]]);
    assert.equal(loads, 1);
    await connection.write(stamp, { repo, stamp: old });
    await assertAgree([
      ['who_calls', { symbol: 'price_off' }],
      ['co_change_neighbors', { file: 'shop/price.py' }],
    ]);
  });

  test('links a recorded test to what it ran, and has only what its schema tells', async () => {
    const recorded = {
      path: 'tests/test_cart.py',
      run: 0,
      ran: packSet([0, 1]),
      unfinished: [],
      alone: true,
      children: false,
      cases: [],
    };
    const recording = {
      format: 1,
      keys: ['shop/prices.py#price_of', '/README.md'],
      code: [],
      runs: [{ at: new Date().toISOString(), commit: null, changed: '' }],
      tests: [recorded],
      loads: [],
      results: [],
    };
    await indexer.store.recordings.update(repo, () => recording);
    const ran = await query(
      'MATCH (:File {repo: $repo})-[:RAN|READ_FILE]->(n) RETURN coalesce(n.id, n.path) AS it ORDER BY it',
    );
    assert.deepEqual([ran.columns, ran.rows], [['it'], [['README.md'], ['shop/prices.py#price_of']]]);

    const { relations } = replica.catalog.cypher.schema;
    const { rows } = await query(
      'MATCH (a)-[r]->(b:File|Symbol|Commit {repo: $repo}) RETURN DISTINCT labels(a)[0], type(r), labels(b)[0]',
    );
    const told = relations.map(({ from, type, to }) => [from, type, to].join());
    assert.deepEqual(
      rows.filter((row) => !told.includes(row.join())),
      [],
    );
  });

  test('a query gives nodes and dates as JSON, stops at its limit, and names its own faults', async () => {
    const found = await query('MATCH (c:Commit {repo: $repo}) RETURN c, c.time LIMIT $most', {
      parameters: { most: 3 },
      limit: 2,
    });
    assert.deepEqual([found.rows.length, found.truncated, found.rows[0][0].labels], [2, true, ['Commit']]);
    assert.match(found.rows[0][1], /^\d{4}-\d\d-\d\dT/);
    const all = JSON.stringify(await query('MATCH (n {repo: $repo}) RETURN n', { limit: 5000 }));
    assert.deepEqual([all.includes('AftershockPart'), all.includes('The RATE is set')], [true, false]);
    assert.equal((await query('UNWIND range(1, 1000000000) AS n RETURN n', { limit: 5 })).rows.length, 5);
    for (const cypher of ['MATCH (n RETURN n', 'RETURN 1 / 0', 'RETURN $absent'])
      await assert.rejects(query(cypher), { code: 'invalid_request' });
  });

  test('a write, a LOAD CSV, a procedure and a runaway are refused or stopped, and change nothing', async (t) => {
    let fetched = 0;
    const csv = createServer((_, response) => response.end(`${++fetched}\n`)).listen(0, '127.0.0.1');
    t.after(() => csv.close());
    await once(csv, 'listening');
    const load = `LOAD CSV FROM 'http://127.0.0.1:${csv.address().port}/a.csv' AS line`;
    const count = async () =>
      (await query('MATCH (n:Symbol|File {repo: $repo}) RETURN count(n), sum(size(keys(n)))')).rows;
    const before = await count();

    for (const cypher of [
      'MATCH (n:Symbol {repo: $repo}) DETACH DELETE n',
      'MATCH (n:File {repo: $repo}) SET n.mark = 1 RETURN n',
      'CREATE (:File {repo: $repo, path: "new"})',
      `${load} RETURN line`,
      `CALL { ${load.replace('LOAD CSV', 'load /* */ csv')} RETURN line } RETURN line`,
      `RETURN COUNT { ${load} RETURN line }`,
      'CALL db.labels()',
      'RETURN COLLECT { CALL db.labels() YIELD label RETURN label }',
      'SHOW TRANSACTIONS',
      'MATCH (n:AftershockPart {repo: $repo}) RETURN n.value',
      `LOAD CSV FROM '${pathToFileURL(join(shop.folder, 'README.md')).href}' AS line RETURN line`,
    ]) {
      await assert.rejects(query(cypher), { code: 'forbidden' }, cypher);
    }
    const cypher = 'MATCH (a:Symbol {repo: $repo})-[*]-(b)-[*]-(c) RETURN count(*)';
    await assert.rejects(replica.catalog.cypher.query({ cypher, parameters: { repo }, limit: 1, timeoutMs: 300 }), {
      code: 'query_stopped',
    });
    assert.deepEqual([fetched, await count()], [0, before]);
  });

  test('Cypher is only for a key that reads all, and for an agent that is alone with its repository', async () => {
    const limited = { ...LOCAL_CALLER, repos: [repo] };
    await assert.rejects(query('RETURN 1', {}, limited), { code: 'forbidden' });
    const manifest = await replica.catalog.manifest(repo);
    const offers = async (manifests, caller) => {
      const toolbox = openToolbox(registryOf({ ...replica.catalog, list: async () => manifests }), repo, caller);
      if (!(await toolbox.tools()).some(({ name }) => name === 'graph_query')) return false;
      return (await toolbox.invoke('graph_query', { cypher: 'RETURN $repo' })).output.rows[0][0] === repo;
    };
    assert.deepEqual(
      [
        await offers([manifest], LOCAL_CALLER),
        await offers([manifest], limited),
        await offers([manifest, { name: 'other' }], LOCAL_CALLER),
      ],
      [true, false, false],
    );
  });

  test("the trace of a question has Cypher under its tools, and a query cannot read the question's thread", async (t) => {
    const collector = await startCollector();
    t.after(collector.close);
    const telemetry = await startTelemetry(collector.env);
    const { settings, store, catalog } = replica;
    const impact = createImpact({ settings, registry: registryOf(catalog), threads: store.threads });
    const { traceId, thread } = await impact(
      { repo, question: 'Who calls price_of, confidentially?' },
      { caller: LOCAL_CALLER },
    );
    await telemetry.shutdown();

    const spans = new Map(collector.spans.flatMap((span) => (span.traceId === traceId ? [[span.spanId, span]] : [])));
    const chainOf = (span) => (span ? [...chainOf(spans.get(span.parentSpanId)), span.name] : []);
    const chains = [...spans.values()].map((span) => chainOf(span).join(' > '));
    assert.ok(chains.includes('agent.run > agent.tool_call > tool.invoke > neo4j.query'), chains.join('\n'));
    for (const stage of ['read_change', 'breaks', 'rank_files', 'select_tests', 'reviewers']) {
      assert.ok(chains.includes(`agent.run > agent.rank > tool.invoke > impact.${stage}`), stage);
    }
    assert.ok(
      spans
        .values()
        .some(
          ({ attributes }) => attributes['db.system.name'] === 'neo4j' && /CALLS/.test(attributes['db.query.text']),
        ),
    );

    const stored = await query('MATCH (n:AftershockThread|AftershockSealedThread {repo: $repo}) RETURN n');
    assert.equal(stored.rows.length, 1);
    assert.doesNotMatch(JSON.stringify(stored), new RegExp(`${thread}|confidentially`));
  });
});
