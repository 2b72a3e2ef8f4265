import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { AftershockError } from '../../model/errors.ts';
import type { RunOptions } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import type { Job, JobResult } from '../pipeline/run-job.ts';
import { startThread } from '../start-thread.ts';
import { within } from '../within.ts';
import type { FromThread, ToThread } from './messages.ts';

/** A thread that is ended by force loses nothing, since every write is one transaction. */
const CLOSE_PATIENCE_MS = 1500;

interface Pending extends PromiseWithResolvers<JobResult> {
  options: RunOptions;
}

/** Runs jobs in a thread with its own connection to the store, so that a service keeps answering meanwhile. */
export class BackgroundIndexer {
  readonly #settings: Settings;
  readonly #pending = new Map<number, Pending>();
  #thread: Worker | undefined;
  #nextId = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async run(job: Job, options: RunOptions): Promise<JobResult> {
    const { signal } = options;
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const pending = { ...Promise.withResolvers<JobResult>(), options };
    const stop = () => this.#send({ type: 'stop', id });
    this.#pending.set(id, pending);
    this.#thread ??= this.#start();
    this.#thread.ref();
    this.#send({ type: 'run', id, job });
    signal?.addEventListener('abort', stop);
    try {
      return await pending.promise;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', stop);
      this.#pending.delete(id);
      if (this.#pending.size === 0) this.#thread?.unref();
    }
  }

  /** Abort the running jobs first. */
  async close(): Promise<void> {
    const thread = this.#thread;
    if (!thread) return;
    const exited = Promise.allSettled([once(thread, 'exit')]);
    await within(CLOSE_PATIENCE_MS, Promise.allSettled(this.#pending.values().map(({ promise }) => promise)));
    thread.ref();
    this.#send({ type: 'close' });
    await within(CLOSE_PATIENCE_MS, exited);
    await thread.terminate();
  }

  #send(message: ToThread): void {
    this.#thread?.postMessage(message);
  }

  #start(): Worker {
    // If it dies, say for want of memory, its jobs fail and the next job starts another.
    const fail = (error: unknown) => {
      if (this.#thread !== thread) return;
      this.#thread = undefined;
      for (const { reject } of this.#pending.values()) reject(error);
    };
    const thread: Worker = startThread('service/indexer-thread', { workerData: this.#settings })
      .on('message', (message: FromThread) => this.#receive(message))
      .on('error', fail)
      .on('exit', () => fail(new AftershockError('indexing', 'Indexing was stopped before it ended. Try again.')));
    return thread;
  }

  #receive(message: FromThread): void {
    const pending = this.#pending.get(message.id);
    if (message.type === 'progress') pending?.options.onProgress?.(message.progress);
    else if (message.type === 'done') pending?.resolve(message.result);
    else if (message.code) pending?.reject(new AftershockError(message.code, message.message));
    else pending?.reject(Object.assign(new Error(message.message), { stack: message.stack }));
  }
}
