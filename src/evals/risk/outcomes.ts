import { type Exposure, exposureOf } from '../../impact/risk/fault-chance.ts';
import type { WholeCommit } from '../whole-commits.ts';
import type { Workspace } from '../workspace.ts';
import { laterFixes } from './later-fixes.ts';

/** What could be known of a commit when it was proposed, and how it turned out. */
export interface Outcome {
  features: Exposure['features'];
  /** The lines that it adds or removes, in any file. */
  size: number;
  fixedLater: boolean;
}

const COMMITS = 300;
/** Nobody has had the time to fix these. */
const NEWEST = 40;

/** Gives each commit's outcome, or none where history cannot tell. */
export async function outcomesIn({ root, commit: head }: Workspace): Promise<(commit: WholeCommit) => Outcome[]> {
  const known = new Map([...(await laterFixes(root, head, COMMITS))].slice(0, -NEWEST));
  return ({ sha, snapshot, change, isFresh }) => {
    const fixedLater = known.get(sha);
    if (fixedLater === undefined || !isFresh) return [];
    const size = change.files.reduce(
      (sum, { lines }) => sum + (lines ? lines.added.length + lines.removed.length : 0),
      0,
    );
    return [{ features: exposureOf(snapshot, change).features, size, fixedLater }];
  };
}
