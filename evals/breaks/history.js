// Answers each of a repository's last commits from the index before it and from the one after it. The two answers
// should agree. A merged commit seldom leaves a use broken, so each one listed is likely a false alarm.
//   node evals/breaks/history.js REPO [--commit REF] [--count 100] [--verbose]
import { parseArgs } from 'node:util';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { percent, withClone } from '../mutations/workbench.js';

const text = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commit: text('HEAD'), count: text('100'), verbose: { type: 'boolean' } },
});

/** Lines differ between the two indexes, and so do the names of users that the commit renames. */
function factsOf({ changed, breaks }) {
  const renamed = new Map(changed.flatMap(({ path, symbol, to }) => (to ? [[`${path}#${symbol}`, to]] : [])));
  const userOf = ({ file, symbol }) =>
    renamed.get(`${file}#${symbol}`) ??
    renamed.get(`${file}#<module>`)?.replace('<module>', symbol) ??
    `${file}#${symbol}`;
  return new Set([
    ...changed.map(({ kind, path, symbol }) => `${kind} ${path}#${symbol}`),
    ...breaks.map((use) => `${use.misfit ? 'misfit' : 'use'} ${userOf(use)} of ${use.uses}`),
  ]);
}

await withClone(positionals[0], values.commit, async ({ git, open }) => {
  const commits = git('rev-list', '--first-parent', '--reverse', `--max-count=${Number(values.count) + 1}`, 'HEAD');
  const [first, ...rest] = commits.trim().split('\n');
  git('checkout', '-q', '--detach', first);
  const totals = { same: 0, alarms: 0, runAll: 0 };
  const warnings = new Map();
  for (const commit of rest) {
    const diff = git('diff', 'HEAD', commit);
    const { answer: before } = await answerImpact(await open(), { diff });
    git('checkout', '-q', '--detach', commit);
    const { answer: after } = await answerImpact(await open(), { diff });
    const [early, late] = [factsOf(before), factsOf(after)];
    const misfits = [...before.breaks, ...after.breaks].filter(({ misfit }) => misfit);
    const notes = [
      ...misfits.slice(0, 3).map(({ file, line, why }) => `alarm: ${file}:${line} ${why}`),
      ...[...early.difference(late)].slice(0, 3).map((fact) => `only before: ${fact}`),
      ...[...late.difference(early)].slice(0, 3).map((fact) => `only after: ${fact}`),
      ...before.warnings.map(({ code, message }) => `${code}: ${message}`),
    ];
    totals.same += Number(early.symmetricDifference(late).size === 0);
    totals.alarms += Number(misfits.length > 0);
    totals.runAll += Number(before.runAll);
    for (const code of new Set(before.warnings.map((warning) => warning.code))) {
      warnings.set(code, (warnings.get(code) ?? 0) + 1);
    }
    if (values.verbose) for (const note of notes) console.log(commit.slice(0, 8), note);
  }
  const share = (count) => `${percent(count, rest.length)}%`;
  console.log(
    `${rest.length} commits: ${share(totals.same)} the same from either index, ${share(totals.alarms)} with a use that ` +
      `no longer fits, ${share(totals.runAll)} run every test. Warnings: ` +
      `${[...warnings].map(([code, count]) => `${code} ${share(count)}`).join(', ') || 'none'}.`,
  );
});
