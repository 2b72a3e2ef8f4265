import { createCatalog, type LocalCatalog } from './indexer/catalog.ts';
import type { CatalogOptions } from './indexer/upkeep.ts';
import type { Caller } from './model/caller.ts';
import type { ImpactAnswer, ImpactEvent, ImpactRequest } from './model/impact.ts';
import type { Recordings } from './model/recording.ts';
import type { Catalog } from './model/repository.ts';
import type { Settings } from './model/settings.ts';
import type { Threads } from './model/thread.ts';
import { openStore } from './store/open-store.ts';
import type { Registry } from './tools/tool.ts';

/** The wired parts. Adapters reach the store only through these. */
export interface App {
  readonly settings: Settings;
  /** Every repository, whoever asks. For a caller's view use `registry`. */
  readonly catalog: Catalog;
  readonly registry: Registry;
  readonly threads: Threads;
  readonly recordings: Recordings;
  impact(
    request: ImpactRequest,
    options: { caller: Caller; signal?: AbortSignal; onEvent?: (event: ImpactEvent) => void },
  ): Promise<ImpactAnswer>;
  /** Throws `store_unavailable`, quickly, if the store does not answer. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

export interface LocalApp extends App {
  readonly catalog: LocalCatalog;
}

export type ProcessOptions = Pick<CatalogOptions, 'role' | 'lifetime' | 'standing' | 'onProgress'>;

/** The store and its catalog. Indexing needs no more of the app, and starts sooner without the rest. */
export async function openCatalog(settings: Settings, options: ProcessOptions) {
  const store = await openStore(settings);
  const catalog = createCatalog({ settings, store, ...options });
  return {
    store,
    catalog,
    async close(): Promise<void> {
      try {
        await catalog.close();
      } finally {
        await store.close();
      }
    },
  };
}

export async function registryOf(catalog: LocalCatalog, settings: Settings): Promise<Registry> {
  const { createRegistry } = await import('./tools/registry.ts');
  return createRegistry(catalog, { ...settings.access, rootOf: async (folder) => (await catalog.locate(folder)).root });
}

/** A command has no follow-up, and a query must not write to a shared store. */
const UNKEPT_THREADS: Threads = { get: async () => undefined, put: async () => {}, delete: async () => {} };

export async function createApp(settings: Settings, options: ProcessOptions = { role: 'indexer' }): Promise<LocalApp> {
  // Loaded here, so that a command which needs only the catalog does not wait for them.
  const [{ createImpact }, { flushThreads }] = await Promise.all([
    import('./agent/impact.ts'),
    import('./agent/threads.ts'),
  ]);
  const parts = await openCatalog(settings, options);
  const { store, catalog } = parts;
  const threads = options.lifetime === 'command' ? UNKEPT_THREADS : store.threads;
  const registry = await registryOf(catalog, settings);
  return {
    settings,
    catalog,
    registry,
    threads,
    recordings: store.recordings,
    impact: createImpact({ settings, registry, threads }),
    ping: () => store.ping(),
    async close() {
      await flushThreads(threads);
      await parts.close();
    },
  };
}
