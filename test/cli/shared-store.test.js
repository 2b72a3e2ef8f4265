import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { commandIn } from '../support/cli.js';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { SHOP, shopRepo } from '../support/shop.js';

const stable = ({ usage: _usage, traceId: _trace, thread: _thread, repo: _repo, ...answer }) => answer;

test('on Neo4j a query answers as on SQLite, writes nothing, and tells of drift', { skip: withoutNeo4j }, async () => {
  const name = `shop-${randomUUID()}`;
  const shop = shopRepo(name);
  const [shared, own] = [commandIn(shop.folder, await neo4jEnv()), commandIn(shop.folder)];
  const json = async (run, ...args) => JSON.parse((await run([...args, '--json'])).stdout);
  const indexedAt = async () => (await json(shared, 'list-repos')).repos.find((repo) => repo.name === name).indexedAt;

  assert.match((await shared(['who-calls', 'price_of'])).stderr, /aftershock index/);
  assert.equal((await shared(['index'])).status, 0);
  const before = await indexedAt();
  assert.deepEqual(
    stable(await json(shared, 'impact', 'shop/prices.py')),
    stable(await json(own, 'impact', 'shop/prices.py')),
  );

  shop.write({ 'shop/prices.py': SHOP['shop/prices.py'].replace('def price_of', 'def cost_of') });
  const [sent, indexed] = [await json(shared, 'impact'), await json(own, 'impact')];
  assert.ok(sent.breaks.length > 0);
  assert.deepEqual([sent.changed, sent.breaks], [indexed.changed, indexed.breaks]);
  assert.match(sent.warnings.find(({ code }) => code === 'stale_index').message, /checkout differs/);
  assert.equal(await indexedAt(), before);
});
