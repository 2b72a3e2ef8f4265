import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { cleanEnv, PROJECT } from '../support/cli.js';
import { eventually, send } from './client.js';

export const COMMAND = join(PROJECT, 'bin/aftershock.js');

/** `aftershock serve` as a process of its own. */
export function spawnService(args, env) {
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', ...args], { env: cleanEnv(env) });
  const service = { child, output: '', log: '', exited: once(child, 'close').then(([status]) => status) };
  child.stdout.on('data', (chunk) => (service.output += chunk));
  child.stderr.on('data', (chunk) => (service.log += chunk));
  return service;
}

/** The same, once it is ready. */
export async function startService(args, env) {
  const service = spawnService(args, env);
  const url = await eventually(() => {
    if (service.child.exitCode !== null) throw new Error(`serve ended: ${service.log}`);
    return /Ready on ([^"]+)"/.exec(service.log)?.[1];
  });
  return Object.assign(service, {
    url,
    send: (path, options) => send(url + path, options),
    stop() {
      service.child.kill('SIGTERM');
      return service.exited;
    },
  });
}
