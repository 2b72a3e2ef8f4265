import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, begin, eventually, listening, STREAM } from './client.js';
import { scriptedApp } from './scripted-app.js';

const body = { files: ['a.py'] };

test('past the limit a request gets 503 and starts nothing, until another ends or its client leaves', async (t) => {
  const runs = [];
  const impact = (_request, { signal }) => new Promise((resolve) => runs.push({ signal, resolve }));
  const { url, send } = await listening(t, scriptedApp({ impact, env: { AFTERSHOCK_MAX_REQUESTS: '1' } }));
  const leaver = begin(`${url}/impact`, { body });
  leaver.reply.catch(() => {});
  await eventually(() => runs[0]);

  for (const reply of [await send('/impact', { body, headers: STREAM }), await send('/mcp', { body })]) {
    assertProblem(reply, 503, 'overloaded', /AFTERSHOCK_MAX_REQUESTS/);
    assert.ok(Number(reply.headers['retry-after']) > 0);
  }
  assert.equal(runs.length, 1);
  for (const path of ['/healthz', '/readyz']) assert.equal((await send(path)).status, 200);

  leaver.outgoing.destroy();
  await eventually(() => runs[0].signal.aborted);
  for (const index of [1, 2]) {
    const reply = send('/impact', { body });
    (await eventually(() => runs[index])).resolve({});
    assert.equal((await reply).status, 200);
  }
});

test('while the workers are far behind, new requests get 503', async (t) => {
  let waitMs = 60_000;
  const { send } = await listening(t, scriptedApp(), { pool: { waitMs: () => waitMs } });
  assertProblem(await send('/impact', { body }), 503, 'overloaded', /Every worker is busy/);
  waitMs = 500;
  assert.equal((await send('/impact', { body })).status, 200);
});
