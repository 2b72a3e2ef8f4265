import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { percentile } from './measure.js';
import { AFTERSHOCK } from './tools.js';

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** Runs `work` against `aftershock serve`, once that is ready. */
export async function withServer(sources, env, work) {
  const port = await freePort();
  const [program, ...args] = [...AFTERSHOCK, 'serve', ...sources, '--port', String(port)];
  const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
  const agent = new Agent({ keepAlive: true });

  /** The time runs to the last byte. Reading the JSON is the client's own work. */
  async function send(path, body) {
    const started = performance.now();
    const method = body ? 'POST' : 'GET';
    const outgoing = request({
      host: '127.0.0.1',
      port,
      path,
      method,
      agent,
      headers: { 'content-type': 'application/json' },
    });
    const [response] = await once(outgoing.end(body && JSON.stringify(body)), 'response');
    const bytes = Buffer.concat(await response.toArray());
    return { status: response.statusCode, milliseconds: performance.now() - started, json: () => JSON.parse(bytes) };
  }
  async function ask(path, body) {
    const reply = await send(path, body);
    if (reply.status !== 200) throw new Error(`${path} gave ${reply.status}: ${reply.json().detail}`);
    return reply;
  }
  const megabytes = (field) =>
    Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]) / 1024;

  try {
    while ((await Promise.allSettled([ask('/readyz')]))[0].status === 'rejected') {
      if (child.exitCode !== null || child.signalCode) throw new Error(`The service ended:\n${log}`);
      await setTimeout(200);
    }
    return await work({ send, ask, peakMemory: () => megabytes('VmHWM'), memory: () => megabytes('VmRSS') });
  } finally {
    agent.destroy();
    child.kill();
    await exited;
  }
}

export const spreadOf = (times) => ({
  requests: times.length,
  'p50 ms': percentile(times, 0.5),
  'p95 ms': percentile(times, 0.95),
  'max ms': percentile(times, 1),
});
