import { createHash } from 'node:crypto';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { decodeDiff } from '../model/decode-text.ts';
import { AftershockError } from '../model/errors.ts';
import { ifMissing, readLayout } from './layout.ts';
import { git, gitBytes } from './run.ts';
import { EXCLUDES } from './worktree.ts';

// Whatever a setting could change is stated.
const PATCH = [
  '--patch',
  '--unified=3',
  '--inter-hunk-context=0',
  '--diff-algorithm=myers',
  '--src-prefix=a/',
  '--dst-prefix=b/',
  '--relative',
  '-M',
  '-l1000',
  `-O${devNull}`,
];
// A larger file, such as a stray data dump, shows as binary.
const CONFIG = { 'core.bigFileThreshold': '8m', 'diff.suppressBlankEmpty': 'false', 'index.sparse': 'false' };

export function diffCommits(root: string, from: string, to: string): Promise<string> {
  return patch(root, [from, to]);
}

/** From a commit, or from nothing, to the working tree with its untracked files. */
export async function diffWorktree(root: string, from: string | undefined): Promise<string> {
  const [layout, others] = await Promise.allSettled([
    readLayout(root),
    gitBytes(root, ['ls-files', '-z', '--others', '--full-name', ...EXCLUDES]),
  ]);
  if (layout.status === 'rejected') throw layout.reason;
  const { top, hash, indexFile } = layout.value;
  if (top === undefined)
    throw new AftershockError('checkout_required', `${root} has no working tree. Give a head too.`);
  if (others.status === 'rejected') throw others.reason;

  const empty = (type: string) => createHash(hash).update(`${type} 0\0`).digest('hex');
  const start = from ?? empty('tree');
  // Latin-1 carries any name's bytes through unchanged. A name that ends in `/` is a nested repository.
  const untracked = others.value
    .toString('latin1')
    .split('\0')
    .filter((path) => path !== '' && !path.endsWith('/'));
  if (untracked.length === 0) return patch(root, [start]);

  // Listed in a copy of the index, untracked files join the one diff, and a moved file shows as a rename.
  const folder = await mkdtemp(join(tmpdir(), 'aftershock-'));
  try {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    // Git goes by the index's own time to tell which entries it can trust.
    await cp(indexFile, env.GIT_INDEX_FILE, { preserveTimestamps: true, dereference: true }).catch(
      ifMissing(undefined),
    );
    const placeholder = empty('blob');
    const input = Buffer.from(untracked.map((path) => `100644 ${placeholder}\t${path}\0`).join(''), 'latin1');
    await git(top, ['update-index', '-z', '--add', '--index-info'], {
      env,
      input,
      config: { ...CONFIG, 'core.ignoreStat': 'false' },
    });
    return await patch(root, [start], env);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function patch(root: string, commits: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  return decodeDiff(await gitBytes(root, ['diff', ...PATCH, ...commits, '--'], { config: CONFIG, env }));
}
