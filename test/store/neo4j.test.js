import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { after, before, describe, test } from 'node:test';
import neo4j from 'neo4j-driver';
import { freePort } from '../../scripts/neo4j/server.js';
import { openStore } from '../../src/store/open-store.ts';
import { neo4jSettings, withoutNeo4j } from '../support/neo4j.js';
import { storeContract } from './contract.js';
import { api, client, commit, file, update } from './samples.js';

describe('the Neo4j store', { skip: withoutNeo4j }, () =>
  storeContract(async () => ({ neo4j: await neo4jSettings() })),
);

describe('what Neo4j holds', { skip: withoutNeo4j }, () => {
  let store, driver;
  const names = [];
  const both = ['lib/api.py', 'lib/client.py'].map((path) => ({ path, status: 'modified' }));
  const cypher = async (text, repo) =>
    (await driver.executeQuery(text, { repo })).records.map((record) => record.get(0));

  async function indexed(options = { files: [api, client], commits: [commit(2, both), commit(1, both)] }) {
    const name = names[names.push(`browsable-${randomUUID()}`) - 1];
    await store.apply(update(name, 'v1', options));
    return name;
  }

  async function browsable(repo) {
    const label = (n) => `coalesce(${n}.id, ${n}.path, ${n}.title, ${n}.key, 'repo')`;
    const links = await cypher(
      `MATCH (b:File|Symbol|Commit|Person {repo: $repo}) OPTIONAL MATCH (a)-[r]->(b)
       RETURN [${label('a')}, type(r), ${label('b')}, r.confidence, r.lines, r.count]`,
      repo,
    );
    return links
      .filter(([, type]) => type)
      .map((link) => link.filter(Boolean).join(' '))
      .sort();
  }

  before(async () => {
    const settings = await neo4jSettings();
    store = await openStore({ neo4j: settings });
    driver = neo4j.driver(settings.uri, neo4j.auth.basic(settings.username, settings.password));
  });
  after(async () => {
    for (const name of names) await store.drop(name);
    await Promise.all([store.close(), driver.close()]);
  });

  test('is a property graph, which a second load leaves as it is', async () => {
    const name = await indexed();
    const links = await browsable(name);
    for (const link of [
      'repo CONTAINS lib/api.py',
      'lib/api.py DEFINES lib/api.py#get',
      'lib/api.py IMPORTS lib/client.py 1',
      'lib/api.py#get CALLS lib/client.py#Client.send typed 2',
      'lib/api.py CO_CHANGED lib/client.py 2',
      'Change 2 CHANGED lib/client.py',
      'author@example.com AUTHORED Change 1',
      'reviewer@example.com REVIEWED Change 1',
    ]) {
      assert.ok(links.includes(link), `${link} is not among\n${links.join('\n')}`);
    }
    await store.apply(update(name, 'v2', { files: [api, client], commits: [commit(2, both), commit(1, both)] }));
    assert.deepEqual(await browsable(name), links);
  });

  test('follows edits, removals and rewritten history as a fresh load would', async () => {
    const name = await indexed();
    const moved = file('lib/client.py', '# moved', {
      symbols: client.graph.symbols.slice(1).map((each) => ({ ...each, line: 9 })),
    });
    await store.apply(update(name, 'v2', { baseVersion: 'v1', files: [moved] }));
    assert.deepEqual(await browsable(name), await browsable(await indexed()));

    const last = { files: [file('lib/api.py', 'pass')], commits: [{ ...commit(7), reviewers: [] }] };
    await store.apply(update(name, 'v3', { baseVersion: 'v2', ...last, removed: ['lib/client.py'], replace: true }));
    const fresh = await indexed(last);
    assert.deepEqual(await browsable(name), await browsable(fresh));
    const count = 'MATCH (n:File|Symbol|Commit|Person {repo: $repo}) RETURN toString(count(n))';
    assert.deepEqual(await cypher(count, name), await cypher(count, fresh));
  });

  test('has no node left of a dropped repository', async () => {
    const name = await indexed();
    await store.drop(name);
    assert.deepEqual(await cypher('MATCH (n) WHERE n.repo = $repo OR n.name = $repo RETURN labels(n)', name), []);
  });

  test('is refused, and left alone, if its format is newer', async () => {
    const name = await indexed();
    await cypher('MATCH (n:Repo {name: $repo}) SET n.format = 2', name);
    for (const attempt of [() => store.open(name), () => store.apply(update(name, 'v2')), () => store.drop(name)]) {
      await assert.rejects(attempt, { code: 'store_too_new', message: /Upgrade Aftershock/ });
    }
    await cypher('MATCH (n:Repo {name: $repo}) SET n.format = 1', name);
    assert.equal((await store.open(name)).graph.files.length, 2);
  });

  test('is reported as damaged if a part was changed, until it is rebuilt', async () => {
    const name = await indexed();
    await cypher("MATCH (n:AftershockPart {repo: $repo}) SET n.value = 'x' + n.value", name);
    await assert.rejects(store.open(name), { code: 'store_damaged', message: /index --clear/ });
    await store.apply(update(name, 'v2', { files: [api, client] }));
    assert.equal((await (await store.open(name)).texts(['lib/api.py'])).get('lib/api.py'), api.content.text);
  });
});

describe('a Neo4j that cannot be used', () => {
  async function refusal(settings, message) {
    const store = await openStore({ neo4j: { username: 'neo4j', password: 'not-the-password', ...settings } });
    const explained = (error) => {
      assert.match(error.message, message);
      assert.doesNotMatch(error.message, /not-the-password/);
      return error.code === 'store_unavailable';
    };
    await Promise.all([assert.rejects(store.ping(), explained), assert.rejects(store.list(), explained)]).finally(() =>
      store.close(),
    );
  }

  test('says that it is down', async () => {
    for (const scheme of ['bolt', 'neo4j'])
      await refusal({ uri: `${scheme}://127.0.0.1:${await freePort()}` }, /does not answer.*NEO4J_URI/);
  });

  test('says so too if it accepts connections and then is silent', async (t) => {
    const silent = createServer((socket) => t.after(() => socket.destroy())).listen(0, '127.0.0.1');
    t.after(() => silent.close());
    await once(silent, 'listening');
    await refusal({ uri: `bolt://127.0.0.1:${silent.address().port}` }, /does not answer/);
  });

  test('names a wrong user or database', { skip: withoutNeo4j }, async () => {
    const settings = await neo4jSettings();
    await refusal({ uri: settings.uri, username: 'nobody' }, /refused the sign-in.*NEO4J_PASSWORD/);
    await refusal({ ...settings, database: 'missing' }, /has no database missing.*NEO4J_DATABASE/);
  });
});
