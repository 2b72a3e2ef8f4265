import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { AftershockError } from '../model/errors.ts';
import { git } from './run.ts';

/** `plain`: a folder that git knows nothing of. */
export type FolderKind = 'worktree' | 'bare' | 'plain';

/** Folders of installed packages. They are left out even where nothing ignores them, unless git tracks them. */
export const INSTALLED_FOLDERS = ['node_modules', '.venv', '__pycache__', '.tox'];

export const EXCLUDES = ['--exclude-standard', ...INSTALLED_FOLDERS.map((name) => `--exclude=${name}/`)];

export function realFolder(folder: string): string {
  if (!existsSync(folder)) {
    throw new AftershockError('not_a_repository', `There is no folder at ${folder}. Check the path.`);
  }
  if (!statSync(folder).isDirectory()) {
    throw new AftershockError('not_a_repository', `${folder} is a file. Give the repository's folder.`);
  }
  return realpathSync.native(folder);
}

export function kindOfFolder(root: string): FolderKind {
  if (existsSync(join(root, '.git'))) return 'worktree';
  return ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(root, name))) ? 'bare' : 'plain';
}

/** The root of the repository that holds `folder`. A folder in none, or ignored by the one around it, is its own. */
export async function findRoot(folder: string): Promise<string> {
  const start = realFolder(folder);
  for (let root = start; ; root = dirname(root)) {
    const kind = kindOfFolder(root);
    if (kind === 'bare' && basename(root) !== '.git') return root;
    if (kind === 'worktree') return root !== start && (await isIgnored(root, start)) ? start : root;
    if (dirname(root) === root) return start;
  }
}

async function isIgnored(root: string, folder: string): Promise<boolean> {
  const input = `./${relative(root, folder).replaceAll(sep, '/')}\0`;
  const options = { input, accept: [1], env: { GIT_LITERAL_PATHSPECS: '0' } };
  return (await git(root, ['check-ignore', '-z', '--stdin'], options)) !== '';
}

export interface WorktreeHead {
  /** Absent before the first commit. */
  commit?: string;
  /** Holds this working tree's HEAD. */
  gitFolder: string;
  /** Holds the refs, which linked working trees share. */
  commonFolder: string;
}

export async function readHead(root: string, signal?: AbortSignal): Promise<WorktreeHead> {
  const args = ['rev-parse', '--git-dir', '--git-common-dir', '--verify', '--quiet', 'HEAD^{commit}'];
  const [own = '', common = '', commit] = (await git(root, args, { accept: [1], signal })).split('\n');
  return { commit: commit || undefined, gitFolder: resolve(root, own), commonFolder: resolve(root, common) };
}

const namesIn = (output: string): string[] => output.split('\0').slice(0, -1);

/** Some may be missing, or be links or submodules. `skipped` are those that a sparse checkout may keep off the disk. */
export async function listTracked(root: string, signal?: AbortSignal): Promise<{ paths: string[]; skipped: string[] }> {
  const lines = namesIn(await git(root, ['ls-files', '-z', '-t', '--cached'], { signal }));
  // A file in conflict is listed once for each side.
  const paths = lines.map((line) => line.slice(2)).filter((path, index, all) => path !== all[index - 1]);
  return { paths, skipped: lines.filter((line) => line.startsWith('S')).map((line) => line.slice(2)) };
}

/** Those that are not ignored. Some may be links or nested repositories. */
export async function listUntracked(root: string, signal?: AbortSignal): Promise<string[]> {
  const paths = namesIn(await git(root, ['ls-files', '-z', '--others', ...EXCLUDES], { signal }));
  return paths.map((path) => path.replace(/\/$/, ''));
}

/** The outermost folders that hold no tracked file and are not ignored, empty ones included. */
export async function listUntrackedFolders(root: string, signal?: AbortSignal): Promise<string[]> {
  const output = await git(root, ['ls-files', '-z', '--others', '--directory', ...EXCLUDES], { signal });
  return namesIn(output).flatMap((path) => (path.endsWith('/') ? [path.slice(0, -1)] : []));
}

/** Among `paths`, or all tracked files. */
export async function hasEditedFiles(
  root: string,
  signal?: AbortSignal,
  paths: readonly string[] = [],
): Promise<boolean> {
  const args = ['status', '--porcelain', '--untracked-files=no', '--no-renames', '--', ...paths];
  return (await git(root, args, { signal })) !== '';
}

export async function listRemoteUrls(root: string): Promise<string[]> {
  const output = await git(root, ['config', '--null', '--get-regexp', String.raw`^remote\..*\.url$`], { accept: [1] });
  return output.split('\0').flatMap((entry) => entry.split('\n').slice(1));
}
