// Of the commits that were later reverted or fixed, how many are in the tenth rated riskiest, and in the largest tenth?
// Usage: node evals/risk.js [--clones DIR]
import { parseArgs } from 'node:util';
import { outcomesIn } from '../src/evals/risk/outcomes.ts';
import { wholeCommits } from '../src/evals/whole-commits.ts';
import { inWorkspace } from '../src/evals/workspace.ts';
import { faultChance } from '../src/impact/risk/fault-chance.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { sourceOf, SUITES } from './suites.js';
import { printTable } from './table.js';

async function countsIn(workspace) {
  const outcomeOf = await outcomesIn(workspace);
  const outcomes = [];
  for await (const commit of wholeCommits(workspace)) {
    if (!commit.isFresh) break;
    outcomes.push(...outcomeOf(commit));
  }
  const fixedIn = (some) => some.filter(({ fixedLater }) => fixedLater).length;
  const tenthBy = (measure) => outcomes.toSorted((a, b) => measure(b) - measure(a)).slice(0, outcomes.length / 10);
  return [outcomes.length, fixedIn(outcomes), fixedIn(tenthBy(faultChance)), fixedIn(tenthBy(({ size }) => size))];
}

const { values } = parseArgs({ options: { clones: { type: 'string' } } });
const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
const rows = [];
for (const { repository, commit: ref } of [...SUITES.test, ...SUITES.applications]) {
  const place = { source: sourceOf(repository, values.clones), ref, settings };
  rows.push([repository, ...(await inWorkspace(place, countsIn))]);
}
const sums = [1, 2, 3, 4].map((column) => rows.reduce((sum, row) => sum + row[column], 0));
printTable(
  'Risk',
  ['Repository', 'Commits', 'Fixed later', 'Riskiest tenth', 'Largest tenth'],
  [...rows, ['All', ...sums]],
);
