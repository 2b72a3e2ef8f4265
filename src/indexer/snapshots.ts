import { LRUCache } from 'lru-cache';
import { FACTS_VERSION } from '../model/facts.ts';
import type { Manifest, Snapshot } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import type { Lineage, Store } from '../store/store.ts';
import { FolderShelf } from './shelf.ts';

const MAX_SNAPSHOTS = 32;
const MAX_BYTES = 2 ** 30;

/** A generous guess at a snapshot in use, with the tables that questions derive from it. */
const bytesOf = ({ counts }: Manifest): number =>
  100_000 +
  counts.files * 5000 +
  counts.symbols * 400 +
  (counts.resolved + counts.unresolved) * 150 +
  counts.commits * 2000;

async function withCurrentFacts(stored: Snapshot | undefined): Promise<Snapshot | undefined> {
  if (!stored || stored.manifest.factsVersion === FACTS_VERSION) return stored;
  return (await import('./pipeline/reread.ts')).reread(stored);
}

interface Entry {
  version: string;
  loading: Promise<Snapshot | undefined>;
  lineage: Lineage & { shelf: FolderShelf };
}

/** Gives the snapshot of a version or a newer one, and keeps those of the repositories last asked about. */
export function snapshotCache(store: Store, settings: Settings) {
  const cache = new LRUCache<string, Entry>({ max: MAX_SNAPSHOTS, maxSize: MAX_BYTES });
  return {
    async get(manifest: Manifest): Promise<Snapshot | undefined> {
      const { name, version } = manifest;
      const known = cache.get(name);
      if (known?.version === version) return known.loading;
      const lineage = known?.lineage ?? { shelf: new FolderShelf(settings, name) };
      const entry = { version, lineage, loading: store.open(name, lineage).then(withCurrentFacts) };
      cache.set(name, entry, { size: Math.min(bytesOf(manifest), MAX_BYTES) });
      try {
        const snapshot = await entry.loading;
        // The manifest may come from another connection, which a member of a cluster has yet to catch up with.
        if (snapshot) entry.version = snapshot.manifest.version;
        return snapshot;
      } catch (error) {
        if (cache.peek(name) === entry) cache.delete(name);
        throw error;
      }
    },
    forget(name: string): void {
      cache.delete(name);
      new FolderShelf(settings, name).clear();
    },
    /** Leaves the derived tables for the next process. */
    save(): void {
      for (const { lineage } of cache.values()) lineage.shelf.save();
    },
  };
}
