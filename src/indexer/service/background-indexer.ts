import { once } from 'node:events';
import { extname } from 'node:path';
import { connect } from '../../model/connect.ts';
import { AftershockError } from '../../model/errors.ts';
import type { Progress, RunOptions } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import { startProcess } from '../../model/start-process.ts';
import type { Job, JobResult } from '../pipeline/run-job.ts';
import { within } from '../within.ts';

const SCRIPT = new URL(`indexer-process${extname(import.meta.url)}`, import.meta.url);
/** A process that is ended by force loses nothing, since every write is one transaction. */
const CLOSE_PATIENCE_MS = 1500;

export interface IndexerCalls {
  run(id: number, job: Job, settings: Settings): Promise<JobResult>;
  stop(id: number): void;
  close(): Promise<void>;
}

export interface ServiceCalls {
  progress(id: number, progress: Progress): void;
}

/** If it dies, say for want of memory, its jobs fail. */
function startIndexer(own: ServiceCalls) {
  const child = startProcess(SCRIPT);
  const calls = connect<IndexerCalls, ServiceCalls>(child, own);
  child.on('error', (error) => calls.$close(error));
  child.on('exit', () =>
    calls.$close(new AftershockError('indexing', 'Indexing was stopped before it ended. Try again.')),
  );
  return { child, calls };
}

/** Runs jobs in a process with its own connection to the store, so that a service keeps answering meanwhile. */
export class BackgroundIndexer {
  readonly #settings: Settings;
  readonly #pending = new Map<number, { result: Promise<JobResult>; options: RunOptions }>();
  #indexer: ReturnType<typeof startIndexer> | undefined;
  #nextId = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async run(job: Job, options: RunOptions): Promise<JobResult> {
    const { signal } = options;
    signal?.throwIfAborted();
    if (!this.#indexer || this.#indexer.calls.$closed)
      this.#indexer = startIndexer({
        progress: (id, progress) => this.#pending.get(id)?.options.onProgress?.(progress),
      });
    const { calls } = this.#indexer;
    const id = this.#nextId++;
    const result = calls.run(id, job, this.#settings);
    const stop = () => void Promise.allSettled([calls.stop.asEvent(id)]);
    this.#pending.set(id, { result, options });
    this.#waitForIt(true);
    signal?.addEventListener('abort', stop);
    try {
      return await result;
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
    if (!this.#indexer || this.#indexer.calls.$closed) return;
    const { child, calls } = this.#indexer;
    const exited = Promise.allSettled([once(child, 'exit')]);
    await within(CLOSE_PATIENCE_MS, Promise.allSettled(this.#pending.values().map(({ result }) => result)));
    await within(CLOSE_PATIENCE_MS, Promise.allSettled([calls.close()]));
    this.#waitForIt(true);
    child.kill('SIGKILL');
    await exited;
  }

  /** An idle indexer must not keep this process alive. */
  #waitForIt(waits: boolean): void {
    const child = this.#indexer?.child;
    for (const handle of [child, child?.channel]) handle?.[waits ? 'ref' : 'unref']();
  }
}
