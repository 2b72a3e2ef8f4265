import { after } from 'node:test';
import { createCatalog } from '../../src/indexer/catalog.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { openStore } from '../../src/store/open-store.ts';
import { scratchFolder, scratchRepo } from './scratch.js';

const opened = [];
after(async () => {
  for (const part of opened.reverse()) await part.close();
});

/** A catalog on a store of its own, both closed when the test file ends. `env` holds settings, such as Neo4j's. */
export async function scratchCatalog({ env, role = 'indexer', lifetime } = {}) {
  const settings = readSettings({ AFTERSHOCK_HOME: scratchFolder('home'), ...env });
  const store = await openStore(settings);
  const catalog = createCatalog({ settings, store, role, lifetime });
  opened.push(store, catalog);
  return { catalog, store, settings };
}

/** Indexes a `scratchRepo`, or `{ path: text }` as the one commit of a new one, and gives its `Repository`. */
export async function indexed(filesOrRepo) {
  const { folder } = typeof filesOrRepo.git === 'function' ? filesOrRepo : scratchRepo(filesOrRepo);
  const { catalog } = await scratchCatalog({ lifetime: 'command' });
  const { manifest } = await catalog.index({ source: folder });
  return catalog.open(manifest.name);
}
