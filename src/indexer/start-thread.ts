import { extname } from 'node:path';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts the module at `path`, which is relative to this folder and has no extension: it differs once compiled. */
export function startThread(path: string, options: WorkerOptions): Worker {
  // The parent's own flags, such as --eval or --test, are not for a thread.
  return new Worker(new URL(path + extname(import.meta.url), import.meta.url), { execArgv: [], ...options });
}
