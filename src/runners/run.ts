import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { AftershockError, messageOf } from '../model/errors.ts';
import { sure } from '../model/sure.ts';

export const cannotRun = (program: string, cause: unknown): AftershockError =>
  new AftershockError('invalid_request', `Cannot run ${program}: ${messageOf(cause)}. Check that it is on the PATH.`, {
    cause,
  });

/** Runs a command on this terminal, and gives its status as a shell would. */
export async function runCommand(
  argv: readonly string[],
  options: { cwd?: string; env: NodeJS.ProcessEnv },
): Promise<number> {
  const program = sure(argv[0]);
  const child = spawn(program, argv.slice(1), { ...options, stdio: 'inherit' });
  const forward = () => child.kill('SIGTERM');
  process.on('SIGTERM', forward);
  try {
    await once(child, 'exit');
  } catch (cause) {
    throw cannotRun(program, cause);
  } finally {
    process.off('SIGTERM', forward);
  }
  return child.signalCode ? 128 + constants.signals[child.signalCode] : sure(child.exitCode);
}
