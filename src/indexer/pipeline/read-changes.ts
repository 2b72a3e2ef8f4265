import { isResolverConfig } from '../../languages/paths.ts';
import type { RunOptions } from '../../model/repository.ts';
import { fileKey, outdatedBy, type ReadKey } from '../../resolve/reads.ts';
import { UNSETTLED } from '../files/findings.ts';
import type { FileContent, FileToRead, ReadResult } from '../files/read-file.ts';
import { readFiles } from '../files/read-files.ts';
import type { Scan } from '../files/scan.ts';
import { readsOutdatedByAdding } from './added-functions.ts';
import type { Cache, CachedFile } from './cache.ts';

/** How the folder differs from the index. On a first index, every file is new. */
export interface Changes {
  /** The new and edited files. */
  contents: Map<string, Pick<FileContent, 'text' | 'terms' | 'topics'>>;
  removed: string[];
  /** What other files may have read, and is no longer so. */
  outdated: Set<ReadKey>;
  roleTexts: string[];
  read: number;
  parsed: number;
}

/** What a scan says of the files in the cache. */
export interface Moves {
  /** The files whose stamp differs. */
  moved: (FileToRead & { stamp: string })[];
  gone: string[];
}

export function movesIn({ files, partial }: Scan, cache: Cache): Moves {
  const stamps = partial ? new Map(files.map(({ path }) => [path, cache.file(path)?.stamp])) : cache.stamps();
  const moved = files.filter(({ path, stamp }) => {
    const before = stamps.get(path);
    stamps.delete(path);
    return stamp === UNSETTLED || stamp !== before;
  });
  return { moved: moved.map((file) => ({ ...file, known: cache.file(file.path)?.record })), gone: [...stamps.keys()] };
}

/** Looking closer at an edit takes a second parse, which pays only in a small update. */
const MOST_LOOKED_INTO = 20;

/** Reads the files whose stamp has moved, and brings the cache's facts up to date. */
export async function readChanges(
  root: string,
  { moved, gone }: Moves,
  roleTexts: string[],
  cache: Cache,
  options: RunOptions,
): Promise<Changes> {
  const changes: Changes = { contents: new Map(), removed: [], outdated: new Set(), roleTexts, read: 0, parsed: 0 };
  const stamps = new Map(moved.map(({ path, stamp }) => [path, stamp]));
  const decidesRoles = new Set(roleTexts);
  const closerLooks: (() => Promise<void>)[] = [];
  let rolesMayChange = false;

  const outdate = (path: string, before?: CachedFile, after?: CachedFile) => {
    rolesMayChange ||= before?.record?.status !== after?.record?.status || decidesRoles.has(path);
    if (cache.isNew) return;
    for (const key of outdatedBy(path, before?.record && before, after)) changes.outdated.add(key);
    if (isResolverConfig(path)) changes.outdated.add(fileKey(path));
  };
  const remove = (path: string) => {
    const before = cache.file(path);
    if (before) cache.remove(path);
    if (!before?.record) return;
    changes.removed.push(path);
    outdate(path, before);
  };
  function lookCloser(path: string, { parsed, text }: FileContent): void {
    const before = cache.file(path)?.summary?.surface === parsed?.summary.surface ? undefined : cache.facts(path);
    if (!before || !parsed || isResolverConfig(path)) return;
    closerLooks.push(async () => {
      const keys = await readsOutdatedByAdding(path, Buffer.from(text).toString(), before, JSON.parse(parsed.facts));
      if (keys) changes.outdated.delete(fileKey(path));
      for (const key of keys ?? []) changes.outdated.add(key);
    });
  }
  const take = ({ path }: FileToRead, reading: ReadResult) => {
    const before = cache.file(path);
    const after: CachedFile = { ...(reading === 'same' && before), stamp: stamps.get(path) ?? UNSETTLED };
    if (reading === 'nothing') {
      remove(path);
    } else if (reading !== 'same') {
      const { record, text, terms, parsed, topics } = reading;
      // Its role stands unless all are judged again, below.
      if (before?.record?.test) record.test = before.record.test;
      else if (before?.record) delete record.test;
      after.record = record;
      after.summary = parsed?.summary;
      if (before?.summary && moved.length <= MOST_LOOKED_INTO) lookCloser(path, reading);
      const config = isResolverConfig(path) ? Buffer.from(text.buffer).toString() : undefined;
      if (parsed || config !== undefined || before) cache.putInputs(path, parsed, config);
      changes.contents.set(path, { text, terms, topics });
      if (parsed) changes.parsed++;
      outdate(path, before, after);
    }
    cache.putFile(path, after);
    changes.read++;
    options.onProgress?.({ phase: 'parsing', done: changes.read, total: moved.length });
  };
  for (const path of gone) remove(path);
  await readFiles(root, moved, take, options.signal);
  for (const look of closerLooks) await look();
  if (!rolesMayChange) return changes;

  // A runner's configuration can change the role of a file that has not changed itself.
  const { wrong, texts } = (await import('./test-roles.ts')).wrongRoles(root, cache.records());
  const unread = [...wrong.keys()].flatMap((path) => (changes.contents.has(path) ? [] : { path, size: 0 }));
  for (const { path } of unread) stamps.set(path, cache.file(path)?.stamp ?? UNSETTLED);
  await readFiles(root, unread, take, options.signal);
  for (const [path, role] of wrong) {
    const file = cache.file(path);
    if (!file?.record) continue;
    if (role) file.record.test = role;
    else delete file.record.test;
    cache.putFile(path, file);
  }
  return { ...changes, roleTexts: texts };
}
