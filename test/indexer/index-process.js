// An indexer in a process of its own: prints each phase as it begins, and then the report.
import { createCatalog } from '../../src/indexer/catalog.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { openStore } from '../../src/store/open-store.ts';

const settings = readSettings(process.env);
const store = await openStore(settings);
const catalog = createCatalog({ settings, store, role: 'indexer', lifetime: 'command' });
const { manifest, work } = await catalog.index(
  { source: process.argv[2] },
  { onProgress: ({ phase }) => console.log(phase) },
);
console.log(JSON.stringify({ version: manifest.version, work }));
await store.close();
