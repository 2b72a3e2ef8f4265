import { nearestIn } from '../embed/nearest.ts';
import { pastOf } from '../history/co-change-neighbors.ts';
import { AftershockError } from '../model/errors.ts';
import type { Catalog, Manifest } from '../model/repository.ts';
import { driftOf } from './drift.ts';
import { Jobs } from './jobs.ts';
import { checkName, sharedName, storedName } from './names.ts';
import { cacheFile, lockCache, removeCache } from './pipeline/cache-file.ts';
import { snapshotCache } from './snapshots.ts';
import { checkoutOf, defaultName, identifySource, removeCloneOf, type Source, sourceAt } from './source.ts';
import { type CatalogOptions, type Standing, Upkeep } from './upkeep.ts';
import { within } from './within.ts';

export interface LocalCatalog extends Catalog {
  /** The repository that holds `folder`, and its stored name if it has been indexed. */
  locate(folder: string): Promise<{ root: string; name?: string }>;
  /** The newest version of an index, refreshed first if its checkout has moved. It loads nothing. */
  standing(name: string, aside?: boolean): Promise<Standing>;
  /** Lets go of all that is loaded and derived for a repository. */
  unload(name: string): void;
  /** Tells the catalog of another process when to do the same. */
  onUnload(listener: (name: string) => void): void;
  /** Stops what is running. Closing the store is left to whoever opened it. */
  close(): Promise<void>;
}

const FIRST_INDEX_PATIENCE_MS = 5000;

const unknownRepo = (name: string) =>
  new AftershockError('unknown_repo', `No repository is indexed as "${name}". Run "aftershock index" on it first.`);

export function createCatalog(options: CatalogOptions): LocalCatalog {
  const { settings, store, role, lifetime } = options;
  const jobs = new Jobs(settings, store, lifetime === 'service');
  const snapshots = snapshotCache(store, settings);
  /** What this process knows better than the store: a URL's credentials, or its own checkout of a shared index. */
  const sources = new Map<string, { origin: string; source: Source }>();
  const sourceOf = ({ name, origin }: Manifest): Source => {
    const known = sources.get(name);
    return known?.origin === origin ? known.source : sourceAt(origin);
  };
  const upkeep = new Upkeep(options, jobs, sourceOf);
  /** The shared indexes of which a reader has a checkout of its own. */
  const located = new Set<string>();
  const unloadListeners: ((name: string) => void)[] = [];

  function unload(name: string): void {
    snapshots.forget(name);
    for (const listener of unloadListeners) listener(name);
  }

  async function manifestOf(name: string): Promise<Manifest> {
    const firstIndex = jobs.runningFor(name);
    let manifest = await store.manifest(name);
    if (!manifest && firstIndex.length > 0) {
      const ended = Promise.allSettled(firstIndex);
      if (!(await (lifetime === 'service' ? within(FIRST_INDEX_PATIENCE_MS, ended) : ended))) {
        throw new AftershockError('indexing', `"${name}" is being indexed for the first time. Ask again in a moment.`);
      }
      manifest = await store.manifest(name);
    }
    if (!manifest) throw unknownRepo(name);
    return manifest;
  }

  async function standing(name: string, aside?: boolean): Promise<Standing> {
    const before = await manifestOf(name);
    const kept = upkeep.keeps(before) && !(aside && lifetime === 'command');
    const stale = kept ? await upkeep.beforeQuestion(before) : [];
    const manifest = kept ? await manifestOf(name) : before;
    const source = sourceOf(manifest);
    const own = !kept && located.has(name) && checkoutOf(source, settings.home);
    return { manifest, source, passing: [...stale, ...(own ? await driftOf(own, manifest) : [])] };
  }

  async function newest(name: string, aside?: boolean) {
    const { source, ...found } = await (options.standing ?? standing)(name, aside);
    return { ...found, checkout: checkoutOf(source, settings.home) };
  }

  async function load({ manifest, checkout, passing }: Awaited<ReturnType<typeof newest>>) {
    const snapshot = await snapshots.get(manifest);
    if (!snapshot) throw unknownRepo(manifest.name);
    return { snapshot, checkout, warnings: [...snapshot.manifest.warnings, ...passing] };
  }

  return {
    list: () => store.list(),
    manifest: manifestOf,
    standing,
    unload,
    onUnload: (listener) => void unloadListeners.push(listener),

    async survey(name, work) {
      const found = await newest(name);
      const { manifest, checkout, passing } = found;
      const about = { name, checkout, warnings: [...manifest.warnings, ...passing] };
      const fetched = await store.propertyGraph?.survey(manifest, (part) => work({ ...part, ...about }));
      if (fetched) return fetched.result;
      const { snapshot, warnings } = await load(found);
      return work({ ...about, warnings, graph: snapshot.graph, past: pastOf(snapshot) });
    },

    cypher: store.propertyGraph,

    async open(name, { aside } = {}) {
      const { snapshot, checkout, warnings } = await load(await newest(name, aside));
      return {
        snapshot,
        checkout,
        warnings,
        recording: () => store.recordings.get(name),
        nearest: settings.voyage && nearestIn(settings.voyage, store, name, warnings),
      };
    },

    async index(request, runOptions) {
      let source = await identifySource(request.source);
      const name = checkName(request.name ?? (await storedName(store, source)) ?? defaultName(source));
      const { origin } = source;
      // Given as the store shows it, a URL has lost the credentials that it first came with.
      if (source.kind === 'url' && source.url === origin && sources.get(name)?.origin === origin) {
        source = sources.get(name)?.source ?? source;
      }
      const { report } = await jobs.run({ name, source, clear: request.clear }, runOptions);
      if (source.kind === 'url') sources.set(name, { origin, source });
      if (request.clear) unload(name);
      upkeep.indexed(name);
      return report;
    },

    async drop(name) {
      // An index that cannot be read can still be dropped.
      const [found] = await Promise.allSettled([store.manifest(name)]);
      if (found.status === 'fulfilled' && !found.value) throw unknownRepo(name);
      const file = cacheFile(settings, name);
      const [lock] = await Promise.allSettled([lockCache(file, {})]);
      try {
        await store.drop(name);
      } finally {
        if (lock.status === 'fulfilled') lock.value.close();
      }
      removeCache(file);
      upkeep.forget(name);
      unload(name);
      sources.delete(name);
      const origin = found.status === 'fulfilled' ? found.value?.origin : undefined;
      if (origin !== undefined && !(await store.list()).some((other) => other.origin === origin)) {
        await removeCloneOf(sourceAt(origin), settings.home);
      }
    },

    async locate(folder) {
      const source = await identifySource(folder);
      const own = await storedName(store, source);
      if (role === 'indexer') return { root: source.origin, name: own };
      const name = own ?? (await sharedName(store, source));
      if (name !== undefined) {
        sources.set(name, { origin: (await manifestOf(name)).origin, source });
        located.add(name);
      }
      return { root: source.origin, name };
    },

    async close() {
      upkeep.close();
      snapshots.save();
      await jobs.close();
    },
  };
}
