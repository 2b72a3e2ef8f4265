import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { extname } from 'node:path';
import { AftershockError } from '../../model/errors.ts';
import type { RunOptions } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import { startProcess } from '../../model/start-process.ts';
import type { Job, JobResult } from '../pipeline/run-job.ts';
import { within } from '../within.ts';
import type { FromIndexer, ToIndexer } from './messages.ts';

const SCRIPT = new URL(`indexer-process${extname(import.meta.url)}`, import.meta.url);
/** A process that is ended by force loses nothing, since every write is one transaction. */
const CLOSE_PATIENCE_MS = 1500;

interface Pending extends PromiseWithResolvers<JobResult> {
  options: RunOptions;
}

/** Runs jobs in a process with its own connection to the store, so that a service keeps answering meanwhile. */
export class BackgroundIndexer {
  readonly #settings: Settings;
  readonly #pending = new Map<number, Pending>();
  #child: ChildProcess | undefined;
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
    this.#child ??= this.#start();
    this.#waitForIt(true);
    this.#send({ type: 'run', id, job, settings: this.#settings });
    signal?.addEventListener('abort', stop);
    try {
      return await pending.promise;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', stop);
      this.#pending.delete(id);
      if (this.#pending.size === 0) this.#waitForIt(false);
    }
  }

  /** Abort the running jobs first. */
  async close(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    const exited = Promise.allSettled([once(child, 'exit')]);
    await within(CLOSE_PATIENCE_MS, Promise.allSettled(this.#pending.values().map(({ promise }) => promise)));
    this.#waitForIt(true);
    this.#send({ type: 'close' });
    await within(CLOSE_PATIENCE_MS, exited);
    child.kill('SIGKILL');
    await exited;
  }

  #send(message: ToIndexer): void {
    // Its exit tells of any failure to send.
    this.#child?.send(message, () => {});
  }

  /** An idle indexer must not keep this process alive. */
  #waitForIt(waits: boolean): void {
    for (const handle of [this.#child, this.#child?.channel]) handle?.[waits ? 'ref' : 'unref']();
  }

  #start(): ChildProcess {
    // If it dies, say for want of memory, its jobs fail and the next job starts another.
    const fail = (error: unknown) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      for (const { reject } of this.#pending.values()) reject(error);
    };
    const child: ChildProcess = startProcess(SCRIPT)
      .on('message', (message: FromIndexer) => this.#receive(message))
      .on('error', fail)
      .on('exit', () => fail(new AftershockError('indexing', 'Indexing was stopped before it ended. Try again.')));
    return child;
  }

  #receive(message: FromIndexer): void {
    const pending = this.#pending.get(message.id);
    if (message.type === 'progress') pending?.options.onProgress?.(message.progress);
    else if (message.type === 'done') pending?.resolve(message.result);
    else if (message.code) pending?.reject(new AftershockError(message.code, message.message));
    else pending?.reject(Object.assign(new Error(message.message), { stack: message.stack }));
  }
}
