import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import { load, machine, run, serve, succeed, until } from '../faults/processes.js';
import { project } from '../faults/project.js';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { scratchFolder } from '../support/scratch.js';

const DIFF =
  '--- a/core.py\n+++ b/core.py\n@@ -1,2 +1,2 @@\n-def send(value):\n+def send(value, timeout):\n     return value\n';

test('one indexer feeds two replicas that have no checkout', { skip: withoutNeo4j }, async (t) => {
  const repo = project();
  const env = await neo4jEnv();
  const indexer = { env: machine(env), cwd: repo.folder };
  const local = { env: machine(), cwd: repo.folder };
  t.after(() => run(['drop-repo', '--repo', repo.name], indexer));
  await Promise.all([succeed(['index'], indexer), succeed(['index'], local)]);
  const replica = (settings) => serve(t, ['--no-index'], { env: settings, cwd: scratchFolder() });
  const [left, right, sqlite] = await Promise.all([replica(machine(env)), replica(machine(env)), replica(local.env)]);

  async function impact(service, change) {
    const { status, body } = await service.request('/impact', { repo: repo.name, ...change });
    assert.equal(status, 200, body.detail);
    return body;
  }

  await t.test('they answer for files, symbols and diffs as SQLite does', async () => {
    renameSync(repo.folder, `${repo.folder}.away`);
    try {
      for (const change of [{ files: ['core.py'] }, { symbols: ['core.py#send'] }, { diff: DIFF }]) {
        const answers = await Promise.all([left, right, sqlite].map((service) => impact(service, change)));
        const [first, ...others] = answers.map((answer) => ({ ...answer, usage: 0, traceId: 0, thread: 0 }));
        assert.equal(first.breaks.filter(({ symbol }) => symbol.endsWith('use_1')).length, 20);
        assert.deepEqual(others, [first, first]);
      }
      const { body } = await left.request('/impact', { repo: repo.name, base: 'main' });
      assert.equal(body.code, 'checkout_required');
    } finally {
      renameSync(`${repo.folder}.away`, repo.folder);
    }
  });

  await t.test('a thread begun on one goes on on the other', async () => {
    const { thread } = await impact(left, { symbols: ['core.py#send'] });
    assert.equal((await impact(right, { thread, files: ['user_1.py'] })).thread, thread);
    assert.equal((await left.request(`/threads/${thread}`)).body.exchanges.length, 2);
  });

  await t.test('under load they move to a new index whole, and one goes on when the other is killed', async () => {
    const [onLeft, onRight] = [left, right].map((service) =>
      load(t, () => service.request('/tools/who_calls', repo.question)),
    );
    const reach = (edition, { replies }) =>
      until(`edition ${edition}`, () =>
        replies.some(({ status, body }) => status === 200 && repo.editionOf(body) === edition),
      );
    for (const edition of [1, 2]) {
      if (edition > 1) repo.publish(edition);
      await succeed(['index'], indexer);
      await Promise.all([reach(edition, onLeft), reach(edition, onRight)]);
    }
    repo.publish(3);
    await Promise.all([succeed(['index'], indexer), left.kill()]);
    await reach(3, onRight);

    const editions = (await onRight.stop()).map(({ status, body }) => (status === 200 ? repo.editionOf(body) : status));
    assert.deepEqual(new Set(editions), new Set([1, 2, 3]));
    assert.equal((await onLeft.stop()).at(-1).status, 'no reply');
  });
});
