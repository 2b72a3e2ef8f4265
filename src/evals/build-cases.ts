import { readHistory } from '../git/log.ts';
import { git } from '../git/run.ts';
import { languageOf, testRoleOf } from '../languages/paths.ts';
import type { Commit } from '../model/history.ts';
import { type Case, type DropReason, type Suite, shuffled } from './case.ts';

export const MOST_SOURCE_FILES = 10;

export interface CaseOptions {
  /** Stop at this many cases, from the newest back. */
  limit: number;
  /** The index is brought up to date once in this many commits, so a case is asked at most about that far back. */
  window: number;
  leaveOneOut?: boolean;
}

const isSource = (path: string) => languageOf(path) !== undefined;

const modifiedIn = (changes: Commit['changes'], present: Set<string>) =>
  changes.filter(({ path, status }) => status === 'modified' && present.has(path)).map(({ path }) => path);

async function filesAt(root: string, commit: string): Promise<Set<string>> {
  const entries = (await git(root, ['ls-tree', '-r', '-z', '--full-tree', commit])).split('\0');
  const regular = entries.filter((entry) => entry.startsWith('100'));
  return new Set(regular.map((entry) => entry.slice(entry.indexOf('\t') + 1)));
}

/** The seed is production code where the commit has any, since that is what people ask about. */
function sourceCase({ sha, changes }: Commit, present: Set<string>): Case | DropReason {
  const sources = changes.filter(({ path }) => isSource(path)).length;
  if (sources < 2) return 'single';
  if (sources > MOST_SOURCE_FILES) return 'sweeping';
  const known = modifiedIn(changes, present);
  const modified = shuffled(known.filter(isSource), sha, String);
  const seed = modified.find((path) => testRoleOf(path) === undefined) ?? modified[0];
  if (seed === undefined || modified.length < 2) return 'unanswerable';
  const expected = modified.filter((path) => path !== seed).sort();
  return { sha, seed, expected, companions: known.filter((path) => !isSource(path)) };
}

/** Cuts the history at commits of the main line, so that a window's `base` holds none of the window's commits. */
export function* windowsOf(commits: readonly Commit[], mainLine: Set<string>, size: number) {
  // A short history is cut finer, or its only base would be the first commit.
  const limit = Math.min(size, Math.ceil(commits.length / 10));
  let window: Commit[] = [];
  for (const [position, commit] of commits.entries()) {
    if (mainLine.has(commit.sha) && (window.length >= limit || position === commits.length - 1)) {
      yield { base: commit.sha, commits: window };
      window = [];
    }
    if (!commit.merge) window.push(commit);
  }
}

export async function historyOf(root: string, head: string) {
  const { commits } = await readHistory(root, { head });
  return { commits, mainLine: new Set((await git(root, ['rev-list', '--first-parent', head, '--'])).split('\n')) };
}

/** Gives a base to cases that came without one. Those whose commit is not in this history are dropped. */
export async function withBases(root: string, suite: Suite, size: number): Promise<Suite> {
  const { commits, mainLine } = await historyOf(root, suite.commit);
  const bySha = Map.groupBy(suite.cases, ({ sha }) => sha);
  const cases = [...windowsOf(commits, mainLine, size)].flatMap(({ base, commits: window }) =>
    window.flatMap(({ sha }) => bySha.get(sha) ?? []).map((item) => ({ ...item, base })),
  );
  const unanswerable = (suite.dropped.unanswerable ?? 0) + suite.cases.length - cases.length;
  return { ...suite, cases, dropped: { ...suite.dropped, unanswerable } };
}

export async function buildCases(root: string, commit: string, options: CaseOptions): Promise<Suite> {
  const { commits, mainLine } = await historyOf(root, commit);
  const windows = options.leaveOneOut
    ? [{ base: undefined, commits: commits.filter(({ merge }) => !merge) }]
    : windowsOf(commits, mainLine, options.window);
  const suite: Suite = { commit, cases: [], dropped: {} };
  for (const window of windows) {
    const present = await filesAt(root, window.base ?? commit);
    for (const candidate of window.commits) {
      const result = sourceCase(candidate, present);
      if (typeof result === 'string') suite.dropped[result] = (suite.dropped[result] ?? 0) + 1;
      else if (suite.cases.push({ ...result, base: window.base }) === options.limit) return suite;
    }
  }
  return suite;
}
