import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { scratchFolder } from './scratch.js';

export const PROJECT = join(import.meta.dirname, '../..');

/** An environment with none of the developer's own settings. */
export const cleanEnv = (env = {}) => ({
  PATH: process.env.PATH,
  HOME: scratchFolder('home'),
  AFTERSHOCK_HOME: scratchFolder('indexes'),
  ...env,
});

export async function runProgram(program, args, { input, ...options }) {
  const child = spawn(program, args, options);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** Runs the built command in `cwd`. Its runs share one index. */
export function commandIn(cwd, settings) {
  const env = cleanEnv(settings);
  return (args, options) =>
    runProgram(process.execPath, [join(PROJECT, 'bin/aftershock.js'), ...args], {
      cwd,
      ...options,
      env: { ...env, ...options?.env },
    });
}
