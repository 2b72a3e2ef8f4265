import type { Stats } from 'node:fs';
import type { Warning } from '../../model/errors.ts';

const NAMED = 3;

/** One warning about all of `paths`, or none if there are none. */
export function warnAbout(code: string, message: string, paths: readonly string[]): Warning[] {
  if (paths.length === 0) return [];
  const more = paths.length > NAMED ? ` and ${paths.length - NAMED} more` : '';
  return [{ code, message: `${message}: ${paths.slice(0, NAMED).join(', ')}${more}.` }];
}

/** Explains the listed paths that are not regular files, and those that a sparse checkout keeps off the disk. */
export function leftOutWarnings(
  others: ReadonlyMap<string, Stats | undefined>,
  sparse: readonly string[],
): { limits: Warning[]; notes: Warning[] } {
  const where = (test: (path: string, stats?: Stats) => boolean | undefined) =>
    [...others].filter(([path, stats]) => test(path, stats)).map(([path]) => path);
  return {
    limits: [
      ...warnAbout('sparse_checkout', 'This is a sparse checkout, so uses in the absent files are not seen', sparse),
      ...warnAbout(
        'unreadable_names',
        'Files whose names are not UTF-8 are left out until they are renamed',
        where((path, stats) => !stats && path.includes('\uFFFD')),
      ),
    ],
    notes: [
      ...warnAbout(
        'submodules',
        'Submodules and nested repositories are left out, and can be indexed on their own',
        where((_, stats) => stats?.isDirectory()),
      ),
      ...warnAbout(
        'symlinks',
        'Symbolic links are not followed',
        where((_, stats) => stats?.isSymbolicLink()),
      ),
    ],
  };
}
