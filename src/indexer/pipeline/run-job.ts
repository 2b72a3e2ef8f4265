import { AftershockError } from '../../model/errors.ts';
import type { IndexReport, Manifest, RunOptions } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import { quoted } from '../../model/shell.ts';
import type { Store } from '../../store/store.ts';
import { rescan } from '../files/rescan.ts';
import { scanFolder } from '../files/scan.ts';
import { isOutOfSpace } from '../files/system-error.ts';
import { isUnreadableIndex } from '../names.ts';
import { foldersToWatch, type WatchedFolder } from '../service/folders-to-watch.ts';
import { checkOut, type Source } from '../source.ts';
import { cacheFile, isCacheDamaged, isCacheFull, lockCache, removeCache } from './cache-file.ts';
import { Cache } from './cache.ts';

/** Plain data, as is its result: a service hands it to another process. */
export interface Job {
  name: string;
  source: Source;
  clear?: boolean;
  /** Only keeps a stored index fresh, and so never brings back one that was dropped meanwhile. */
  refresh?: boolean;
  /** Asks for `folders`. */
  watch?: boolean;
  /** A watch vouches that nothing but these paths has changed since the last job. */
  touched?: string[];
}

export interface JobResult {
  report: IndexReport;
  /** Any change that could alter the index shows in one of these. Absent if only `touched` were looked at. */
  folders?: WatchedFolder[];
}

type Untimed = Omit<IndexReport, 'milliseconds'>;

/** How long a refresh that a question waits for may spend on embeddings. */
const QUESTION_EMBEDDING_MS = 2000;

/** The one way from a checkout to a stored graph. What can be rebuilt is, once, before a failure is reported. */
export async function runJob(job: Job, settings: Settings, store: Store, options: RunOptions): Promise<JobResult> {
  const started = performance.now();
  const file = cacheFile(settings, job.name);
  const run = async (attempt: Job) => {
    const database = await lockCache(file, options);
    try {
      return await runLocked(attempt, new Cache(database), settings, store, options);
    } finally {
      database.close();
    }
  };
  const mendAndRun = async (error: unknown) => {
    const code = error instanceof AftershockError ? error.code : undefined;
    if (code === 'index_conflict') return run(job);
    if (code !== 'store_damaged' && !isCacheDamaged(error)) throw error;
    // The cache is also read during the store's transaction, which takes any damage for its own.
    removeCache(file);
    return run(code ? { ...job, clear: true } : job);
  };
  try {
    const { report, folders } = await run(job).catch(mendAndRun);
    const embedded = await embed(job, report, settings, store, options);
    return { report: { ...embedded, milliseconds: Math.round(performance.now() - started) }, folders };
  } catch (error) {
    if (!isCacheFull(error) && !isOutOfSpace(error)) throw error;
    const message = `The disk that holds ${settings.home} is full or failing. Free some space, or set AFTERSHOCK_HOME to another.`;
    throw new AftershockError('disk_full', message, { cause: error });
  }
}

/** Runs outside the lock, so that a slow Voyage holds up no other indexer. */
async function embed(
  job: Job,
  report: Untimed,
  { voyage }: Settings,
  store: Store,
  options: RunOptions,
): Promise<Untimed> {
  if (!voyage || (job.refresh && report.work.resolved === 0)) return report;
  const { embedIndex } = await import('../../embed/embed-index.ts');
  const patienceMs = job.refresh && job.source.kind !== 'url' ? QUESTION_EMBEDDING_MS : undefined;
  const { tokens, warnings } = await embedIndex(voyage, store, job.name, { ...options, patienceMs });
  return { ...report, embeddingTokens: tokens, warnings: [...report.warnings, ...warnings] };
}

async function runLocked(job: Job, cache: Cache, settings: Settings, store: Store, options: RunOptions) {
  const { name, source } = job;
  const stored = await store.manifest(name).catch((error: unknown) => {
    if (job.clear && isUnreadableIndex(error)) return undefined;
    throw error;
  });
  checkOrigin(job, stored);
  const root = await checkOut(source, settings.home, options);
  const state = job.clear ? undefined : cache.state();
  const base = stored && state?.version === stored.version ? { manifest: stored, state } : undefined;
  const isKnown = (path: string) => cache.file(path) !== undefined;
  const scan =
    (base && job.touched && rescan(root, job.touched, base.state.scan, isKnown)) ??
    (await scanFolder(root, options.signal));
  const work = { read: 0, parsed: 0, resolved: 0, removed: 0, commits: 0 };
  // The rest of the pipeline is loaded only when there is work for it.
  const update = async () =>
    (await import('./update-index.ts')).updateIndex(
      { name, origin: source.origin, root, scan, base },
      cache,
      store,
      options,
    );
  const done =
    base && scan.digest !== undefined && scan.digest === base.state.scanDigest
      ? { manifest: base.manifest, work, unparsed: base.state.unparsed }
      : await update();
  return {
    report: { ...done, warnings: [...done.manifest.warnings, ...scan.notes] },
    folders: job.watch && !scan.partial ? await foldersToWatch(source, scan) : undefined,
  };
}

function checkOrigin({ name, source, refresh, clear }: Job, stored: Manifest | undefined): void {
  if (!stored && refresh && !clear)
    throw new AftershockError('unknown_repo', `The index of "${name}" was dropped. Index it again.`);
  if (!stored || stored.origin === source.origin) return;
  throw new AftershockError(
    'name_taken',
    `The name "${name}" belongs to a repository from elsewhere. Index ${source.origin} under another name ` +
      `(aftershock index --name NAME), or remove the other first (aftershock drop-repo ${quoted(name)}).`,
  );
}
