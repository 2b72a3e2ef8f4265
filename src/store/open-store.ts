import type { Manifest } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import type { Backend } from './backend.ts';
import { sealedThreads } from './sealed-threads.ts';
import { openSnapshot } from './snapshot.ts';
import type { Store } from './store.ts';

type StoreSettings = Pick<Settings, 'home' | 'neo4j'> & { threadBytes?: number };

async function openBackend({ home, neo4j }: StoreSettings): Promise<Backend> {
  if (neo4j) return (await import('./neo4j/backend.ts')).neo4jBackend(neo4j);
  return (await import('./sqlite/backend.ts')).sqliteBackend(home);
}

/** An unreadable index must not hide the others. Opening it by name still gives its error. */
async function list(backend: Backend): Promise<Manifest[]> {
  const failures: unknown[] = [];
  const manifests = (await backend.manifests()).flatMap((read) => {
    try {
      return read() ?? [];
    } catch (error) {
      failures.push(error);
      return [];
    }
  });
  if (manifests.length === 0 && failures.length > 0) throw failures[0];
  return manifests.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Neo4j if it is set, else SQLite files under `home`. It connects on first use: call `ping` to know sooner. */
export async function openStore(settings: StoreSettings): Promise<Store> {
  const backend = await openBackend(settings);
  const { propertyGraph } = backend;
  const threads = sealedThreads(backend.threads, settings.threadBytes);
  return {
    kind: backend.kind,
    threads,
    recordings: backend.recordings,
    vectors: backend.vectors,
    propertyGraph: propertyGraph && {
      ...propertyGraph,
      // No query may find a thread of the older format, which is plain text.
      query: (request) => threads.sealPlain().then(() => propertyGraph.query(request)),
    },
    list: () => list(backend),
    manifest: (name) => backend.manifest(name),
    async open(name, lineage) {
      const root = await backend.root(name);
      return root && openSnapshot(backend, root, lineage);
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
