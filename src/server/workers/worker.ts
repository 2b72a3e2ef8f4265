import type { ChildProcess } from 'node:child_process';
import { extname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LocalApp } from '../../app.ts';
import { connect } from '../../model/connect.ts';
import { AftershockError } from '../../model/errors.ts';
import { SMALL_HEAP } from '../../model/small-heap.ts';
import { startProcess } from '../../model/start-process.ts';
import { underSpan } from '../../telemetry/span.ts';
import type { FrontCalls, Task, WorkerCalls } from './channel.ts';

/** Time to save derived tables and export spans. A worker that is ended by force loses nothing else. */
const CLOSE_PATIENCE_MS = 2500;
const SCRIPT = new URL(`worker-process${extname(import.meta.url)}`, import.meta.url);
/** V8 aborts when its heap is full, which is status 134 on Windows. Linux kills when the machine's memory is. */
const OUT_OF_MEMORY = new Set<string | number | null>(['SIGABRT', 134, 'SIGKILL']);

const NO_MEMORY =
  'most likely for want of memory. Send a smaller change, lower AFTERSHOCK_WORKERS, or raise NODE_OPTIONS=--max-old-space-size.';
const CRASH = "unexpectedly. Send the request again. The service's log has the cause.";

export interface WorkerEvents {
  /** It may be able to take a task. */
  onRoom(): void;
  /** It is gone, and its tasks fail with `failure`. */
  onFailure(failure: AftershockError): void;
}

/** One process with its own snapshots and its own connection to the store. */
export class Worker {
  readonly #child: ChildProcess;
  readonly #calls;
  readonly #events: WorkerEvents;
  /** The task that keeps it busy. Any others are long ones, which pause now and then. */
  #foremost: number | undefined;
  #nextId = 0;
  ready = false;
  tasks = 0;

  constructor({ settings, catalog }: Pick<LocalApp, 'settings' | 'catalog'>, events: WorkerEvents) {
    this.#events = events;
    this.#child = startProcess(SCRIPT, [SMALL_HEAP]);
    this.#calls = connect<WorkerCalls, FrontCalls>(this.#child, {
      settings: () => settings,
      standing: (repo, aside, span) => underSpan(span, () => catalog.standing(repo, aside)),
      ready: () => {
        this.ready = true;
        events.onRoom();
      },
      paused: (id) => this.#makeRoom(id),
    });
    this.#child.on('error', (error) => this.#fail(CRASH, error));
    this.#child.on('exit', (status, signal) => {
      const end = signal ?? status;
      this.#fail(OUT_OF_MEMORY.has(end) ? NO_MEMORY : CRASH, new Error(`The process ended with ${end}.`));
    });
  }

  get hasRoom(): boolean {
    return this.ready && this.#foremost === undefined;
  }

  /** Once `signal` aborts, the task ends at its next step. */
  async perform(task: Task, signal?: AbortSignal): Promise<unknown> {
    const id = (this.#foremost = this.#nextId++);
    const cancel = () => void this.#calls.cancel.asEvent(id);
    signal?.addEventListener('abort', cancel);
    this.tasks += 1;
    try {
      return await this.#calls.perform(id, task);
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.tasks -= 1;
      this.#makeRoom(id);
    }
  }

  async unload(repo: string): Promise<void> {
    if (this.ready) await this.#calls.unload(repo);
  }

  async close(): Promise<void> {
    if (this.ready)
      await Promise.race([Promise.allSettled([this.#calls.close()]), sleep(CLOSE_PATIENCE_MS, null, { ref: false })]);
    this.#calls.$close(new AftershockError('shutting_down', 'The service is stopping. Send the request again.'));
    this.#child.kill('SIGKILL');
  }

  #makeRoom(id: number): void {
    if (this.#foremost === id) this.#foremost = undefined;
    this.#events.onRoom();
  }

  #fail(how: string, cause: Error): void {
    if (this.#calls.$closed) return;
    const failure = new AftershockError('worker_failed', `The worker that had this request ended, ${how}`, { cause });
    this.#calls.$close(failure);
    this.#events.onFailure(failure);
  }
}
