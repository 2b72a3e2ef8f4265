import type { LocalApp } from '../../app.ts';
import type { AftershockError } from '../../model/errors.ts';
import { activeSpan } from '../../telemetry/span.ts';
import type { Task } from './channel.ts';
import type { Perform } from './tasks.ts';
import { Worker } from './worker.ts';

const POOL_TIMES = {
  /** A new worker must load its snapshots, so a shorter wait for a warm one is the better deal. */
  growAfterMs: 250,
  /** After this long without a task, a worker other than the first gives its memory back. */
  idleMs: 5 * 60_000,
};

interface Waiting extends PromiseWithResolvers<unknown> {
  task: Task;
  signal?: AbortSignal;
  since: number;
}

/** Hands tasks to workers, first come first served. The oldest idle worker is asked first, as it is the warmest. */
export class Pool {
  readonly #app: Pick<LocalApp, 'settings' | 'catalog'>;
  readonly #onFault: (cause: unknown) => void;
  readonly #times: typeof POOL_TIMES;
  /** Oldest first, each with the timer that retires it. */
  readonly #workers = new Map<Worker, NodeJS.Timeout>();
  readonly #queue = new Set<Waiting>();
  #growing: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(app: Pick<LocalApp, 'settings' | 'catalog'>, onFault: (cause: unknown) => void, times = POOL_TIMES) {
    this.#app = app;
    this.#onFault = onFault;
    this.#times = times;
    app.catalog.onUnload((repo) => {
      for (const worker of this.#workers.keys()) worker.unload(repo).catch(onFault);
    });
  }

  get size(): number {
    return this.#workers.size;
  }

  /** How long the oldest task that no worker has taken has waited. */
  waitMs(): number {
    const [first] = this.#queue;
    return first ? performance.now() - first.since : 0;
  }

  /** Once `signal` aborts, a task that waits never starts, and one that runs ends at its next step. */
  readonly perform: Perform = async (name, input, signal) => {
    signal?.throwIfAborted();
    const task = { name, input, span: activeSpan() };
    const waiting = { ...Promise.withResolvers<unknown>(), task, signal, since: performance.now() };
    const leave = () => {
      this.#queue.delete(waiting);
      waiting.reject(signal?.reason);
    };
    signal?.addEventListener('abort', leave);
    this.#queue.add(waiting);
    this.#dispatch();
    // The worker runs the task of this name, so its result has that type.
    return waiting.promise.finally(() => signal?.removeEventListener('abort', leave)) as never;
  };

  /** Starts a worker. */
  grow(): void {
    const worker: Worker = new Worker(this.#app, {
      onRoom: () => {
        this.#workers.get(worker)?.refresh();
        this.#dispatch();
      },
      onFailure: (failure) => this.#lose(worker, failure),
    });
    this.#workers.set(worker, setTimeout(() => this.#retire(worker), this.#times.idleMs).unref());
  }

  /** Abort the tasks first. */
  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#growing);
    await Promise.all([...this.#workers.keys()].map((worker) => this.#remove(worker).close()));
  }

  #dispatch(): void {
    if (this.#closed) return;
    clearTimeout(this.#growing);
    const workers = [...this.#workers.keys()];
    const full = workers.length >= this.#app.settings.workers;
    for (const waiting of this.#queue) {
      // A long task may go on for seconds without another pause, so its worker is the last resort.
      const [worker] = workers
        .filter(({ hasRoom, tasks }) => hasRoom && (full || tasks === 0))
        .sort((a, b) => a.tasks - b.tasks);
      if (!worker) break;
      this.#queue.delete(waiting);
      worker.perform(waiting.task, waiting.signal).then(waiting.resolve, waiting.reject);
    }
    if (this.#queue.size === 0 || full || workers.some(({ ready }) => !ready)) return;
    const remainingMs = this.#times.growAfterMs - this.waitMs();
    if (workers.length === 0 || remainingMs <= 0) this.grow();
    else this.#growing = setTimeout(() => this.#dispatch(), remainingMs);
  }

  #retire(worker: Worker): void {
    const [first] = this.#workers.keys();
    if (worker !== first && worker.ready && worker.tasks === 0) this.#remove(worker).close().catch(this.#onFault);
  }

  #lose(worker: Worker, failure: AftershockError): void {
    this.#remove(worker);
    this.#onFault(failure.cause);
    // A worker that cannot even start costs a task, or the pool would start others for ever.
    const [first] = this.#queue;
    if (!worker.ready && first) {
      this.#queue.delete(first);
      first.reject(failure);
    }
    this.#dispatch();
  }

  #remove(worker: Worker): Worker {
    clearTimeout(this.#workers.get(worker));
    this.#workers.delete(worker);
    return worker;
  }
}
