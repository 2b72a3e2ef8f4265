import { type ChildProcess, fork } from 'node:child_process';
import { getPriority, setPriority } from 'node:os';

const [STEP, LOWEST] = [10, 19];

/** Starts a part of the service. It gives way to the process that answers HTTP. */
export function startProcess(script: URL, execArgv: string[] = []): ChildProcess {
  // The parent's own flags, such as --eval or --test, are not for a child.
  const child = fork(script, { execArgv, serialization: 'advanced', stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  try {
    if (child.pid !== undefined) setPriority(child.pid, Math.min(LOWEST, getPriority() + STEP));
  } catch {
    // A sandbox may forbid it, and the work is done all the same.
  }
  return child;
}

/** For such a part itself. A terminal or systemd signals every process of the service, but running requests may still finish. */
export function liveWithParent(): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('disconnect', () => process.exit());
}
