import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { AftershockError, messageOf } from '../model/errors.ts';
import { at, sure } from '../model/sure.ts';

/** The status as a shell gives it. */
export async function runCommand(
  argv: readonly string[],
  { cwd, env }: { cwd?: string; env: NodeJS.ProcessEnv },
): Promise<number> {
  const program = at(argv, 0);
  const child = spawn(program, argv.slice(1), { stdio: 'inherit', cwd, env });
  const forward = () => child.kill('SIGTERM');
  process.on('SIGTERM', forward);
  try {
    await once(child, 'exit');
  } catch (cause) {
    throw new AftershockError(
      'invalid_request',
      `Cannot run ${program}: ${messageOf(cause)}. Check that it is on the PATH.`,
      { cause },
    );
  } finally {
    process.off('SIGTERM', forward);
  }
  return child.signalCode ? 128 + constants.signals[child.signalCode] : sure(child.exitCode);
}
