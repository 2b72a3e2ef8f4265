import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isLoopback } from '../../src/server/http/access/origins.ts';
import { serve } from '../../src/server/http/serve.ts';
import { assertProblem, listening, STREAM } from './client.js';
import { scriptedApp } from './scripted-app.js';

const body = { files: ['a.py'] };
const KEYS = { AFTERSHOCK_API_KEYS: 'reader-key,writer-key:write:shop+bank' };

test('a key stands for a caller, whose id is the same on every replica and does not show the key', async (t) => {
  const [one, two] = [await listening(t, scriptedApp({ env: KEYS })), await listening(t, scriptedApp({ env: KEYS }))];
  const callerOf = async ({ send }, key) => (await send('/impact', { body, key })).body.caller;
  const [{ id: readerId, ...reader }, { id, ...writer }] = [
    await callerOf(one, 'reader-key'),
    await callerOf(one, 'writer-key'),
  ];

  assert.deepEqual(reader, { write: false, remote: true });
  assert.deepEqual(writer, { write: true, repos: ['shop', 'bank'], remote: true });
  assert.notEqual(id, readerId);
  assert.equal((await callerOf(two, 'writer-key')).id, id);
  assert.doesNotMatch(id, /writer/);
});

test('with keys set, every route that tells of a repository needs one, and the health routes do not', async (t) => {
  const { send } = await listening(t, scriptedApp({ env: KEYS }));
  for (const [method, path] of [
    ['POST', '/impact'],
    ['POST', '/tools/list_repos'],
    ['POST', '/mcp'],
    ['GET', '/threads/1'],
    ['DELETE', '/threads/1'],
  ]) {
    for (const key of [undefined, 'reader', 'writer-key:write']) {
      const reply = await send(path, { method, key });
      assertProblem(reply, 401, 'unauthorized');
      assert.equal(reply.headers['www-authenticate'], 'Bearer');
    }
  }
  for (const path of ['/healthz', '/readyz'])
    assert.equal((await send(path, { headers: { host: 'pod.example' } })).status, 200);
});

test('listening beyond loopback needs keys or the flag, and then a caller with no key may only read', async (t) => {
  assert.deepEqual(['localhost', '127.0.0.2', '::1', '0.0.0.0', '::', '', '127.example.com'].map(isLoopback), [
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
  await assert.rejects(serve(scriptedApp(), { host: '0.0.0.0', port: 0, sources: [], index: false }), {
    code: 'invalid_settings',
    message: /--allow-anonymous/,
  });

  const mayWrite = async (host) =>
    (await (await listening(t, scriptedApp(), { host })).send('/impact', { body })).body.caller.write;
  assert.deepEqual([await mayWrite('127.0.0.1'), await mayWrite('0.0.0.0')], [true, false]);
});

test('Host must be localhost, an address or a listed name', async (t) => {
  const { send } = await listening(t, scriptedApp({ env: { AFTERSHOCK_HOSTS: 'Impact.example.com' } }));
  for (const host of ['localhost:1', '[::1]:1', '192.0.2.7', 'impact.example.com:8443', 'IMPACT.example.com.']) {
    assert.equal((await send('/impact', { body, headers: { host } })).status, 200, host);
  }
  for (const host of [
    'other.example',
    'localhost.other.example',
    'other.example@localhost',
    '127.0.0.1.other.example',
  ]) {
    for (const path of ['/impact', '/mcp'])
      assertProblem(await send(path, { body, headers: { host } }), 403, 'forbidden', /AFTERSHOCK_HOSTS/);
  }
});

test("Origin must be the service's own or a listed one, which also gets CORS headers", async (t) => {
  const listed = 'https://chat.example.com';
  const env = { ...KEYS, AFTERSHOCK_CORS_ORIGINS: listed, AFTERSHOCK_HOSTS: 'impact.example.com' };
  const { url, send } = await listening(t, scriptedApp({ env }));
  const from = (origin, more) =>
    send('/impact', { body, key: 'reader-key', ...more, headers: { origin, ...more?.headers } });

  for (const origin of [url, 'https://impact.example.com']) assert.equal((await from(origin)).status, 200);
  for (const origin of ['https://other.example', 'http://127.0.0.1:1', 'null', `${listed}.other.example`]) {
    const reply = await from(origin);
    assertProblem(reply, 403, 'forbidden', /AFTERSHOCK_CORS_ORIGINS/);
    assert.equal(reply.headers['access-control-allow-origin'], undefined);
  }

  const asking = { 'access-control-request-method': 'POST', 'access-control-request-headers': 'authorization' };
  const preflight = await from(listed, { method: 'OPTIONS', key: undefined, body: undefined, headers: asking });
  assert.deepEqual([preflight.status, preflight.headers['access-control-allow-headers']], [204, 'authorization']);
  for (const more of [{}, { headers: STREAM }, { key: 'wrong' }]) {
    assert.equal((await from(listed, more)).headers['access-control-allow-origin'], listed);
  }
});

test('the rate limit counts each key apart, and wrong keys by address', async (t) => {
  const { send } = await listening(t, scriptedApp({ env: { ...KEYS, AFTERSHOCK_RATE_LIMIT: '2' } }));
  const statuses = async (keys) => {
    const replies = [];
    for (const key of keys) replies.push((await send('/impact', { body, key })).status);
    return replies;
  };
  assert.deepEqual(await statuses(['a', 'b', 'c']), [401, 401, 429]);
  assert.deepEqual(await statuses(['reader-key', 'reader-key', 'reader-key', 'writer-key']), [200, 200, 429, 200]);

  const refused = await send('/impact', { body, key: 'reader-key' });
  assertProblem(refused, 429, 'rate_limited');
  assert.ok(refused.headers['retry-after'] >= 1 && refused.headers['retry-after'] <= 60);
  assert.equal((await send('/healthz')).status, 200);
});

test('with no keys the rate limit applies only beyond loopback', async (t) => {
  const secondStatus = async (host) => {
    const { send } = await listening(t, scriptedApp({ env: { AFTERSHOCK_RATE_LIMIT: '1' } }), { host });
    await send('/impact', { body });
    return (await send('/impact', { body })).status;
  };
  assert.deepEqual([await secondStatus('127.0.0.1'), await secondStatus('0.0.0.0')], [200, 429]);
});
