import { isFixTitle } from '../../history/fixes.ts';
import { historyTable, type PastCommit } from '../../history/history-table.ts';
import { derived } from '../../model/derived.ts';
import { dot, sigmoid } from '../../model/logistic.ts';
import type { Snapshot } from '../../model/repository.ts';
import type { Change } from '../change/change.ts';
import { codeLinesOf, countBranches, filesByRole } from '../change/extent.ts';
import fitted from './weights.json' with { type: 'json' };

/** In commits. */
const LATELY = 300;
/** A shorter line, such as `} else {`, holds no fault of its own. */
const SHORTEST_LINE = 12;
const MOST_FILES = 50;
const TIDIES = /\b(refactor|chore|style|lint|clean|typ(es?|ing|o)|docs?|format|bump|release|renam|move)/i;

const isFix = derived(({ commit }: PastCommit) => isFixTitle(commit.title));

/** What makes a later fix likely: new logic, in files that this repository has had to fix. */
export function exposureOf(snapshot: Snapshot, change: Change) {
  const table = historyTable(snapshot);
  const { code } = filesByRole(change);
  const moved = new Set(codeLinesOf(code, 'removed').map((line) => line.trim()));
  const files = code.slice(0, MOST_FILES).map((file) => {
    const added = new Set(codeLinesOf([file], 'added').map((line) => line.trim()));
    const commits = table.commitsOf(snapshot.graph.fileIndex(file.path));
    return {
      path: file.path,
      lines: [...added].filter((line) => line.length >= SHORTEST_LINE && !moved.has(line)),
      fixes: commits.filter((past) => past.age < LATELY && isFix(past)).length,
    };
  });
  const lines = files.flatMap((file) => file.lines);
  // Teams differ in how often they write "fix", so a file's fixes are set against the repository's.
  const allFixes = table.commits.slice(0, LATELY).filter(isFix).length + 1;
  const proneness = (file: (typeof files)[number]) => file.lines.length * Math.log1p((30 * file.fixes) / allFixes);
  const features = {
    always: 1,
    anyNewLine: Number(lines.length > 0),
    newLines: Math.log1p(lines.length),
    branches: Math.log1p(countBranches(lines)),
    pastFixes: files.reduce((sum, file) => sum + proneness(file), 0) / Math.max(1, lines.length),
    tidies: Number(TIDIES.test(change.title ?? '')),
  } satisfies typeof fitted;
  const [sorest] = files.sort((a, b) => proneness(b) - proneness(a));
  return { features, lines: lines.length, branches: countBranches(lines), sorest };
}

export type Exposure = ReturnType<typeof exposureOf>;

/** The chance that a later commit reverts the change, or rewrites a line of it as a fix. */
export const faultChance = ({ features }: Pick<Exposure, 'features'>): number =>
  sigmoid(dot(Object.values(fitted), Object.values(features)));
