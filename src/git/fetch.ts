import { rm, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { AftershockError, messageOf } from '../model/errors.ts';
import { ifMissing } from './layout.ts';
import { OBJECT_ID } from './refs.ts';
import { git, type GitOptions } from './run.ts';
import { credentialsIn, parseRemote, PROTOCOLS } from './url.ts';

const BRANCHES_AND_TAGS = ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*'];
const REF_FETCH_MS = 120_000;
/** A lock this old was left by a process that was killed. */
const STALE_LOCK_MS = 30_000;

// Credentials reach git by environment, so they are in no argument list, no file and no keychain.
const HELPER = String.raw`!f() { printf 'username=%s\npassword=%s\n' "$AFTERSHOCK_GIT_USER" "$AFTERSHOCK_GIT_PASSWORD"; }; f`;

/** Fetches all branches and tags of `source`, and `refspecs` besides, into a clone of ours. */
export async function fetchInto(
  clone: string,
  source: string,
  refspecs: string[],
  signal?: AbortSignal,
): Promise<void> {
  const { url, origin, host } = parseRemote(source);
  const credentials = credentialsIn(source);
  const site = `${url.split(':')[0]}://${host}`;
  const config = {
    // A transfer that stalls for a minute ends.
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '60',
    // Git's own default: every fetch adds a pack, and they slow it down.
    'gc.auto': '6700',
    'gc.autoDetach': 'false',
    'maintenance.auto': 'true',
    ...(credentials && { 'credential.helper': '', [`credential.${site}.helper`]: HELPER }),
  };
  const env = {
    GIT_ALLOW_PROTOCOL: PROTOCOLS.join(':'),
    AFTERSHOCK_GIT_USER: credentials?.username,
    AFTERSHOCK_GIT_PASSWORD: credentials?.password,
  };
  // The origin has lost its `.git`, which some servers need. The clone knows the spelling that worked.
  const known = source === origin && (await inClone(clone, ['config', 'remote.origin.url'], { accept: [1] })).trim();
  const flags = [
    '--quiet',
    '--prune',
    '--no-tags',
    '--update-shallow',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
  ];
  try {
    await inClone(clone, ['fetch', ...flags, '--', known || url, ...BRANCHES_AND_TAGS, ...refspecs], {
      config,
      env,
      signal,
    });
  } catch (error) {
    if (!(error instanceof AftershockError && error.code === 'git_failed')) throw error;
    const said = error.message.replace(`git fetch failed in ${clone}: `, '').replace(/\.$/, '');
    const fix = /remote ref HEAD/.test(said)
      ? 'It has no commit on its default branch.'
      : "Check the URL. A private repository needs a token in the URL, an SSH key or git's credential helper.";
    throw new AftershockError('git_failed', `Could not fetch ${origin}: ${said}. ${fix}`);
  }
  if (!known) await inClone(clone, ['config', 'remote.origin.url', url]);
}

/** One fetch that brings whichever of `refs` exist: branches, tags, full commit ids, or such as `pull/12/head`. */
export function fetchRefs(clone: string, source: string, refs: readonly string[]): Promise<void> {
  const refspecs = refs.flatMap((ref) => {
    const name = ref.replace(/[~^].*/s, '').replace(/^refs\//, '');
    if (OBJECT_ID.test(name)) return [name];
    const isOtherRef = /^\w[\w-]*(\/\w[\w-]*)+$/.test(name) && !/^(heads|tags|remotes|replace|aftershock)\//.test(name);
    // As a pattern, a ref that does not exist is no error.
    return isOtherRef ? [`+refs/${name}*:refs/${name}*`] : [];
  });
  return inTurn(clone, () => fetchInto(clone, source, refspecs, AbortSignal.timeout(REF_FETCH_MS)));
}

/** Runs a command that writes. It cannot stray into a repository above `clone`, and it waits for other processes. */
export async function inClone(clone: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const gitDir = resolve(clone, '.git');
  const env = { ...options.env, GIT_DIR: gitDir };
  const config = { ...options.config, 'core.logAllRefUpdates': 'false', 'core.autocrlf': 'false' };
  for (const deadline = Date.now() + 2 * STALE_LOCK_MS; ;) {
    try {
      return await git(clone, args, { ...options, env, config });
    } catch (error) {
      const lock = lockIn(messageOf(error), gitDir);
      if (lock === undefined || Date.now() > deadline) throw error;
      const taken = await stat(lock).catch(ifMissing(undefined));
      if (taken && Date.now() - taken.mtimeMs > STALE_LOCK_MS) await rm(lock, { force: true });
      else await setTimeout(200, undefined, { signal: options.signal });
    }
  }
}

function lockIn(message: string, gitDir: string): string | undefined {
  if (/could not lock config file .*: File exists/.test(message)) return join(gitDir, 'config.lock');
  const named = /Unable to create '(.+?\.lock)': File exists/.exec(message)?.[1];
  return named !== undefined && resolve(named).startsWith(gitDir + sep) ? resolve(named) : undefined;
}

const turns = new Map<string, Promise<unknown>>();

/** One piece of work on a clone at a time, in this process. */
export function inTurn<Result>(clone: string, work: () => Promise<Result>): Promise<Result> {
  const result = (turns.get(clone) ?? Promise.resolve()).then(work, work).finally(() => {
    if (turns.get(clone) === result) turns.delete(clone);
  });
  turns.set(clone, result);
  return result;
}
