import { historyTable, type PastCommit } from '../../history/history-table.ts';
import { titleHabits } from '../../history/title-habits.ts';
import { codeLinesOf, countBranches, filesByRole } from '../change/extent.ts';
import type { Clues } from './clues.ts';
import { fade } from './history-signals.ts';
import { precedents } from './precedent-signals.ts';

const LATEST_COMMITS = 1000;
const HALF_LIFE = 400;
// These bound the work for a huge change and a long history.
const [MOST_SEEDS, MOST_COMMITS] = [50, 200];

/** What a title says before the repository has a past to learn from. */
const TITLES = {
  titleFixes: /\b(fix|bug|prevent|avoid|handle|correct|don'?t|ensure|preserve|reject|ignore)/i,
  titleAdds: /\b(feat|add|support|allow|implement|introduc|new|enable|accept)/i,
  titleTests: /\b(test|cover|spec\b|flak|bench|ci\b)/i,
  titleDocuments: /\b(docs?|typos?|comments?|spell|readme|example|docstring|javadoc)/i,
  titleTidies: /\b(refactor|chore|style|lint|clean|simplif|perf|optimi[sz]|typ(es?|ing)|unused|format|bump|release)/i,
  titleSweeps: /\b(renam|remov|drop|replac|move|deprecat|use\b|all\b|migrat)/i,
  titleOpensWithTests: /^\W*(?:(?:add|fix|improve|update|more|refactor|chore)\w*\W+)?(?:\w+\W+)?test/i,
};

interface Shares {
  code: number;
  tests: number;
}

/** Of the commits with at least as much code and as many tests as `has`, the weighted shares that had more. */
function sharesWithMore(has: Shares, sample: (readonly [PastCommit, number])[], prior: Shares): Shares {
  let [all, code, tests] = [1, prior.code, prior.tests];
  for (const [past, weight] of sample) {
    const pastCode = Math.floor(past.sources) - past.tests;
    if (pastCode < has.code || past.tests < has.tests) continue;
    all += weight;
    if (pastCode > has.code) code += weight;
    if (past.tests > has.tests) tests += weight;
  }
  return { code: code / all, tests: tests / all };
}

const recently = (commits: Iterable<PastCommit>) =>
  [...commits].map((past) => [past, fade(past.age, HALF_LIFE)] as const);

/** How this repository's own commits of this kind turned out. */
function habitsOf(clues: Clues, has: Shares) {
  const table = historyTable(clues.snapshot);
  const { files } = clues.snapshot.graph;
  const { title } = clues.change;
  const usual = sharesWithMore(has, recently(table.commits.slice(0, LATEST_COMMITS)), { code: 0.3, tests: 0.3 });
  const alike = precedents(clues, clues.title.words, () => true).map(
    ({ past, likeness }) => [past, 3 * likeness] as const,
  );
  const byTitle = sharesWithMore(has, alike, usual);
  const sources = clues.seeds.filter((seed) => files[seed]?.language).slice(0, MOST_SEEDS);
  const own = sources.map((seed) => table.commitsOf(seed).slice(0, MOST_COMMITS));
  const here = sharesWithMore(has, recently(new Set(own.flat())), usual);
  // For each changed file, the share of its commits that needed no source file beyond those of this change.
  const enough = own.map((commits) => {
    const inside = commits.filter((past) => past.files.every((file) => clues.isSeed[file] || !files[file]?.language));
    return (inside.length + 0.3) / (commits.length + 1);
  });
  return {
    moreCode: usual.code,
    moreTests: usual.tests,
    moreCodeByTitle: byTitle.code,
    moreTestsByTitle: byTitle.tests,
    moreCodeHere: here.code,
    moreTestsHere: here.tests,
    titleNeedsCode: title === undefined ? -1 : titleHabits(table).needsCode(title),
    titleNeedsTests: title === undefined ? -1 : titleHabits(table).needsTests(title),
    leastEnough: Math.min(1, ...enough),
    mostEnough: Math.max(0, ...enough),
  };
}

/** What tells a whole change from one that lacks a file, whichever file that may be. */
export function completenessOf(clues: Clues): Record<string, number> {
  const { code, tests, other } = filesByRole(clues.change);
  const [added, removed] = [codeLinesOf(code, 'added'), codeLinesOf(code, 'removed')];
  const title = clues.change.title ?? '';
  return {
    codeFiles: code.length,
    testFiles: tests.length,
    otherFiles: other.length,
    newCodeFiles: code.filter(({ status }) => status === 'added').length,
    newTestFiles: tests.filter(({ status }) => status === 'added').length,
    codeAdded: added.length,
    codeRemoved: removed.length,
    branchesAdded: countBranches(added),
    branchesGained: countBranches(added) - countBranches(removed),
    testsAdded: codeLinesOf(tests, 'added').length,
    testsRemoved: codeLinesOf(tests, 'removed').length,
    otherAdded: codeLinesOf(other, 'added').length,
    ...Object.fromEntries(Object.entries(TITLES).map(([name, words]) => [name, Number(words.test(title))])),
    ...habitsOf(clues, { code: code.length, tests: tests.length }),
  };
}
