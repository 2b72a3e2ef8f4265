import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { dialectOf } from '../../languages/paths.ts';
import { startThread } from '../start-thread.ts';
import { MAX_FILE_BYTES } from './classify.ts';
import { type FileToRead, readFile, type Reading } from './read-file.ts';

// Work is counted in bytes to parse. A thread takes as long to start and warm up as about half of WORK_PER_THREAD.
const WORK_PER_THREAD = 1_000_000;
const WORK_PER_BATCH = 64_000;
/** Keeps a thread busy while this one parses a large file, and cannot hand out more. */
const BATCHES_AHEAD = 4;
const MAX_THREADS = 7;

const workOf = ({ path, size }: FileToRead): number => 200 + Math.min(size, MAX_FILE_BYTES) / (dialectOf(path) ? 1 : 30);

/** Reads and parses `files`, on this thread and on as many more as the job is worth. The order of results varies. */
export async function readFiles(
  root: string,
  files: readonly FileToRead[],
  take: (file: FileToRead, reading: Reading) => void,
  signal?: AbortSignal,
): Promise<void> {
  const batches = inBatches(files);
  const worth = Math.floor(files.reduce((sum, file) => sum + workOf(file), 0) / WORK_PER_THREAD);
  const count = Math.min(worth, availableParallelism() - 1, MAX_THREADS);
  const threads = Array.from({ length: count }, () => startThread('files/reader-thread', {}));
  const readHere = async () => {
    // From the other end, so that fewer threads have to load each language.
    for (let batch = batches.pop(); batch; batch = batches.pop()) {
      for (const file of batch) take(file, await readFile(root, file));
      await setImmediate(undefined, { signal });
    }
  };
  const here = readHere();
  try {
    await Promise.all([here, ...threads.map((thread) => readThere(thread, root, batches, take))]);
  } finally {
    batches.length = 0;
    for (const thread of threads) void thread.removeAllListeners('message').terminate();
    await Promise.allSettled([here]);
  }
}

function readThere(
  thread: Worker,
  root: string,
  batches: FileToRead[][],
  take: (file: FileToRead, reading: Reading) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const sent: FileToRead[][] = [];
    const send = () => {
      // Near the end nothing is queued, or this thread would sit idle while the other works through its queue.
      while (batches.length > 0 && sent.length < Math.min(BATCHES_AHEAD, batches.length)) {
        const batch = batches.shift() ?? [];
        sent.push(batch);
        thread.postMessage({ root, batch });
      }
      if (sent.length === 0) resolve();
    };
    thread.on('error', reject).on('message', (readings: Reading[]) => {
      try {
        const batch = sent.shift() ?? [];
        batch.forEach((file, index) => take(file, readings[index] ?? 'nothing'));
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
