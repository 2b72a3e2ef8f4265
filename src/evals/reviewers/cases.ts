import type { Question } from '../../impact/reviewers/evidence.ts';
import { buildLedger, type Ledger } from '../../history/ledger.ts';
import type { PersonId } from '../../history/people.ts';
import type { Commit } from '../../model/history.ts';

/** What could be known before a commit. */
export interface View {
  ledger: Ledger;
  question: Question;
  isRight(person: PersonId): boolean;
}

export interface Case {
  asItWas: View;
  /** With every trace of who reviewed or merged taken out, as if all had been squashed. */
  squashed: View;
}

/** History is cut every so many commits, and each commit is asked about from the cut before it. */
const WINDOW = 50;
const MIN_HISTORY = 100;
const MAX_FILES = 50;

/** `commits` come as `readHistory` gives them. No graph is built, so the files of callers play no part. */
export function casesFrom(
  commits: readonly Commit[],
  { truth, windows }: { truth: 'trailers' | 'mergers'; windows: number },
): Case[] {
  const cases: Case[] = [];
  let from = 0;
  for (const cut of cuts(commits).slice(0, windows)) {
    const later = new Set(commits.slice(from, cut));
    const hindsight = buildLedger(commits.slice(from));
    const before = buildLedger(commits.slice(cut));
    const squashed = buildLedger(commits.slice(cut).map(withoutReview));
    let lastAuthor;
    for (const { commit, author, reviewers, merged } of hindsight.entries.filter((entry) => later.has(entry.commit))) {
      const files = commit.changes.filter(({ status }) => status !== 'added').map(({ from, path }) => from ?? path);
      if (reviewers.length === 0 || files.length === 0 || files.length > MAX_FILES) continue;
      // The commits of one pull request were merged by one choice.
      if (truth === 'trailers' ? merged : author === lastAuthor) continue;
      lastAuthor = author;
      const view = (ledger: Ledger): View => ({
        ledger,
        question: { files, callers: [], author: ledger.people.find(commit.author.email) },
        isRight(person) {
          const signature = ledger.people.all[person];
          return signature !== undefined && reviewers.includes(hindsight.people.idOf(signature));
        },
      });
      cases.push({ asItWas: view(before), squashed: view(squashed) });
    }
    from = cut;
  }
  return cases;
}

/** Places on the first-parent line. All that follows such a place is the history of the commit there. */
function cuts(commits: readonly Commit[]): number[] {
  const places: number[] = [];
  for (let place = 0; place < commits.length - MIN_HISTORY; place += 1 + (commits[place]?.merged ?? 0)) {
    if (place - (places.at(-1) ?? 0) >= WINDOW) places.push(place);
  }
  return places;
}

const withoutReview = (commit: Commit): Commit => ({ ...commit, committer: commit.author, reviewers: [], merged: 0 });
