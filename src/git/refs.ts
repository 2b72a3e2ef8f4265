import type { GitRef } from '../model/repository.ts';
import { git, gitBytes } from './run.ts';

export const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const KINDS: Readonly<Record<string, GitRef['kind']>> = { heads: 'branch', remotes: 'remote', tags: 'tag' };

/** The id of the commit that a branch, tag or other revision names, if any. */
export async function resolveCommit(root: string, ref: string, signal?: AbortSignal): Promise<string | undefined> {
  // After a colon comes a path or a search, never a commit's name.
  if (/^-|[:\p{Cc}]/u.test(ref)) return undefined;
  // Even with --quiet, git dies on `main@{upstream}` when there is none.
  const accept = ref.includes('@{') ? [1, 128] : [1];
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  const sha = (await git(root, args, { accept, signal })).trim();
  return OBJECT_ID.test(sha) ? sha : undefined;
}

/** Also tries `origin/ref`: a CI checkout has `origin/main` and no `main`. */
export async function findCommit(root: string, ref: string): Promise<string | undefined> {
  const onOrigin = `refs/remotes/origin/${ref.replace(/^refs\/heads\//, '')}`;
  return (await resolveCommit(root, ref)) ?? resolveCommit(root, onOrigin);
}

/** Branches, remote branches and tags, the most recent first. */
export async function listRefs(root: string): Promise<GitRef[]> {
  const format = '--format=%(refname) %(symref) %(objecttype) %(objectname) %(*objecttype) %(*objectname)';
  const folders = Object.keys(KINDS).map((folder) => `refs/${folder}`);
  const lines = await git(root, ['for-each-ref', '--sort=-creatordate', format, ...folders]);
  return lines.split('\n').flatMap((line) => {
    const [full = '', pointsAt, type, id, taggedType, taggedId] = line.split(' ');
    const [, folder = '', ...name] = full.split('/');
    const kind = KINDS[folder];
    const commit = type === 'commit' ? id : taggedType === 'commit' ? taggedId : undefined;
    return kind && commit && !pointsAt ? [{ name: name.join('/'), kind, commit }] : [];
  });
}

/** The bytes of a file at a commit. `path` is relative to `root`, and cannot leave it. */
export async function blobAt(root: string, commit: string, path: string): Promise<Buffer | undefined> {
  if (path.includes('\0') || path.split('/').some((part) => ['', '.', '..'].includes(part))) return undefined;
  const entry = await git(root, ['ls-tree', '-z', commit, '--', path]);
  // Regular files only: a symbolic link's blob is its target's name.
  const id = /^100\d{3} blob ([0-9a-f]+)\t/.exec(entry)?.[1];
  return id === undefined ? undefined : gitBytes(root, ['cat-file', 'blob', id]);
}
