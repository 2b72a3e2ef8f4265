import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

/**
 * V8's defaults suit a long run with cores to spare. A first index is a short one that needs them all, and each of
 * these two settings saves it about a tenth of its CPU time on Django. They hold for the whole process, so a service,
 * which indexes in a thread, goes without.
 */
export function tuneEngine({ everyCoreBusy }: { everyCoreBusy: boolean }): void {
  if (!isMainThread) return;
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
  if (everyCoreBusy) setFlagsFromString('--no-parallel-scavenge');
}
