import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fetchInto, inClone, inTurn } from './fetch.ts';
import { parseRemote } from './url.ts';

export { isGitUrl, parseRemote, type Remote } from './url.ts';

const DEFAULT_BRANCH = 'refs/aftershock/default';

/** Where the clone of a URL is kept. Every spelling of the URL, with credentials or without, gives the same folder. */
export function cloneFolder(home: string, source: string): string {
  const { origin, name } = parseRemote(source);
  const id = createHash('sha256').update(origin).digest('hex').slice(0, 16);
  return resolve(home, 'clones', `${name.replaceAll(/[^\w-]/g, '_').slice(0, 60)}-${id}`);
}

/** Clones or updates, and gives the folder, at the remote's default branch. A run that was killed is taken up again. */
export function syncClone(home: string, source: string, { signal }: { signal?: AbortSignal } = {}): Promise<string> {
  const clone = cloneFolder(home, source);
  return inTurn(clone, async () => {
    const checkedOut = () => existsSync(join(clone, '.git', 'index'));
    try {
      if (!checkedOut()) {
        await mkdir(clone, { recursive: true, mode: 0o700 });
        await inClone(clone, ['init', '--quiet', '--template='], { signal });
      }
      await fetchInto(clone, source, [`+HEAD:${DEFAULT_BRANCH}`], signal);
    } catch (error) {
      if (!checkedOut()) await rm(clone, { recursive: true, force: true });
      throw error;
    }
    // Not cancelled: half a checkout would be indexed as local changes.
    await inClone(clone, ['checkout', '--quiet', '--force', '--detach', DEFAULT_BRANCH]);
    await inClone(clone, ['clean', '--quiet', '-ffdx']);
    return clone;
  });
}

export function removeClone(home: string, source: string): Promise<void> {
  const clone = cloneFolder(home, source);
  return inTurn(clone, () => rm(clone, { recursive: true, force: true }));
}
