import { createHash } from 'node:crypto';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AftershockError, type Warning } from '../model/errors.ts';
import type { Commit } from '../model/history.ts';
import { inArrivalOrder, lineBase } from './arrival-order.ts';
import { ifGitFailed } from './failure.ts';
import { fromMark, type HistoryMark, type Limit, type Position, toMark, warningsOf } from './history-mark.ts';
import { ifMissing, type Layout, readLayout } from './layout.ts';
import type { LoggedCommit } from './log-parser.ts';
import { type Log, type LogSource, readLog } from './log-reader.ts';
import { parseMailmap } from './mailmap.ts';
import { blobAt, resolveCommit } from './refs.ts';
import { git } from './run.ts';

export type { HistoryMark };

export interface HistoryOptions {
  /** Default: HEAD. */
  head?: string;
  /** The `mark` of the read that is stored. */
  since?: HistoryMark;
  /** The commits stored with `since`. After a rebase or a switch of branch, they are not read a second time. */
  stored?: () => readonly Commit[] | Promise<readonly Commit[]>;
  signal?: AbortSignal;
  onProgress?: (commits: number) => void;
}

export interface History {
  /** Newest first. */
  commits: Commit[];
  /** These are all the commits. Otherwise they go before the stored ones, and the sum equals a fresh read. */
  replace: boolean;
  /** Absent with no git or no commit. */
  mark: HistoryMark | undefined;
  /** Limits of the whole history, not only of this read. */
  warnings: Warning[];
}

const MAX_MAILMAP_BYTES = 10_000_000;

/** Paths are relative to `root`, which may be a subfolder of a working tree, or a bare repository. */
export async function readHistory(root: string, options: HistoryOptions = {}): Promise<History> {
  const { head: ref = 'HEAD', signal, onProgress } = options;
  const [layout, head] = await Promise.all([readLayout(root, signal), resolveCommit(root, ref, signal)]).catch(ifNoGit);
  if (layout && !head && ref !== 'HEAD') throw new AftershockError('unknown_ref', `${root} has no commit "${ref}".`);
  if (!layout || !head) return { commits: [], replace: true, mark: undefined, warnings: [] };

  const mailmap = await mailmapText(root, layout, head);
  const context = createHash('sha1')
    .update([layout.prefix, ...layout.shallow, mailmap].join('\0'))
    .digest('hex');
  const source = { root, mailmap: parseMailmap(mailmap), shallow: layout.shallow, signal, onProgress };
  const marked = fromMark(options.since);
  const since = marked?.context === context ? marked : undefined;

  const finish = (log: Log, kept?: Position): History => {
    const found: Limit[] = log.lacks ? [log.lacks] : [];
    if (layout.shallow.some((sha) => log.commits.has(sha))) found.push('shallow');
    const limits = [...new Set([...(kept?.limits ?? []), ...found])].sort();
    const mark = toMark({ head, commits: log.commits.size + (kept?.commits ?? 0), context, limits });
    return { commits: inArrivalOrder(log.commits, head), replace: !kept, mark, warnings: warningsOf(limits) };
  };

  if (since?.head === head) return finish({ commits: new Map() }, since);
  if (!since) return finish(await readLog(source, [head]));
  const added = await readAdded(source, head, since);
  if (added) return finish(added, since);
  const reusable = since.limits.every((limit) => limit === 'shallow') ? await options.stored?.() : undefined;
  return finish(reusable ? await readAround(source, head, reusable) : await readLog(source, [head]));
}

/** The commits on top of `since`, unless putting them before the stored ones would differ from a fresh read. */
async function readAdded(source: LogSource, head: string, since: Position): Promise<Log | undefined> {
  const { root, signal } = source;
  // After a rebase the old head may have been pruned.
  if (!(await resolveCommit(root, since.head, signal))) return undefined;
  const log = await readLog(source, [head, `^${since.head}`]);
  if (lineBase(log.commits, head) !== since.head) return undefined;
  if (!log.commits.values().some(({ commit }) => commit.merge)) return log;
  // Git ends its walk by date, so past a merge a wrong clock can let old commits through.
  const total = Number(await git(root, ['rev-list', '--count', head, '--'], { signal }));
  return total === since.commits + log.commits.size ? log : undefined;
}

/** All commits, reading only those not stored: to list commits costs a fraction of finding what they changed. */
async function readAround(source: LogSource, head: string, stored: readonly Commit[]): Promise<Log> {
  const lines = await git(source.root, ['rev-list', '--parents', head, '--'], { signal: source.signal });
  const known = new Map(stored.map((commit) => [commit.sha, commit]));
  const commits = new Map<string, LoggedCommit>();
  const unknown: string[] = [];
  for (const line of lines.trimEnd().split('\n')) {
    const [sha = '', ...parents] = line.split(' ');
    const commit = known.get(sha);
    if (commit) commits.set(sha, { commit, parents });
    else unknown.push(sha);
  }
  const log = await readLog(source, unknown, false);
  for (const [sha, logged] of log.commits) commits.set(sha, logged);
  return { ...log, commits };
}

/** As in git: the working tree's file unless it is a link, and in a bare repository the committed one. */
async function mailmapText(root: string, { top }: Layout, head: string): Promise<string> {
  if (top === undefined) return (await blobAt(root, head, '.mailmap').catch(ifGitFailed))?.toString() ?? '';
  const path = join(top, '.mailmap');
  const stats = await lstat(path).catch(ifMissing(undefined));
  return stats?.isFile() && stats.size <= MAX_MAILMAP_BYTES ? readFile(path, 'utf8') : '';
}

function ifNoGit(error: unknown): [undefined, undefined] {
  if (error instanceof AftershockError && error.code === 'not_a_repository') return [undefined, undefined];
  throw error;
}
