// Runs the built command as users do.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder } from '../support/scratch.js';

const BIN = join(import.meta.dirname, '../../bin/aftershock.js');
/** Generous: it ends only a test that has already failed. */
const PATIENCE_MS = 120_000;

/** The settings of a machine with nothing stored. */
export const machine = (env) => ({ PATH: process.env.PATH, AFTERSHOCK_HOME: scratchFolder('home'), ...env });

/** `fileBlocks` caps the size of every file that it writes, in blocks of 512 bytes. */
export function start(args, { env, cwd, fileBlocks = 'unlimited' }) {
  const child = spawn('sh', ['-c', `ulimit -f ${fileBlocks}; exec "$@"`, 'sh', process.execPath, BIN, ...args], {
    env,
    cwd,
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (output[name] += data));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  return { child, output, ended };
}

export const run = (args, options) => start(args, options).ended;

export async function succeed(args, options) {
  const { status, stdout, stderr } = await run(args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

export async function until(what, check) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const result = await check();
    if (result) return result;
  }
  return assert.fail(`Waited in vain for ${what}.`);
}

/** A ready service, which ends with the test. */
export async function serve(t, args, options) {
  const { child, output, ended } = start(['serve', '--port', '0', ...args], options);
  const kill = () => (child.kill('SIGKILL'), ended);
  t.after(kill);
  const [, origin] = await until('the service', () => {
    assert.equal(child.exitCode, null, output.stderr);
    return /Ready on (http:[^\s"]+)/.exec(output.stderr + output.stdout);
  });
  async function request(path, body) {
    const post = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const response = await fetch(origin + path, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) });
    return { status: response.status, body: await response.json() };
  }
  return { request, kill };
}

/** Asks again and again from several clients. The function that it gives stops them, and gives every reply. */
export function load(t, ask, clients = 4) {
  const replies = [];
  let running = true;
  const loops = Array.from({ length: clients }, async (_, client) => {
    for (; running; await sleep(20)) replies.push(await ask(client).catch((error) => ({ status: 'no reply', error })));
  });
  const stop = async () => {
    running = false;
    await Promise.all(loops);
    return replies;
  };
  t.after(stop);
  return { replies, stop };
}
