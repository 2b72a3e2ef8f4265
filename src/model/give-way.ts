import { getPriority, setPriority } from 'node:os';

const [STEP, LOWEST] = [10, 19];

/** Lets the thread that answers HTTP go before the calling one. Only on Linux does each thread have its own priority. */
export function giveWay(): void {
  if (process.platform !== 'linux') return;
  try {
    setPriority(Math.min(LOWEST, getPriority() + STEP));
  } catch {
    // A sandbox may forbid it, and the work is done all the same.
  }
}
