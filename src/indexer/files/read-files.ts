import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { dialectOf } from '../../languages/paths.ts';
import { MAX_FILE_BYTES } from './classify.ts';
import { type FileToRead, readFile, type ReadResult } from './read-file.ts';

const SCRIPT = new URL(`reader-thread${extname(import.meta.url)}`, import.meta.url);
// Work is counted in bytes to parse. A thread takes as long to start and warm up as about half of WORK_PER_THREAD.
const WORK_PER_THREAD = 1_000_000;
/** Below this, V8's compilers and git keep one core busy, and a thread on it would only compile the same code again. */
const WORK_FOR_LAST_CORE = 8_000_000;
const WORK_PER_BATCH = 64_000;
/** Keeps a thread busy while this one stores its results, and cannot hand out more. */
const BATCHES_AHEAD = 3;
const MAX_THREADS = 8;
/** On hono, half of this costs a tenth more time, and V8's default of twice this 120 MB more for no gain. */
const YOUNG_GENERATION_MB = 96;
/** With less than 2,048, V8 lets the heap double between collections, and not grow fourfold. */
const OLD_GENERATION_MB = 2000;

const workOf = ({ path, size }: FileToRead): number =>
  200 + Math.min(size, MAX_FILE_BYTES) / (dialectOf(path) ? 1 : 30);

function threadsFor(files: readonly FileToRead[]): number {
  const work = files.reduce((sum, file) => sum + workOf(file), 0);
  const cores = availableParallelism() - (work < WORK_FOR_LAST_CORE ? 1 : 0);
  return Math.min(Math.floor(work / WORK_PER_THREAD), cores, MAX_THREADS);
}

/**
 * Reads and parses `files`, in as many threads as the job is worth. The order of results varies. This thread parses
 * only a small job: the memory of the others is returned when they end, before resolution needs it.
 */
export async function readFiles(
  root: string,
  files: readonly FileToRead[],
  take: (file: FileToRead, reading: ReadResult) => void,
  signal?: AbortSignal,
): Promise<void> {
  signal?.throwIfAborted();
  const batches = inBatches(files);
  const count = threadsFor(files);
  const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB, maxOldGenerationSizeMb: OLD_GENERATION_MB };
  // The parent's own flags, such as --eval or --test, are not for a thread.
  const threads = Array.from({ length: count }, () => new Worker(SCRIPT, { execArgv: [], resourceLimits }));
  if (threads.length === 0) {
    for (const batch of batches) {
      for (const file of batch) take(file, await readFile(root, file));
      await setImmediate(undefined, { signal });
    }
    return;
  }
  const stopped = Promise.withResolvers<never>();
  const stop = () => stopped.reject(signal?.reason);
  signal?.addEventListener('abort', stop);
  try {
    await Promise.race([stopped.promise, Promise.all(threads.map((thread) => readThere(thread, root, batches, take)))]);
  } finally {
    signal?.removeEventListener('abort', stop);
    for (const thread of threads) void thread.removeAllListeners('message').terminate();
  }
}

function readThere(
  thread: Worker,
  root: string,
  batches: FileToRead[][],
  take: (file: FileToRead, reading: ReadResult) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const sent: FileToRead[][] = [];
    const send = () => {
      // Near the end nothing is queued, or one thread would sit idle while another works through its queue.
      while (batches.length > 0 && sent.length < Math.min(BATCHES_AHEAD, batches.length)) {
        const batch = batches.shift() ?? [];
        sent.push(batch);
        thread.postMessage({ root, batch });
      }
      if (sent.length === 0) resolve();
    };
    thread.on('error', reject).on('message', (results: ReadResult[]) => {
      try {
        const batch = sent.shift() ?? [];
        batch.forEach((file, index) => take(file, results[index] ?? 'nothing'));
        send();
      } catch (error) {
        reject(error);
      }
    });
    send();
  });
}

function inBatches(files: readonly FileToRead[]): FileToRead[][] {
  const batches: FileToRead[][] = [];
  let work = Infinity;
  for (const file of files) {
    if (work >= WORK_PER_BATCH) {
      batches.push([]);
      work = 0;
    }
    batches.at(-1)?.push(file);
    work += workOf(file);
  }
  return batches;
}
