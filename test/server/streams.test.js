import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { AftershockError } from '../../src/model/errors.ts';
import { assertProblem, begin, eventsOf, eventually, listening, STREAM } from './client.js';
import { scriptedApp } from './scripted-app.js';

const body = { files: ['a.py'] };

/** An app that sends a draft, and then waits for the test to settle the run. */
function waitingApp(draft = {}) {
  const runs = [];
  const impact = (_request, { signal, onEvent }) => {
    onEvent?.({ event: 'draft', data: draft });
    return new Promise((resolve, reject) => runs.push({ signal, onEvent, resolve, reject }));
  };
  return { app: scriptedApp({ impact }), run: (index = 0) => eventually(() => runs[index]) };
}

test('events arrive as they happen, with heartbeats between, and one result ends them', async (t) => {
  const { app, run } = waitingApp();
  const { url } = await listening(t, app, { limits: { heartbeatMs: 10 } });
  const reply = await begin(`${url}/impact`, { body, headers: STREAM }).reply;
  let received = '';
  reply.on('data', (chunk) => (received += chunk));

  await eventually(() => received.includes('event: draft') && received.includes('\n\n: heartbeat\n\n'));
  const { onEvent, resolve } = await run();
  onEvent({ event: 'text', data: { delta: 'a\n\nevent: result\ndata: 1' } });
  resolve({ answer: 'Done' });
  await once(reply, 'end');
  onEvent({ event: 'text', data: { delta: 'too late' } });

  assert.match(reply.headers['content-type'], /^text\/event-stream/);
  assert.deepEqual(eventsOf(received), [
    { event: 'draft', data: {} },
    { event: 'text', data: { delta: 'a\n\nevent: result\ndata: 1' } },
    { event: 'result', data: { answer: 'Done' } },
  ]);
});

test('a failure in mid-stream is one error event', async (t) => {
  const { app, run } = waitingApp();
  const { send } = await listening(t, app);
  const reply = send('/impact', { body, headers: STREAM });
  (await run()).reject(new AftershockError('store_unavailable', 'Neo4j is down.'));
  const events = eventsOf((await reply).text);
  assert.deepEqual(
    events.map(({ event, data }) => [event, data.code]),
    [
      ['draft', undefined],
      ['error', 'store_unavailable'],
    ],
  );
});

test('a refusal before the first event keeps its status and Retry-After', async (t) => {
  const impact = () => Promise.reject(new AftershockError('rate_limited', 'Too many agent runs.'));
  const { send } = await listening(t, scriptedApp({ impact }));
  const reply = await send('/impact', { body, headers: STREAM });
  assertProblem(reply, 429, 'rate_limited');
  assert.ok(Number(reply.headers['retry-after']) > 0);
});

for (const [kind, headers] of Object.entries({ 'a stream': STREAM, JSON: {} })) {
  test(`a client that leaves while waiting for ${kind} aborts the run, and is logged as 499`, async (t) => {
    const { app, run } = waitingApp();
    const { url, logged } = await listening(t, app);
    const { outgoing, reply } = begin(`${url}/impact`, { body, headers });
    reply.catch(() => {});
    const { signal } = await run();
    assert.equal(signal.aborted, false);
    outgoing.destroy();
    await eventually(() => signal.aborted && logged.some((line) => JSON.parse(line).status === 499));
    assert.deepEqual(
      logged.filter((line) => JSON.parse(line).level !== 'info'),
      [],
    );
  });
}

test('a client that stops reading is dropped, heartbeats or not', async (t) => {
  const { app, run } = waitingApp({ answer: 'x'.repeat(30_000_000) });
  const { url } = await listening(t, app, { limits: { slowClientMs: 400, heartbeatMs: 20 } });
  const reply = await begin(`${url}/impact`, { body, headers: STREAM }).reply;
  t.after(() => reply.destroy());
  const { signal } = await run();
  await eventually(() => signal.aborted);
});

test('a client that never finishes its request is dropped', async (t) => {
  const { server } = await listening(t, scriptedApp(), { limits: { slowClientMs: 200 } });
  const socket = connect(server.server.address().port, '127.0.0.1');
  socket.write(
    'POST /impact HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: 50\r\n\r\n{',
  );
  assert.match(await text(socket), /^HTTP\/1.1 408.*"code":"request_timeout"/s);
});

test('at shutdown a run that ends in time is answered, and the others are told to come again', async (t) => {
  const { app, run } = waitingApp();
  const { server, send } = await listening(t, app, { limits: { shutdownGraceMs: 200 } });
  const quick = send('/impact', { body });
  const quickRun = await run(0);
  const [streamed, plain] = [send('/impact', { body, headers: STREAM }), send('/impact', { body })];
  const { signal } = await run(2);

  const closed = server.close();
  quickRun.resolve({ answer: 'Done', tests: [] });
  await closed;

  assert.deepEqual((await quick).body, { answer: 'Done', tests: [] });
  assert.equal(eventsOf((await streamed).text).at(-1).data.code, 'shutting_down');
  assertProblem(await plain, 503, 'shutting_down');
  assert.ok(signal.aborted);
});
