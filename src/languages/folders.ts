import { posix } from 'node:path';

/** The folder in which another repository stands while the uses of its packages are resolved. It sorts after real ones. */
export const MOUNT = '~installed';

/** The root is `''`. */
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

/** An empty part, a `.` or a `..`. */
const NEEDS_WORK = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Joins and normalises. A result outside the repository starts with `..`, so no file has it. */
export function inFolder(folder: string, ...parts: string[]): string {
  const joined = folder === '' ? parts.join('/') : `${folder}/${parts.join('/')}`;
  if (!NEEDS_WORK.test(joined)) return joined;
  const path = posix.join(folder, ...parts);
  return path === '.' || path === './' ? '' : path;
}

/** A folder and those above it, up to the root. */
export function ancestorsOf(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...ancestorsOf(folderOf(folder))];
}

export function firstOf<T, R>(items: readonly T[], find: (item: T) => R | undefined): R | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Of several paths, the first that shares the most folders with `from`. */
export const nearestTo = (from: string, paths: readonly string[]): string | undefined =>
  firstOf(ancestorsOf(from), (folder) => paths.find((path) => !folder || `${path}/`.startsWith(`${folder}/`)));
