import { messageOf, type Warning } from '../model/errors.ts';
import { sure } from '../model/sure.ts';
import type { JobResult } from './pipeline/run-job.ts';
import type { FolderWatch } from './service/folder-watch.ts';
import { within } from './within.ts';

/** A watch is deaf to edits made by another machine on a network share, so its silence is checked this often. */
const TRUST_SILENCE_MS = 15_000;
/** After this long without a look at the whole checkout, an edit brings one about. */
const TRUST_EVENTS_MS = 300_000;
/** A refresh that keeps failing, say on a full disk, may take up one part in this many of the time. */
const RETRY_FACTOR = 10;
const CHEAP_FAILURE_MS = 2000;

const STILL_RUNNING: Warning = {
  code: 'stale_index',
  message:
    'The checkout has moved and is still being indexed, so this answer comes from the index before. Ask again soon.',
};

export interface FreshnessOptions {
  /** Looks at the checkout, and updates the index if that has moved. `touched` are the only paths that can have. */
  refresh: (touched?: string[]) => Promise<JobResult>;
  /** Lets a question skip the look. */
  watch?: FolderWatch;
  /** How long after a refresh began questions stop waiting for it. Default: they wait. */
  patienceMs?: number;
}

interface Attempt {
  outcome: Promise<Warning[]>;
  startedAt: number;
  endedAt?: number;
  failed?: boolean;
  /** No edit is known of, so nobody waits for it. */
  routine: boolean;
}

/** Keeps one repository's index up to date for the questions that come, with one refresh at a time. */
export class Freshness {
  readonly #options: FreshnessOptions;
  #last: Attempt | undefined;
  #next: Promise<Warning[]> | undefined;
  #lookedAtAll = -Infinity;

  constructor(options: FreshnessOptions) {
    this.#options = options;
  }

  /** Ends once the index holds every edit made before the call, or with the warning that it does not. */
  async ensure(): Promise<Warning[]> {
    const quiet = await this.#options.watch?.isQuiet();
    const last = this.#last;
    if (!last) return this.#waitFor(this.#start());
    const now = performance.now();
    if (last.endedAt === undefined) {
      if (quiet && last.routine) return [];
      // The running refresh may have looked before the edit, so all who come meanwhile share one more.
      return this.#waitFor(quiet ? last.outcome : (this.#next ??= last.outcome.then(() => this.#start())));
    }
    const took = last.endedAt - last.startedAt;
    if (last.failed && took > CHEAP_FAILURE_MS && now < last.endedAt + took * RETRY_FACTOR) return last.outcome;
    if (!quiet || last.failed) return this.#waitFor(this.#start());
    if (now > this.#lookedAtAll + TRUST_SILENCE_MS) void this.#start(true);
    return [];
  }

  close(): void {
    this.#options.watch?.close();
  }

  #start(routine = false): Promise<Warning[]> {
    const { refresh, watch } = this.#options;
    this.#next = undefined;
    const events = watch?.reset();
    const isTrusted = !routine && !this.#last?.failed && performance.now() < this.#lookedAtAll + TRUST_EVENTS_MS;
    const run = async (): Promise<Warning[]> => {
      try {
        const { folders } = await refresh(isTrusted ? events : undefined);
        if (!folders) return [];
        watch?.follow(folders);
        this.#lookedAtAll = performance.now();
        return [];
      } catch (error) {
        attempt.failed = true;
        return [staleWarning(error)];
      } finally {
        attempt.endedAt = performance.now();
      }
    };
    const attempt: Attempt = { routine, startedAt: performance.now(), outcome: Promise.resolve().then(run) };
    this.#last = attempt;
    return attempt.outcome;
  }

  async #waitFor(outcome: Promise<Warning[]>): Promise<Warning[]> {
    const { patienceMs } = this.#options;
    if (patienceMs === undefined) return outcome;
    const spent = performance.now() - sure(this.#last).startedAt;
    return (await within(patienceMs - spent, outcome)) ?? [STILL_RUNNING];
  }
}

export const staleWarning = (error: unknown): Warning => ({
  code: 'stale_index',
  message: `The index could not be refreshed, so this answer comes from the last good one. ${messageOf(error)}`,
});
