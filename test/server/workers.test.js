import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { createApp } from '../../src/app.ts';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { Pool } from '../../src/server/workers/pool.ts';
import { pooledApp } from '../../src/server/workers/pooled-app.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { scratchFolder } from '../support/scratch.js';
import { SHOP, shopRepo } from '../support/shop.js';
import { assertProblem, eventually } from './client.js';
import { startService } from './service.js';

const repo = shopRepo();
const app = await createApp(readSettings({ AFTERSHOCK_HOME: scratchFolder(), AFTERSHOCK_WORKERS: '2' }));
await app.catalog.index({ source: repo.folder });

/** The repositories that workers have asked about. A question on "held" waits until the test lets it go. */
const asked = [];
let held;
async function standing(name) {
  asked.push(name);
  if (name === 'held') await (held = Promise.withResolvers()).promise;
  return app.catalog.standing(name === 'held' ? 'shop' : name);
}
const times = { growAfterMs: 0, idleMs: 500 };
const pool = new Pool({ ...app, catalog: { ...app.catalog, standing } }, assert.ifError, times);
const { registry } = pooledApp(app, pool);
after(() => pool.close().then(() => app.close()));

const call = (name, input, more) => registry.invoke(name, input, { caller: LOCAL_CALLER, ...more });
const find = (name, more) => call('find_symbol', { repo: 'shop', name, ...more });

async function hold(ask) {
  held = undefined;
  const reply = ask();
  return { reply, release: (await eventually(() => held)).resolve };
}

test('a task whose client leaves while it waits never starts, and one at a time needs one worker', async () => {
  const client = new AbortController();
  const dropped = call('hotspots', { repo: 'never' }, { signal: client.signal });
  client.abort(new Error('left'));
  await assert.rejects(dropped, /left/);
  for (const name of ['price_of', 'Cart']) assert.equal((await find(name)).output.total, 1);
  assert.deepEqual([...new Set(asked)], ['shop']);
  assert.equal(pool.size, 1);
});

test("a worker's refusals keep their codes and suggestions, and a key's scope holds there", async () => {
  await assert.rejects(find('x', { repo: 'shoq' }), { code: 'unknown_repo', status: 404, suggestions: ['shop'] });
  const caller = { ...LOCAL_CALLER, repos: ['other'] };
  await assert.rejects(call('hotspots', { repo: 'shop' }, { caller }), { code: 'unknown_repo', suggestions: [] });
});

test('a running task ends at its next step once its client has left', async () => {
  const client = new AbortController();
  const upload = (name, path, signal) => {
    const results = [{ path, seconds: 1, runs: 1, failures: 0 }];
    const recording = { format: 1, keys: [], code: [], runs: [], tests: [], loads: [], results };
    return pool.perform('addRecording', { repo: name, bytes: Buffer.from(JSON.stringify(recording)) }, signal);
  };
  const { reply, release } = await hold(() => upload('held', 'tests/test_cart.py', client.signal));
  client.abort(new Error('left'));
  await assert.rejects(reply, /left/);
  release();
  assert.equal((await upload('shop', 'tests/test_payment.py')).testFiles, 1);
  assert.equal(await app.recordings.get('held'), undefined);
});

test('a long task holds up no other, both workers see a new index at once, and the idle one stops', async () => {
  const { reply, release } = await hold(() => find('fresh', { repo: 'held' }));
  assert.equal((await find('fresh')).output.total, 0);

  repo.write({ 'shop/prices.py': `${SHOP['shop/prices.py']}\ndef fresh():\n    pass\n` });
  await call('index_repo', { repo: 'shop', clear: true });
  assert.equal((await find('fresh')).output.total, 1);
  release();
  assert.equal((await reply).output.total, 1);
  await eventually(() => pool.size === 1);
});

test('an answer stops at the checkpoint that throws', async () => {
  let steps = 0;
  const checkpoint = () => assert.ok(++steps < 3, 'left');
  const repository = { ...(await app.catalog.open('shop')), checkpoint };
  await assert.rejects(answerImpact(repository, { files: ['shop/prices.py'] }), /left/);
  assert.equal(steps, 3);
});

test('a worker that runs out of memory fails its request clearly, and is replaced', async (t) => {
  const env = { AFTERSHOCK_HOME: scratchFolder(), NODE_OPTIONS: '--max-old-space-size=120' };
  const service = await startService([repo.folder], env);
  t.after(() => service.child.kill('SIGKILL'));
  const body = gzipSync(`[${'{},'.repeat(10_000_000)}{}]`);
  assertProblem(await service.send('/repos/shop/recording', { method: 'PUT', body }), 500, 'worker_failed', /memory/);
  assert.equal((await service.send('/impact', { body: { files: ['shop/prices.py'] } })).status, 200);
  assert.match(service.log, /A worker failed/);
  assert.equal(await service.stop(), 0);
});
