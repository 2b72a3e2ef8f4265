import { git } from '../git/run.ts';
import type { Change } from '../impact/change/change.ts';
import { changeOf, readChange } from '../impact/change/read-change.ts';
import { languageOf } from '../languages/paths.ts';
import type { Commit } from '../model/history.ts';
import type { Snapshot } from '../model/repository.ts';
import { sure } from '../model/sure.ts';
import { historyOf, MOST_SOURCE_FILES, windowsOf } from './build-cases.ts';
import type { Workspace } from './workspace.ts';

/** A past commit, read as a change against an index that does not hold it. */
export interface WholeCommit {
  sha: string;
  snapshot: Snapshot;
  change: Change;
  /** The index is only a few commits behind. */
  isFresh: boolean;
  /** Every file's diff fits the index. */
  fits: boolean;
}

/**
 * The newest commits meet a fresh index, as pull requests do. Older ones meet an index that may be months behind, and are
 * only asked by one of their source files, so they need two.
 */
const STRETCHES = [
  { commits: 260, window: 20, isFresh: true },
  { commits: 440, window: 220, isFresh: false },
];
// Larger commits are reformattings, moves and imports of code.
const [MOST_FILES, MOST_CHARACTERS] = [30, 300_000];

/** In one run of git, since starting a process costs more than ranking a commit. */
async function diffsOf(root: string, commits: readonly Commit[]) {
  if (commits.length === 0) return [];
  const options = ['--no-walk=unsorted', '--patch', '-M', '--no-ext-diff', '--no-textconv', '--format=%x00'];
  const diffs = (await git(root, ['log', ...options, ...commits.map(({ sha }) => sha), '--'])).split(/^\0\n/m);
  return commits.map(({ sha, title }, at) => ({ sha, title, diff: sure(diffs[at + 1]).trimStart() }));
}

export async function* wholeCommits({ root, commit: head, replay }: Workspace): AsyncGenerator<WholeCommit> {
  const { commits, mainLine } = await historyOf(root, head);
  let base = head;
  for (const stretch of STRETCHES) {
    let taken = 0;
    const older = commits.slice(commits.findIndex(({ sha }) => sha === base));
    for (const window of windowsOf(older, mainLine, stretch.window)) {
      base = window.base;
      const usable = window.commits.filter(({ changes }) => {
        const sources = changes.filter(({ path, status }) => status === 'modified' && languageOf(path)).length;
        return changes.length <= MOST_FILES && (stretch.isFresh || (sources > 1 && sources <= MOST_SOURCE_FILES));
      });
      for (const { sha, ...request } of await diffsOf(root, usable)) {
        if (!request.diff || request.diff.length > MOST_CHARACTERS) continue;
        const repository = await replay.repositoryFor({ sha, base });
        const reading = await readChange(repository, request);
        const fits = !reading.files.some(({ mismatch }) => mismatch);
        yield {
          sha,
          snapshot: repository.snapshot,
          change: changeOf(reading, request),
          isFresh: stretch.isFresh,
          fits,
        };
      }
      if ((taken += window.commits.length) >= stretch.commits) break;
    }
  }
}
