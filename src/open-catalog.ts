import { type CatalogOptions, createCatalog } from './indexer/catalog.ts';
import type { Settings } from './model/settings.ts';
import { openStore } from './store/open-store.ts';

export type ProcessOptions = Pick<CatalogOptions, 'role' | 'lifetime' | 'onProgress'>;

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
