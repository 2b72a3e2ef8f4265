import { isResolverConfig } from '../../languages/paths.ts';
import type { RunOptions } from '../../model/repository.ts';
import { fileKey, outdatedBy, type ReadKey } from '../../resolve/reads.ts';
import type { FileContent, FileToRead, ReadResult } from '../files/read-file.ts';
import { readFiles } from '../files/read-files.ts';
import { UNSETTLED } from '../files/findings.ts';
import type { Scan } from '../files/scan.ts';
import type { Cache, CachedFile } from './cache.ts';
import { wrongRoles } from './test-roles.ts';

/** How the folder differs from the index. On a first index, every file is new. */
export interface Changes {
  /** Every file as it is now. */
  files: Map<string, CachedFile>;
  /** The new and edited ones. */
  contents: Map<string, Pick<FileContent, 'text' | 'terms' | 'topics'>>;
  removed: string[];
  /** What other files may have read, and is no longer so. */
  outdated: Set<ReadKey>;
  read: number;
  parsed: number;
}

/** Reads the files whose stamp has moved, and brings the cache's facts up to date. */
export async function readChanges(root: string, scan: Scan, cache: Cache, options: RunOptions): Promise<Changes> {
  const files = cache.files();
  const changes: Changes = { files, contents: new Map(), removed: [], outdated: new Set(), read: 0, parsed: 0 };
  const hasReaders = files.size > 0;
  const outdate = (path: string, before?: CachedFile, after?: CachedFile) => {
    if (!hasReaders) return;
    for (const key of outdatedBy(path, before?.record && before, after)) changes.outdated.add(key);
    if (isResolverConfig(path)) changes.outdated.add(fileKey(path));
  };
  const remove = (path: string) => {
    const before = files.get(path);
    files.delete(path);
    if (before) cache.remove(path);
    if (!before?.record) return;
    changes.removed.push(path);
    outdate(path, before);
  };
  const stamps = new Map(scan.files.map(({ path, stamp }) => [path, stamp]));
  for (const path of files.keys()) if (!stamps.has(path)) remove(path);
  const moved = scan.files
    .filter(({ path, stamp }) => stamp === UNSETTLED || stamp !== files.get(path)?.stamp)
    .map(({ path, size }) => ({ path, size, known: files.get(path)?.record }));

  const take = ({ path }: FileToRead, reading: ReadResult) => {
    const before = files.get(path);
    const after: CachedFile = { ...(reading === 'same' && before), stamp: stamps.get(path) ?? UNSETTLED };
    if (reading === 'nothing') {
      remove(path);
    } else if (reading !== 'same') {
      const { record, text, terms, parsed, topics } = reading;
      after.record = record;
      after.summary = parsed?.summary;
      const config = isResolverConfig(path) ? Buffer.from(text.buffer).toString() : undefined;
      if (parsed || config !== undefined || before) cache.putInputs(path, parsed?.facts, config);
      changes.contents.set(path, { text, terms, topics });
      if (parsed) changes.parsed++;
      outdate(path, before, after);
    }
    files.set(path, after);
    cache.putFile(path, after);
    changes.read++;
    options.onProgress?.({ phase: 'parsing', done: changes.read, total: moved.length });
  };
  await readFiles(root, moved, take, options.signal);
  if (changes.read + changes.removed.length === 0) return changes;

  // A runner's configuration can change the role of a file that has not changed itself.
  const roles = wrongRoles(
    root,
    [...files.values()].flatMap(({ record }) => record ?? []),
  );
  const unread = scan.files.filter(({ path }) => roles.has(path) && !changes.contents.has(path));
  await readFiles(root, unread, take, options.signal);
  for (const [path, role] of roles) {
    const file = files.get(path);
    if (!file?.record || !role) continue;
    file.record.test = role;
    cache.putFile(path, file);
  }
  return changes;
}
