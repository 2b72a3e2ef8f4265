import { isGitUrl, parseRemote } from '../git/remote.ts';
import { kindOfFolder, listRemoteUrls } from '../git/worktree.ts';
import { AftershockError } from '../model/errors.ts';
import type { Store } from '../store/store.ts';
import { defaultName, type Source } from './source.ts';

const MAX_NAME_LENGTH = 200;

export function checkName(name: string): string {
  if (name.trim() !== '' && name.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(name) && name.isWellFormed()) return name;
  throw new AftershockError(
    'invalid_request',
    `${JSON.stringify(name.slice(0, MAX_NAME_LENGTH))} cannot name a repository. ` +
      `Give --name 1 to ${MAX_NAME_LENGTH} printable characters.`,
  );
}

export const isUnreadableIndex = (error: unknown): boolean =>
  error instanceof AftershockError && ['store_damaged', 'store_too_new'].includes(error.code);

/** The name under which this very source is stored, if it is. */
export async function storedName(store: Store, source: Source): Promise<string | undefined> {
  const usual = defaultName(source);
  try {
    if ((await store.manifest(usual))?.origin === source.origin) return usual;
  } catch (error) {
    // Indexing under that name will mend it, or say what is wrong.
    if (isUnreadableIndex(error)) return undefined;
    throw error;
  }
  return (await store.list()).find(({ origin }) => origin === source.origin)?.name;
}

/** In a shared store, another machine indexed this repository: from one of its remotes, or from a folder of its name. */
export async function sharedName(store: Store, source: Source): Promise<string | undefined> {
  const urls = kindOfFolder(source.origin) === 'plain' ? [] : await listRemoteUrls(source.origin);
  const places = new Set(urls.map(placeOf).filter(Boolean));
  const stored = await store.list();
  const match =
    stored.find(({ origin }) => places.has(placeOf(origin))) ?? stored.find(({ name }) => name === defaultName(source));
  return match?.name;
}

/** Host and path alone: a developer clones over SSH what the indexer fetches over HTTPS. */
function placeOf(url: string): string | undefined {
  try {
    if (!isGitUrl(url)) return undefined;
    return parseRemote(url).origin.replace(/^(\w+:\/\/)?([^@/]*@)?([^:/]*)(:\d+(?=\/))?[:/]+/, '$3/');
  } catch (error) {
    // A remote that cannot be indexed is the origin of no index.
    if (error instanceof AftershockError) return undefined;
    throw error;
  }
}
