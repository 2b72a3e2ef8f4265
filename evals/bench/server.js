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

  function begin(path, body, accept = 'application/json') {
    const headers = { 'content-type': 'application/json', accept };
    const outgoing = request({ host: '127.0.0.1', port, path, method: body ? 'POST' : 'GET', agent, headers });
    return outgoing.end(body && JSON.stringify(body));
  }
  /** The time runs to the last byte. Reading the JSON is the client's own work. */
  async function send(path, body) {
    const started = performance.now();
    const [response] = await once(begin(path, body), 'response');
    const bytes = Buffer.concat(await response.toArray());
    return { status: response.statusCode, milliseconds: performance.now() - started, json: () => JSON.parse(bytes) };
  }
  async function ask(path, body) {
    const reply = await send(path, body);
    if (reply.status !== 200) throw new Error(`${path} gave ${reply.status}: ${reply.json().detail}`);
    return reply;
  }
  /** Asks for a stream, and closes it this long after the request is sent. */
  async function abandon(path, body, afterMs) {
    const outgoing = begin(path, body, 'text/event-stream').on('error', () => {});
    await once(outgoing, 'finish');
    if (afterMs > 0) await setTimeout(afterMs);
    outgoing.destroy();
  }
  /** Adds up a figure of the service's process and its workers. */
  function total(file, figureIn) {
    const workers = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return [child.pid, ...workers].reduce(
      (sum, pid) => sum + figureIn(readFileSync(`/proc/${pid}/${file}`, 'utf8')),
      0,
    );
  }
  const megabytes = (field) =>
    total('status', (text) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(text)[1]) / 1024);
  // Fields 14 and 15 are the user and system time, in hundredths of a second.
  const cpuSeconds = () =>
    total('stat', (text) => {
      const [user, system] = text.split(') ')[1].split(' ').slice(11);
      return (Number(user) + Number(system)) / 100;
    });

  try {
    while ((await Promise.allSettled([ask('/readyz')]))[0].status === 'rejected') {
      if (child.exitCode !== null || child.signalCode) throw new Error(`The service ended:\n${log}`);
      await setTimeout(200);
    }
    return await work({
      send,
      ask,
      abandon,
      cpuSeconds,
      peakMemory: () => megabytes('VmHWM'),
      memory: () => megabytes('VmRSS'),
    });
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
