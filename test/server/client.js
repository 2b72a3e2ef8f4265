import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { buildServer } from '../../src/server/http/build-server.ts';

/** Starts a request on a real socket. Unlike `fetch`, it can send any Host. A `body` that is not text or bytes goes as JSON. */
export function begin(url, { body, key, headers, method = body === undefined ? 'GET' : 'POST' } = {}) {
  const outgoing = request(url, {
    method,
    agent: false,
    headers: {
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...(key && { authorization: `Bearer ${key}` }),
      ...headers,
    },
  });
  // A refused upload can end in a reset after the reply has come.
  outgoing.on('error', () => {});
  outgoing.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  return { outgoing, reply: once(outgoing, 'response').then(([reply]) => reply) };
}

export async function send(url, options) {
  const reply = await begin(url, options).reply;
  const content = await text(reply);
  const isJson = reply.headers['content-type']?.includes('json') && content;
  return {
    status: reply.statusCode,
    headers: reply.headers,
    text: content,
    body: isJson ? JSON.parse(content) : undefined,
  };
}

/** The service on a free loopback port, until the test or suite `t` ends. */
export async function listening(t, app, options) {
  const logged = [];
  const server = await buildServer(app, { log: { write: (line) => logged.push(line) }, ...options });
  const url = await server.listen({ host: '127.0.0.1', port: 0 });
  t.after(() => server.close());
  return { server, url, logged, send: (path, more) => send(url + path, more) };
}

export const STREAM = { accept: 'text/event-stream' };

export const eventsOf = (stream) =>
  [...stream.matchAll(/^event: (.*)\ndata: (.*)\n\n/gm)].map(([, event, data]) => ({ event, data: JSON.parse(data) }));

export function assertProblem(reply, status, code, detail = /./) {
  assert.deepEqual([reply.status, reply.body?.status, reply.body?.code], [status, status, code], reply.text);
  assert.match(reply.headers['content-type'], /^application\/problem\+json/);
  assert.match(reply.body.detail, detail);
}

export async function eventually(check) {
  for (const deadline = Date.now() + 60_000; ;) {
    const result = await check();
    if (result) return result;
    assert.ok(Date.now() < deadline, `never true: ${check}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
