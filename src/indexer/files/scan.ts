import { hash } from 'node:crypto';
import { join } from 'node:path';
import { kindOfFolder, listTracked, listUntracked, readHead, type WorktreeHead } from '../../git/worktree.ts';
import type { Warning } from '../../model/errors.ts';
import { Findings, type ScannedFile, stampOf, statOf, UNSETTLED } from './findings.ts';
import { leftOutWarnings } from './left-out.ts';

/** What a scan learns besides the files. */
export interface ScanOutline {
  /** Absent without git. */
  head?: WorktreeHead;
  hasUntracked: boolean;
  /** Changes whenever reading the history could give something else. */
  historyStamp: string;
  /** Limits of every answer. */
  limits: Warning[];
  /** Worth saying once, when indexing. */
  notes: Warning[];
}

/** What a folder holds now, learnt without opening a file. */
export interface Scan extends ScanOutline {
  files: ScannedFile[];
  /** The folders on the way to a listed path, relative to the root. */
  folders: string[];
  /** `files` are only those that may have changed, and no folder is listed. */
  partial?: boolean;
  /** Equal digests mean equal indexes. Absent while a file is unsettled. */
  digest?: string;
}

export async function scanFolder(root: string, signal?: AbortSignal): Promise<Scan> {
  const found = new Findings(root);
  const { head, hasUntracked, skipped } = await listInto(found, root, signal);
  const files = [...found.files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  const historyFiles = head ? [join(head.commonFolder, 'shallow'), join(root, '.mailmap')] : [];
  const historyStamp = [head ? head.commit : 'no git', ...historyFiles.map((path) => stampOf(statOf(path)))].join();
  const absent = skipped.filter((path) => !statOf(`${root}/${path}`));
  const summary = [historyStamp, hasUntracked, absent.length, ...files.map(({ path, stamp }) => `${path}\0${stamp}`)];
  return {
    files,
    folders: [...found.folders].flatMap(([folder, inside]) => (inside ? [folder] : [])),
    head,
    hasUntracked,
    historyStamp,
    digest: files.some(({ stamp }) => stamp === UNSETTLED) ? undefined : hash('sha1', summary.join('\0')),
    ...leftOutWarnings(found.others, absent),
  };
}

async function listInto(found: Findings, root: string, signal?: AbortSignal) {
  if (kindOfFolder(root) !== 'worktree') {
    const { walkFolder } = await import('./walk-folder.ts');
    found.add(walkFolder(root).paths);
    return { head: undefined, hasUntracked: false, skipped: [] };
  }
  // Git takes as long to search for untracked files as we take over the tracked ones, so the two overlap.
  const [{ skipped }, untracked, head] = await Promise.all([
    listTracked(root, signal).then((tracked) => ({ ...tracked, paths: found.add(tracked.paths) })),
    listUntracked(root, signal).then((paths) => found.add(paths)),
    readHead(root, signal),
  ]);
  return { head, hasUntracked: untracked.length > 0, skipped };
}
