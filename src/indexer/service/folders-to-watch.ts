import { join } from 'node:path';
import { listUntrackedFolders } from '../../git/worktree.ts';
import { statOf } from '../files/findings.ts';
import type { Scan } from '../files/scan.ts';
import type { Source } from '../source.ts';

export interface WatchedFolder {
  path: string;
  identity: string;
}

/** Tells a folder from another that later takes its path. */
export function identityOf(path: string): string | undefined {
  const stats = statOf(path);
  return stats?.isDirectory() ? `${stats.dev} ${stats.ino} ${stats.birthtimeMs}` : undefined;
}

/** The folders that hold indexed files or could come to, and those of git's that say where HEAD is. */
export async function foldersToWatch({ kind, origin }: Source, { folders, head }: Scan): Promise<WatchedFolder[]> {
  const { walkFolder } = await import('../files/walk-folder.ts');
  const below = (root: string, start: string) => walkFolder(root, start).folders.map((folder) => join(root, folder));
  const ofGit = (common: string) => [
    common,
    ...['refs/heads', 'reftable', 'info'].flatMap((part) => below(common, part)),
  ];
  const paths: string[][] = [];
  if (kind === 'bare') {
    paths.push(ofGit(origin));
  } else if (head) {
    paths.push(
      folders.map((folder) => join(origin, folder)),
      [head.gitFolder],
      ofGit(head.commonFolder),
    );
    for (const folder of await listUntrackedFolders(origin)) paths.push(below(origin, folder));
  } else {
    paths.push(below(origin, ''));
  }
  return [...new Set(paths.flat())].flatMap((path) => {
    const identity = identityOf(path);
    return identity ? [{ path, identity }] : [];
  });
}
