import { statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { Warning } from '../model/errors.ts';
import type { Manifest, Progress } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import type { Store } from '../store/store.ts';
import { Freshness, staleWarning } from './freshness.ts';
import type { Jobs } from './jobs.ts';
import { cacheFile } from './pipeline/cache-file.ts';
import { FolderWatch } from './service/folder-watch.ts';
import type { Source } from './source.ts';

/** Which version of an index answers now. It is plain data, so it can pass between processes. */
export interface Standing {
  manifest: Manifest;
  source: Source;
  /** The warnings of this moment, such as a failed refresh. */
  passing: Warning[];
}

export interface CatalogOptions {
  settings: Settings;
  store: Store;
  /** A reader follows the versions that others write, and keeps fresh only what it was itself told to index. */
  role: 'indexer' | 'reader';
  /**
   * A `command` checks each checkout once. A `service` watches its checkouts, fetches URLs on a timer and indexes
   * in another process. With neither, every `open` checks.
   */
  lifetime?: 'command' | 'service';
  /** Asks the catalog of another process, which keeps the indexes fresh for this one. */
  standing?: (name: string, aside?: boolean) => Promise<Standing>;
  /** For the refreshes that `open` starts. */
  onProgress?: (progress: Progress) => void;
}

/** Each costs the system one watch a folder. One that has dropped out gets a full check at its next question. */
const MAX_WATCHED_REPOSITORIES = 32;
/** Enough for an edit or a pull on a large repository. After a longer wait the old graph is the better answer. */
const PATIENCE_MS = 15_000;

/** Runs `work` again and again, `intervalMs` after each run ends, until the function it gives is called. */
function repeat(intervalMs: number, work: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  const schedule = () => {
    timer = setTimeout(() => void work().finally(() => timer && schedule()), intervalMs).unref();
  };
  schedule();
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

/** Decides when the stored repositories are refreshed: folders before a question, and URLs on a timer. */
export class Upkeep {
  readonly #options: CatalogOptions;
  readonly #jobs: Jobs;
  readonly #sourceOf: (manifest: Manifest) => Source;
  readonly #folders = new LRUCache<string, { origin: string; freshness: Freshness }>({
    max: MAX_WATCHED_REPOSITORIES,
    dispose: ({ freshness }) => freshness.close(),
  });
  /** The outcomes that stand until the next index: a command's one check, and a URL's last fetch. */
  readonly #outcomes = new Map<string, Promise<Warning[]>>();
  readonly #indexedHere = new Set<string>();
  readonly #stopFetching: (() => void) | undefined;

  constructor(options: CatalogOptions, jobs: Jobs, sourceOf: (manifest: Manifest) => Source) {
    this.#options = options;
    this.#jobs = jobs;
    this.#sourceOf = sourceOf;
    const { fetchIntervalMs } = options.settings;
    if (options.lifetime === 'service' && fetchIntervalMs > 0) {
      this.#stopFetching = repeat(fetchIntervalMs, () => this.#fetchAll());
    }
  }

  /** Never fails: what goes wrong comes back as a warning. */
  async beforeQuestion(manifest: Manifest): Promise<Warning[]> {
    const known = this.#outcomes.get(manifest.name);
    if (known) return known;
    if (this.#sourceOf(manifest).kind === 'url') return [];
    const outcome = this.#freshnessOf(manifest).ensure();
    if (this.#options.lifetime === 'command') this.#outcomes.set(manifest.name, outcome);
    return outcome;
  }

  indexed(name: string): void {
    this.#indexedHere.add(name);
    if (this.#options.lifetime === 'command') this.#outcomes.set(name, Promise.resolve([]));
    else this.#outcomes.delete(name);
  }

  forget(name: string): void {
    this.#indexedHere.delete(name);
    this.#outcomes.delete(name);
    this.#folders.delete(name);
  }

  close(): void {
    this.#stopFetching?.();
    this.#folders.clear();
  }

  /** A shared store also holds what other machines index, and those keep it fresh. */
  keeps({ name }: Manifest): boolean {
    const { store, settings, role } = this.#options;
    if (role === 'reader') return this.#indexedHere.has(name);
    return store.kind === 'sqlite' || Boolean(statSync(cacheFile(settings, name), { throwIfNoEntry: false })?.size);
  }

  #freshnessOf(manifest: Manifest): Freshness {
    const { name, origin } = manifest;
    const known = this.#folders.get(name);
    if (known?.origin === origin) return known.freshness;
    const { lifetime, onProgress } = this.#options;
    const watch = lifetime === 'service' ? new FolderWatch() : undefined;
    const freshness = new Freshness({
      refresh: (touched) =>
        this.#jobs.run(
          { name, source: this.#sourceOf(manifest), refresh: true, watch: watch?.works, touched },
          { onProgress },
        ),
      watch,
      patienceMs: watch && PATIENCE_MS,
    });
    this.#folders.set(name, { origin, freshness });
    return freshness;
  }

  async #fetchAll(): Promise<void> {
    // While the store is down every question says so, and the next round tries again.
    const [listed] = await Promise.allSettled([this.#options.store.list()]);
    for (const manifest of listed.status === 'fulfilled' ? listed.value : []) {
      const { name } = manifest;
      const source = this.#sourceOf(manifest);
      if (source.kind !== 'url' || !this.keeps(manifest)) continue;
      try {
        await this.#jobs.run({ name, source, refresh: true });
        this.#outcomes.delete(name);
      } catch (error) {
        this.#outcomes.set(name, Promise.resolve([staleWarning(error)]));
      }
    }
  }
}
