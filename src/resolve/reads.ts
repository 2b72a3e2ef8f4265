import { posix } from 'node:path';
import { ancestorsOf, folderOf } from '../languages/folders.ts';
import type { FactsSummary } from '../model/facts.ts';

/** Names one thing that resolution looked at: a file, a folder's listing, a file name or a provided key. */
export type ReadKey = string;

export const fileKey = (path: string): ReadKey => `f:${path}`;
export const existenceKey = (path: string): ReadKey => `e:${path}`;
export const folderKey = (folder: string): ReadKey => `d:${folder}`;
export const listingKey = (folder: string): ReadKey => `l:${folder}`;
export const fileNameKey = (name: string): ReadKey => `b:${name}`;
export const providedKey = (key: string): ReadKey => `p:${key}`;
/** A name that was sought at the top level of some file, and was not there. */
export const missingNameKey = (name: string): ReadKey => `n:${name}`;

/** A file on one side of a change. `summary` is absent where it is not parsed. */
export interface FileState {
  summary?: FactsSummary | undefined;
}

/**
 * The reads that a change to one file outdates; a side is absent where the file does not exist. The file itself, and
 * every file that read one of these, must be resolved again.
 */
export function outdatedBy(path: string, before: FileState | undefined, after: FileState | undefined): ReadKey[] {
  const keys: ReadKey[] = [];
  if (!before || !after) {
    const folder = folderOf(path);
    keys.push(
      existenceKey(path),
      fileNameKey(posix.basename(path)),
      listingKey(folder),
      ...ancestorsOf(folder).map(folderKey),
    );
  }
  const [old, fresh] = [before?.summary, after?.summary];
  if (!old || !fresh || old.surface !== fresh.surface) keys.push(fileKey(path));
  for (const key of new Set(old?.provides).symmetricDifference(new Set(fresh?.provides))) keys.push(providedKey(key));
  return keys;
}
