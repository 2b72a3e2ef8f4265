import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type HistoryOptions, readHistory } from '../../git/log.ts';
import { hasEditedFiles } from '../../git/worktree.ts';
import { AftershockError } from '../../model/errors.ts';
import { FACTS_VERSION } from '../../model/facts.ts';
import type { FileRecord } from '../../model/graph.ts';
import type { IndexCounts, IndexReport, Manifest, RunOptions } from '../../model/repository.ts';
import type { Store, Update } from '../../store/store.ts';
import type { Scan } from '../files/scan.ts';
import type { Cache, CacheState } from './cache.ts';
import { readChanges } from './read-changes.ts';
import { filesToResolve, resolveChanges } from './resolve-changes.ts';

export interface UpdateInput {
  name: string;
  origin: string;
  root: string;
  scan: Scan;
  /** What to build on. Absent: start from nothing, and replace what is stored. */
  base?: { manifest: Manifest; state: CacheState };
}

/** Only Neo4j asks for it, so others need not load its code. */
const chart: Update['chart'] = async (graph, commits) =>
  (await import('../../navigate/chart.ts')).chartOf(graph, commits);

const isUnparsed = ({ language, status }: FileRecord): boolean =>
  language !== undefined && (status === 'partial' || status === 'failed');

function countIndex(records: readonly FileRecord[], cache: Cache, commits: number): IndexCounts {
  const { files: sources, uses, defined, missed } = cache.totals();
  const known = new Set(defined);
  return {
    files: records.length,
    parsed: records.filter(({ status }) => status === 'parsed').length,
    unparsed: records.filter(isUnparsed).length,
    testFiles: records.filter(({ test }) => test === 'test').length,
    // Every source file has `<module>`, which nobody would call a symbol.
    symbols: defined.length - sources,
    resolved: uses,
    unresolved: missed.filter((word) => known.has(word)).length,
    commits,
  };
}

/** Brings the store and the cache in line with the scan. A first index is an update of nothing. */
export async function updateIndex(
  { name, origin, root, scan, base }: UpdateInput,
  cache: Cache,
  store: Store,
  options: RunOptions,
): Promise<Pick<IndexReport, 'manifest' | 'work' | 'unparsed'>> {
  if (!base) cache.reset();
  const stored = async () => (await store.open(name))?.commits ?? [];
  // Git works in its own processes, beside the parsers.
  const [history, dirty, changes] = await allOrNone(options.signal, (signal) => [
    readNewHistory(root, scan, base?.state.history, { stored, signal }),
    Promise.resolve(scan.head !== undefined && (scan.hasUntracked || hasEditedFiles(root, signal))),
    readChanges(root, scan, cache, { ...options, signal }),
  ]);
  const records = [...changes.files.values()].flatMap(({ record }) => record ?? []);
  if (records.length === 0) {
    const kept = base ? ' The last index is kept.' : '';
    throw new AftershockError(
      'empty_checkout',
      `${root} holds no text file that is not ignored. Check the path.${kept}`,
    );
  }
  const paths = filesToResolve(changes, cache);
  const commit = scan.head?.commit;
  const about = {
    name,
    origin,
    ...(commit && { commit }),
    dirty,
    factsVersion: FACTS_VERSION,
    warnings: [...history.state.warnings, ...scan.limits],
  };
  const { removed, read, parsed } = changes;
  const { commits, replace } = history.update;
  const untouched = paths.length + removed.length + commits.length === 0 && !replace;
  let manifest = untouched && base?.manifest.commit === commit ? base?.manifest : undefined;
  if (!manifest || !isDeepStrictEqual({ ...manifest, ...about }, manifest)) {
    let written: Manifest | undefined;
    const describe = (): Manifest =>
      (written ??= {
        ...about,
        version: randomUUID(),
        indexedAt: new Date().toISOString(),
        counts: countIndex(records, cache, history.state.commits),
      });
    const files = resolveChanges(paths, changes, cache, options);
    const baseVersion = base?.manifest.version;
    await store.apply({ name, baseVersion, files, removed, history: history.update, manifest: describe, chart });
    manifest = describe();
  }
  const unparsed = records.flatMap((record) => (isUnparsed(record) ? [record.path] : [])).sort();
  // Dying between the two commits leaves a cache for another version, which the next run throws away.
  cache.commit({ version: manifest.version, scanDigest: scan.digest, history: history.state, unparsed });
  const work = { read, parsed, resolved: paths.length, removed: removed.length, commits: commits.length };
  return { manifest, work, unparsed };
}

async function readNewHistory(
  root: string,
  { head, historyStamp: stamp }: Scan,
  known: CacheState['history'] | undefined,
  options: HistoryOptions,
): Promise<{ update: Update['history']; state: CacheState['history'] }> {
  if (known?.stamp === stamp) return { update: { commits: [], replace: false }, state: known };
  if (!head?.commit) {
    const cause = head ? 'has no commit yet' : 'is not a git repository';
    const message = `This folder ${cause}, so there is no co-change and there are no reviewers from history.`;
    const warnings = [{ code: 'no_history', message }];
    return { update: { commits: [], replace: true }, state: { stamp, commits: 0, warnings } };
  }
  const { commits, replace, mark, warnings } = await readHistory(root, {
    ...options,
    head: head.commit,
    since: known?.mark,
  });
  const total = commits.length + (replace ? 0 : (known?.commits ?? 0));
  return { update: { commits, replace }, state: { stamp, mark, commits: total, warnings } };
}

/** Like `Promise.all`, but one failure stops the others, and none is still running when it throws. */
async function allOrNone<const Tasks extends readonly Promise<unknown>[]>(
  outer: AbortSignal | undefined,
  start: (signal: AbortSignal) => Tasks,
) {
  const controller = new AbortController();
  const tasks = start(outer ? AbortSignal.any([outer, controller.signal]) : controller.signal);
  try {
    return await Promise.all(tasks);
  } finally {
    controller.abort();
    await Promise.allSettled(tasks);
  }
}
