import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { AftershockError } from '../../src/model/errors.ts';
import { firstIndexOf } from '../../src/server/first-index.ts';
import { servedApp } from '../../src/server/served-app.ts';
import { createRegistry } from '../../src/tools/registry.ts';
import { assertProblem, eventually, listening } from './client.js';
import { scriptedApp } from './scripted-app.js';

const counts = { files: 1, parsed: 1, unparsed: 0, testFiles: 0, symbols: 1, resolved: 0, unresolved: 0, commits: 0 };
const manifestOf = (name) => ({ name, origin: `/${name}`, dirty: false, indexedAt: '', counts, warnings: [] });

/** A store that holds `older` already, and indexes that end when the test says so. */
function starting(sources, patienceMs) {
  const manifests = [manifestOf('older')];
  const gates = new Map(['shop', 'bank'].map((name) => [name, Promise.withResolvers()]));
  const catalog = {
    list: async () => manifests,
    manifest: async (name) => (await catalog.open(name)).snapshot.manifest,
    async open(name) {
      const manifest = manifests.find((listed) => listed.name === name);
      if (!manifest) throw new AftershockError('unknown_repo', name);
      return { snapshot: { manifest } };
    },
    async index({ source }, { onProgress }) {
      onProgress?.({ phase: 'parsing', done: 3, total: 9 });
      await gates.get(source).promise;
      manifests.push(manifestOf(source));
      return { manifest: manifests.at(-1), warnings: [], unparsed: [], milliseconds: 1 };
    },
  };
  const registry = createRegistry(catalog, {});
  const impact = async ({ repo }, { caller }) => ({ repo: await registry.repoName(repo, caller), tests: [] });
  const firstIndex = firstIndexOf(catalog, sources);
  const running = firstIndex.run({ info() {}, warn() {} }, new AbortController().signal);
  return { gates, running, app: servedApp(scriptedApp({ catalog, registry, impact }), firstIndex, patienceMs) };
}

const repoOf = async (app, request, caller = LOCAL_CALLER) => (await app.impact(request, { caller })).repo;

test('while indexing, the service is alive but not ready, and answers for the repositories that are done', async (t) => {
  const { app, gates, running } = starting(['shop', 'bank'], 1);
  const { send } = await listening(t, app);
  const ask = (repo) => send('/impact', { body: { repo } });
  assert.equal((await send('/healthz')).status, 200);
  assertProblem(await send('/readyz'), 503, 'indexing', /parsing, 3 of 9/);

  gates.get('shop').resolve();
  await eventually(async () => (await ask('shop')).status === 200);
  for (const reply of [await ask('bank'), await ask(), await send('/readyz')]) assertProblem(reply, 503, 'indexing');

  gates.get('bank').resolve();
  await running;
  assert.equal((await send('/readyz')).status, 200);
  assertProblem(await ask('other'), 404, 'unknown_repo');
  assertProblem(await ask(), 400, 'repo_required');
});

test('a question with no repo waits for the one source, and is never answered from another index in the store', async () => {
  const { app, gates } = starting(['shop'], 60_000);
  const answer = repoOf(app, {});
  setTimeout(() => gates.get('shop').resolve(), 20);
  assert.equal(await answer, 'shop');
  assert.equal(await repoOf(app, {}, { ...LOCAL_CALLER, repos: ['older'] }), 'older');
});

test('after a failed first index, questions give its cause until a client indexes something', async () => {
  const { app, gates, running } = starting(['shop'], 60_000);
  gates.get('shop').reject(new AftershockError('not_a_repository', 'There is no folder shop.'));
  await assert.rejects(running, { code: 'not_a_repository' });
  await assert.rejects(repoOf(app, {}), /no folder shop/);

  gates.get('bank').resolve();
  await app.registry.invoke('index_repo', { source: 'bank' }, { caller: LOCAL_CALLER });
  assert.equal(await repoOf(app, {}), 'bank');
});

test('/readyz follows the store', async (t) => {
  let down = true;
  const ping = async () =>
    down && Promise.reject(new AftershockError('store_unavailable', 'Neo4j at bolt://inner.example does not answer.'));
  const { send } = await listening(t, scriptedApp({ ping }));
  const reply = await send('/readyz');
  assertProblem(reply, 503, 'store_unavailable');
  assert.doesNotMatch(reply.text, /inner/, 'it needs no key, so it tells nothing of the set-up');
  down = false;
  assert.equal((await send('/readyz')).status, 200);
});
