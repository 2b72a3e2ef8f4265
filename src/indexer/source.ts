import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openCheckout } from '../git/checkout.ts';
import { resolveCommit } from '../git/refs.ts';
import { cloneFolder, isGitUrl, parseRemote, removeClone, syncClone } from '../git/remote.ts';
import { findRoot, kindOfFolder } from '../git/worktree.ts';
import { AftershockError } from '../model/errors.ts';
import type { Checkout, RunOptions } from '../model/repository.ts';

/** Where a repository comes from. A bare repository has no files to read, so like a URL it is read from a clone. */
export type Source =
  | { kind: 'folder'; origin: string }
  /** `url` may hold credentials. It stays in memory; only `origin` is stored or shown. */
  | { kind: 'bare' | 'url'; origin: string; url: string };

/** What a user means by a folder or a URL. */
export async function identifySource(given: string): Promise<Source> {
  if (isGitUrl(given)) return { kind: 'url', origin: parseRemote(given).origin, url: given };
  return sourceAt(await findRoot(given));
}

/** The source of a stored index. */
export function sourceAt(origin: string): Source {
  if (isGitUrl(origin)) return { kind: 'url', origin, url: origin };
  if (kindOfFolder(origin) === 'bare') return { kind: 'bare', origin, url: pathToFileURL(origin).href };
  return { kind: 'folder', origin };
}

export function defaultName({ kind, origin }: Source): string {
  if (kind === 'url') return parseRemote(origin).name;
  return kind === 'bare' ? basename(origin).replace(/(?<=.)\.git$/, '') : basename(origin);
}

/** The folder to read, with a clone brought up to date first. */
export async function checkOut(source: Source, home: string, { signal, onProgress }: RunOptions): Promise<string> {
  if (source.kind === 'folder') {
    if (existsSync(source.origin)) return source.origin;
    throw new AftershockError(
      'not_a_repository',
      `The folder ${source.origin} is gone. Restore it, or drop its index.`,
    );
  }
  const clone = cloneFolder(home, source.url);
  if (source.kind === 'bare' && kindOfFolder(clone) === 'worktree') {
    const [ours, theirs] = await Promise.all([clone, source.origin].map((root) => resolveCommit(root, 'HEAD', signal)));
    if (ours !== undefined && ours === theirs) return clone;
  }
  onProgress?.({ phase: 'fetching', done: 0, total: 0 });
  return syncClone(home, source.url, { signal });
}

/** What this machine has of the source, if anything. */
export function checkoutOf(source: Source, home: string): Checkout | undefined {
  if (source.kind === 'bare') {
    const checkout = openCheckout(source.origin);
    return { ...checkout, diff: (base, head = 'HEAD') => checkout.diff(base, head), localChanges: async () => '' };
  }
  const root = source.kind === 'url' ? cloneFolder(home, source.url) : source.origin;
  if (kindOfFolder(root) !== 'worktree') return undefined;
  return openCheckout(root, source.kind === 'url' ? { remote: source.url } : {});
}

export async function removeCloneOf(source: Source, home: string): Promise<void> {
  if (source.kind !== 'folder') await removeClone(home, source.url);
}
