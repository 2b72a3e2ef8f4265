import type { Settings } from '../model/settings.ts';
import type { Backend } from './backend.ts';
import { openSnapshot } from './snapshot.ts';
import type { Store } from './store.ts';

type StoreSettings = Pick<Settings, 'home' | 'neo4j'>;

async function openBackend({ home }: StoreSettings): Promise<Backend> {
  return (await import('./sqlite/backend.ts')).sqliteBackend(home);
}

/** Neo4j if it is set, else SQLite files under `home`. It connects on first use: call `ping` to know sooner. */
export async function openStore(settings: StoreSettings): Promise<Store> {
  const backend = await openBackend(settings);
  return {
    kind: backend.kind,
    threads: backend.threads,
    list: async () => (await backend.manifests()).sort((a, b) => (a.name < b.name ? -1 : 1)),
    manifest: (name) => backend.manifest(name),
    async open(name) {
      const root = await backend.root(name);
      return root && openSnapshot(backend, root);
    },
    async apply(update) {
      const { writeUpdate } = await import('./write-update.ts');
      await backend.write(update.name, update.baseVersion === undefined, (writer) => writeUpdate(writer, update));
    },
    drop: (name) => backend.drop(name),
    ping: () => backend.ping(),
    close: () => backend.close(),
  };
}
