// What is said of whole commits, each sent as a diff to an index of its parent, and again with a source file left out.
// Usage: node evals/commits.js [--clones DIR] [--commits 100] [--only PATTERN] [--verbose]
import { parseArgs } from 'node:util';
import { diffRequest } from '../src/evals/ask.ts';
import { historyOf } from '../src/evals/build-cases.ts';
import { shuffled } from '../src/evals/case.ts';
import { mean } from '../src/evals/score.ts';
import { inWorkspace } from '../src/evals/workspace.ts';
import { answerImpact } from '../src/impact/answer/answer-impact.ts';
import { languageOf } from '../src/languages/paths.ts';
import { renderAnswer } from '../src/present/answer/markdown.ts';
import { needsAttention } from '../src/present/answer/triage.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { sourceOf, SUITES } from './suites.js';
import { printTable } from './table.js';

const { values } = parseArgs({
  options: {
    clones: { type: 'string' },
    commits: { type: 'string', default: '100' },
    only: { type: 'string', default: '' },
    verbose: { type: 'boolean' },
  },
});
const MOST_FILES = 30;
const likely = ({ files }) => files.flatMap(({ path, probability }) => (probability >= 0.5 ? path : []));

async function judge({ root, replay }, { sha, title, changes }) {
  const repository = await replay.repositoryFor({ sha, base: `${sha}^` });
  const ask = async (paths) => (await answerImpact(repository, await diffRequest(root, sha, paths))).answer;
  const whole = await ask([]);
  const sources = changes.filter(({ path }) => languageOf(path));
  const modified = sources.flatMap(({ path, status }) => (status === 'modified' && sources.length > 1 ? path : []));
  const [leftOut] = shuffled(modified, sha, String);
  const rest = changes.flatMap(({ path, from }) => (path === leftOut ? [] : [path, from ?? path]));
  if (values.verbose && needsAttention(whole))
    console.log(`\n## ${sha.slice(0, 8)} ${title}\n\n${renderAnswer({ ...whole, warnings: [] })}`);
  return {
    'Above low': whole.risk.level !== 'low',
    Commented: needsAttention(whole),
    Misfit: whole.breaks.some(({ misfit }) => misfit),
    'Run all': whole.runAll,
    'False alarm': sources.length > 0 ? likely(whole).length > 0 : undefined,
    Caught: leftOut && likely(await ask(rest)).includes(leftOut),
  };
}

async function percentsIn(workspace) {
  const { commits } = await historyOf(workspace.root, workspace.commit);
  const newest = commits.filter(({ changes }) => changes.length > 0 && changes.length <= MOST_FILES);
  const rows = [];
  for (const commit of newest.slice(0, Number(values.commits)).reverse()) rows.push(await judge(workspace, commit));
  const percent = (column) => 100 * mean(rows.flatMap((row) => (row[column] === undefined ? [] : Number(row[column]))));
  return Object.fromEntries(Object.keys(rows[0]).map((column) => [column, percent(column)]));
}

const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
const results = [];
for (const { repository, commit: ref } of [...SUITES.test, ...SUITES.applications]) {
  if (!new RegExp(values.only).test(repository)) continue;
  results.push([
    repository,
    await inWorkspace({ source: sourceOf(repository, values.clones), ref, settings }, percentsIn),
  ]);
}
const columns = Object.keys(results[0][1]);
results.push(['Mean', Object.fromEntries(columns.map((name) => [name, mean(results.map(([, row]) => row[name]))]))]);
printTable(
  'Whole commits, in percent',
  ['Repository', ...columns],
  results.map(([name, row]) => [name, ...Object.values(row).map((percent) => percent.toFixed(1))]),
);
