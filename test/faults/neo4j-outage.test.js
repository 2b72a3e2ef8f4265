import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ownNeo4j, withoutNeo4j } from '../support/neo4j.js';
import { load, machine, run, serve, until } from './processes.js';
import { project } from './project.js';

test('a service outlives a Neo4j that freezes, dies and returns under load', { skip: withoutNeo4j }, async (t) => {
  const neo4j = await ownNeo4j();
  t.after(() => neo4j.stop());
  const repo = project();
  const options = { env: machine(neo4j.env), cwd: repo.folder };
  const service = await serve(t, [], options);
  const ask = () => service.request('/tools/who_calls', repo.question);
  const clients = load(t, ask);
  const statusOf = async (path) => (await service.request(path)).status;

  async function assertDown() {
    const [{ status, body }, ready, alive] = await Promise.all([ask(), statusOf('/readyz'), statusOf('/healthz')]);
    assert.deepEqual([status, body.code, ready, alive], [503, 'store_unavailable', 503, 200]);
  }
  const answers = (edition) =>
    until(`edition ${edition}`, async () => {
      const { status, body } = await ask();
      return status === 200 && repo.editionOf(body) === edition && (await statusOf('/readyz')) === 200;
    });

  await answers(1);
  neo4j.signal('SIGSTOP');
  await assertDown();
  neo4j.signal('SIGCONT');
  await answers(1);

  await neo4j.stop();
  await assertDown();
  repo.publish(2);
  const { status, stderr } = await run(['index'], options);
  assert.equal(status, 3);
  assert.match(stderr, /Neo4j at .* does not answer/);
  await neo4j.start();
  await answers(2);

  const outcomes = new Set((await clients.stop()).map((reply) => reply.body?.code ?? reply.status));
  assert.deepEqual(outcomes, new Set([200, 'store_unavailable']));
});
