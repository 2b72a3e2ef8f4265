import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { HistoryOptions } from '../../git/log.ts';
import { hasEditedFiles } from '../../git/worktree.ts';
import { AftershockError } from '../../model/errors.ts';
import { FACTS_VERSION } from '../../model/facts.ts';
import type { IndexReport, Manifest, RunOptions } from '../../model/repository.ts';
import type { Store, Update } from '../../store/store.ts';
import type { Scan } from '../files/scan.ts';
import type { Cache, CacheState } from './cache.ts';
import { type Moves, movesIn, readChanges } from './read-changes.ts';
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

/** Asking git about more files than this by name takes as long as asking about all. */
const MOST_NAMED = 50;

/** A file that was just saved is nearly always an edited one, which spares git a look at all the others. */
async function isDirty(root: string, { head, hasUntracked }: Scan, { moved }: Moves, signal: AbortSignal) {
  if (!head || hasUntracked) return head !== undefined;
  const likely = moved.length > MOST_NAMED ? [] : moved.map(({ path }) => path);
  return (likely.length > 0 && (await hasEditedFiles(root, signal, likely))) || hasEditedFiles(root, signal);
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
  const moves = movesIn(scan, cache);
  // Git works in its own processes, beside the parsers.
  const [history, dirty, changes] = await allOrNone(options.signal, (signal) => [
    readNewHistory(root, scan, base?.state.history, { stored, signal }),
    isDirty(root, scan, moves, signal),
    readChanges(root, moves, base?.state.roleTexts ?? [], cache, { ...options, signal }),
  ]);
  if (cache.paths().length === 0) {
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
        counts: { ...cache.finishCounts(), commits: history.state.commits },
      });
    const files = resolveChanges(paths, changes, cache, options);
    const baseVersion = base?.manifest.version;
    await store.apply({ name, baseVersion, files, removed, history: history.update, manifest: describe, chart });
    manifest = describe();
  }
  const unparsed = cache.unparsed();
  const { files: _files, folders: _folders, partial: _partial, digest: scanDigest, ...outline } = scan;
  const state = { scanDigest, scan: outline, history: history.state, unparsed, roleTexts: changes.roleTexts };
  // Dying between the two commits leaves a cache for another version, which the next run throws away.
  cache.commit({ version: manifest.version, ...state });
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
  const { readHistory } = await import('../../git/log.ts');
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
