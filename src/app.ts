import { createImpact } from './agent/impact.ts';
import { flushThreads } from './agent/threads.ts';
import type { LocalCatalog } from './indexer/catalog.ts';
import type { Caller } from './model/caller.ts';
import type { ImpactAnswer, ImpactEvent, ImpactRequest } from './model/impact.ts';
import type { Catalog } from './model/repository.ts';
import type { Settings } from './model/settings.ts';
import type { Threads } from './model/thread.ts';
import { openCatalog, type ProcessOptions } from './open-catalog.ts';
import { createRegistry } from './tools/registry.ts';
import type { Registry } from './tools/tool.ts';

/** The wired parts. Adapters reach the store only through these. */
export interface App {
  readonly settings: Settings;
  /** Every repository, whoever asks. For a caller's view use `registry`. */
  readonly catalog: Catalog;
  readonly registry: Registry;
  readonly threads: Threads;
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

/** A command has no follow-up, and a query must not write to a shared store. */
const UNKEPT_THREADS: Threads = { get: async () => undefined, put: async () => {}, delete: async () => {} };

export async function createApp(settings: Settings, options: ProcessOptions = { role: 'indexer' }): Promise<LocalApp> {
  const parts = await openCatalog(settings, options);
  const { store, catalog } = parts;
  const threads = options.lifetime === 'command' ? UNKEPT_THREADS : store.threads;
  const registry = createRegistry(catalog, {
    ...settings.access,
    rootOf: async (folder) => (await catalog.locate(folder)).root,
  });
  return {
    settings,
    catalog,
    registry,
    threads,
    impact: createImpact({ settings, registry, threads }),
    ping: () => store.ping(),
    async close() {
      await flushThreads(threads);
      await parts.close();
    },
  };
}
