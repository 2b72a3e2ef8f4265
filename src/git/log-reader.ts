import { devNull } from 'node:os';
import { sure } from '../model/sure.ts';
import { ifGitFailed } from './failure.ts';
import { LOG_FORMAT, type LoggedCommit, parseLog } from './log-parser.ts';
import type { Mailmap } from './mailmap.ts';
import { OBJECT_ID } from './refs.ts';
import { git, gitStream } from './run.ts';

export interface LogSource {
  root: string;
  mailmap: Mailmap;
  shallow: readonly string[];
  signal?: AbortSignal;
  onProgress?: (commits: number) => void;
}

export interface Log {
  commits: Map<string, LoggedCommit>;
  /** What the clone lacked, if anything. Without blobs only exact renames are seen; without trees, no files. */
  lacks?: 'blobs' | 'trees';
}

// Whatever a setting could change is stated.
const DIFF = ['--root', '--relative', '--diff-merges=off', `-O${devNull}`, '-l1000'];
const ALL_RENAMES = ['--name-status', '-M', ...DIFF];
const EXACT_RENAMES = ['--name-status', '-M100%', ...DIFF];
const NO_WALK = '--no-walk=unsorted';

/** Reads what `revisions` reach (ids, or `^id` to leave out), or with `walk` off just those commits. */
export async function readLog(source: LogSource, revisions: readonly string[], walk = true): Promise<Log> {
  const scope = walk ? [] : [NO_WALK];
  // Git words a missing object in many ways. A failure with another cause comes back in the last pass.
  const commits = await pass(source, revisions, [...scope, ...ALL_RENAMES]).catch(ifGitFailed);
  if (commits) return { commits };

  const exact = await pass(source, revisions, [...scope, ...EXACT_RENAMES]).catch(ifGitFailed);
  if (!exact) return { commits: await pass(source, revisions, scope), lacks: 'trees' };
  const comparable = await withAllBlobs(source, exact);
  for (const [sha, logged] of await pass(source, comparable, [NO_WALK, ...ALL_RENAMES])) exact.set(sha, logged);
  return { commits: exact, lacks: 'blobs' };
}

async function pass(source: LogSource, revisions: readonly string[], flags: readonly string[]) {
  // Given no revision, git would read HEAD.
  if (revisions.length === 0) return new Map<string, LoggedCommit>();
  const args = ['log', ...LOG_FORMAT, '--encoding=UTF-8', ...flags, '--stdin'];
  const output = gitStream(source.root, args, { input: asLines(revisions), signal: source.signal });
  const log = await parseLog(output, source.mailmap, source.onProgress);
  const commits = new Map(log.map((logged) => [logged.commit.sha, logged]));
  // Where a shallow clone is cut, git shows every file as added by that commit's author.
  for (const sha of source.shallow) commits.get(sha)?.commit.changes.splice(0);
  return commits;
}

/** The commits that both add and delete files, and so may rename one with edits, and whose files can be compared. */
async function withAllBlobs({ root, signal }: LogSource, log: Map<string, LoggedCommit>): Promise<string[]> {
  const has = ({ commit }: LoggedCommit, wanted: string) => commit.changes.some(({ status }) => status === wanted);
  const candidates = [...log]
    .filter(([, logged]) => has(logged, 'added') && has(logged, 'deleted'))
    .map(([sha]) => sha);
  if (candidates.length === 0) return [];
  const args = [
    'log',
    '--format=%H',
    '--raw',
    '--no-abbrev',
    '-M100%',
    '--diff-filter=AD',
    ...DIFF,
    NO_WALK,
    '--stdin',
  ];
  const needs = new Map<string, string[]>();
  let blobs: string[] = [];
  for (const line of (await git(root, args, { input: asLines(candidates), signal })).split('\n')) {
    if (OBJECT_ID.test(line)) needs.set(line, (blobs = []));
    const blob = /^:(?:100\d+ 0+ (\w+) 0+|0+ 100\d+ 0+ (\w+)) /.exec(line);
    if (blob) blobs.push(sure(blob[1] ?? blob[2]));
  }
  // `cat-file` would die on an object that a partial clone has yet to fetch.
  const listing = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const present = new Set(
    (await git(root, listing, { input: asLines([...needs.values()].flat()), signal })).split('\n'),
  );
  return [...needs].filter(([, ids]) => ids.every((id) => present.has(id))).map(([sha]) => sha);
}

const asLines = (items: readonly string[]) => items.map((item) => `${item}\n`).join('');
