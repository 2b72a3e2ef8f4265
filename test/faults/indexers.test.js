import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { load, machine, run, serve, start, succeed } from './processes.js';
import { project } from './project.js';

for (const [store, skip, envOf] of [
  ['SQLite', false, () => ({})],
  ['Neo4j', withoutNeo4j, neo4jEnv],
]) {
  describe(`on ${store}`, { skip }, () => {
    async function setUp(t, size) {
      const repo = project(size);
      const options = { env: machine(await envOf()), cwd: repo.folder };
      t.after(() => run(['drop-repo', '--repo', repo.name], options));
      return { repo, options };
    }

    test('an index killed at any moment leaves the last one answering, and the next run finishes', async (t) => {
      const { repo, options } = await setUp(t, 150);
      await succeed(['index'], options);
      const service = await serve(t, ['--no-index'], options);
      const edition = async () => repo.editionOf((await service.request('/tools/who_calls', repo.question)).body);
      repo.publish(2);
      const started = performance.now();
      await succeed(['index'], options);
      const duration = performance.now() - started;

      let last = 2;
      for (const [index, moment] of [0.35, 0.55, 0.7, 0.8, 0.9].entries()) {
        repo.publish(3 + index);
        const { child, ended } = start(index === 2 ? ['index', '--clear'] : ['index'], options);
        await sleep(moment * duration);
        child.kill('SIGKILL');
        await ended;
        const now = await edition();
        assert.ok(now >= last);
        last = now;
      }
      await succeed(['index'], options);
      assert.equal(await edition(), 7);
    });

    test('two indexers and a server work on one repository at once', async (t) => {
      const { repo, options } = await setUp(t);
      // On a shared store the second indexer may be another machine, with a cache of its own.
      const other = { ...options, env: store === 'Neo4j' ? machine(await envOf()) : options.env };
      const indexTwice = () => Promise.all([succeed(['index'], options), succeed(['index'], other)]);
      const [service] = await Promise.all([serve(t, [], options), indexTwice()]);
      const ask = () => service.request('/tools/who_calls', repo.question);

      for (const edition of [2, 3]) {
        repo.publish(edition);
        const clients = load(t, ask);
        await indexTwice();
        for (const { status, body } of await clients.stop()) {
          assert.equal(status, 200, body?.detail);
          assert.ok(repo.editionOf(body) >= edition - 1);
        }
        assert.equal(repo.editionOf((await ask()).body), edition);
      }
    });
  });
}
