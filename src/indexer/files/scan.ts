import { hash } from 'node:crypto';
import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { kindOfFolder, listWorktree, readHead, type WorktreeHead } from '../../git/worktree.ts';
import type { Warning } from '../../model/errors.ts';
import { hasBinaryExtension } from './classify.ts';
import { leftOutWarnings } from './left-out.ts';
import { isOutOfReach } from './system-error.ts';

export interface ScannedFile {
  path: string;
  size: number;
  /** Changes whenever the file does. `UNSETTLED` while its clock could still hide an edit. */
  stamp: string;
}

/** What a folder holds now, learnt without opening a file. */
export interface Scan {
  /** Sorted by path. */
  files: ScannedFile[];
  /** The folders on the way to a listed path, relative to the root. */
  folders: string[];
  /** Absent without git. */
  head?: WorktreeHead;
  hasUntracked: boolean;
  /** Changes whenever reading the history could give something else. */
  historyStamp: string;
  /** Equal digests mean equal indexes. Absent while a file is unsettled. */
  digest?: string;
  /** Limits of every answer. */
  limits: Warning[];
  /** Worth saying once, when indexing. */
  notes: Warning[];
}

export const UNSETTLED = '';

// A second edit within one tick of the file system's clock leaves the times as they were. A tick is at most 16 ms
// where times have fractions, and up to two seconds (FAT) where they have none.
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

export async function scanFolder(root: string, signal?: AbortSignal): Promise<Scan> {
  const [head, listing] =
    kindOfFolder(root) === 'worktree'
      ? await Promise.all([readHead(root, signal), listWorktree(root, signal)])
      : [undefined, { ...(await import('./walk-folder.ts')).walkFolder(root), hasUntracked: false, skipped: [] }];
  const folders = new Map([['', true]]);
  // Git still lists the files of a tracked folder that has been replaced by a link to somewhere else.
  const isInside = (path: string): boolean => {
    const folder = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
    let inside = folders.get(folder);
    if (inside === undefined) {
      inside =
        !/(^|[/\\])\.\.($|[/\\])/.test(folder) &&
        isInside(folder) &&
        statOf(`${root}/${folder}`)?.isDirectory() === true;
      folders.set(folder, inside);
    }
    return inside;
  };
  const now = Date.now();
  const files: ScannedFile[] = [];
  const others = new Map<string, Stats | undefined>();
  for (const path of listing.paths.sort()) {
    if (!isInside(path) || hasBinaryExtension(path)) continue;
    const stats = statOf(`${root}/${path}`);
    if (stats?.isFile())
      files.push({ path, size: stats.size, stamp: isSettled(stats, now) ? stampOf(stats) : UNSETTLED });
    else others.set(path, stats);
  }
  const historyFiles = head ? [join(head.commonFolder, 'shallow'), join(root, '.mailmap')] : [];
  const historyStamp = [head ? head.commit : 'no git', ...historyFiles.map((path) => stampOf(statOf(path)))].join();
  const absent = listing.skipped.filter((path) => !statOf(`${root}/${path}`));
  const summary = [historyStamp, listing.paths.length, ...files.map(({ path, stamp }) => `${path}\0${stamp}`)];
  return {
    files,
    folders: [...folders].flatMap(([folder, inside]) => (inside ? [folder] : [])),
    head,
    hasUntracked: listing.hasUntracked,
    historyStamp,
    digest: files.some(({ stamp }) => stamp === UNSETTLED) ? undefined : hash('sha1', summary.join('\0')),
    ...leftOutWarnings(others, absent),
  };
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (isOutOfReach(error)) return undefined;
    throw error;
  }
}

const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.size} ${Math.round(stats.mtimeMs)} ${Math.round(stats.ctimeMs)} ${stats.ino}` : 'none';

const isSettled = ({ ctimeMs }: Stats, now: number): boolean =>
  Math.abs(now - ctimeMs) > (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
