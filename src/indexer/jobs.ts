import type { RunOptions } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import type { Store } from '../store/store.ts';
import { type Job, type JobResult, runJob } from './pipeline/run-job.ts';
import { BackgroundIndexer } from './service/background-indexer.ts';
import { throttled } from './throttled.ts';

/** The indexing that this process is doing, on this thread or in the background. */
export class Jobs {
  readonly #settings: Settings;
  readonly #store: Store;
  readonly #background: BackgroundIndexer | undefined;
  readonly #running = new Map<Promise<JobResult>, string>();
  readonly #closing = new AbortController();

  constructor(settings: Settings, store: Store, inBackground: boolean) {
    this.#settings = settings;
    this.#store = store;
    this.#background = inBackground ? new BackgroundIndexer(settings) : undefined;
  }

  async run(job: Job, { signal, onProgress }: RunOptions = {}): Promise<JobResult> {
    const options = {
      signal: AbortSignal.any(signal ? [signal, this.#closing.signal] : [this.#closing.signal]),
      onProgress: onProgress && throttled(onProgress),
    };
    const result = this.#background?.run(job, options) ?? runJob(job, this.#settings, this.#store, options);
    this.#running.set(result, job.name);
    try {
      return await result;
    } finally {
      this.#running.delete(result);
    }
  }

  runningFor(name: string): Promise<JobResult>[] {
    return [...this.#running].flatMap(([result, other]) => (other === name ? [result] : []));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#background?.close();
    await Promise.allSettled(this.#running.keys());
  }
}
