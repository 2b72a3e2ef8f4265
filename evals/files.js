// Prints the file ranking's tables in docs/accuracy.md.
// Usage: node evals/files.js [--clones DIR] [--only history|labgo] [--labgo FILE]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { evaluate } from '../src/evals/evaluate.ts';
import { mean } from '../src/evals/score.ts';
import { blobAt } from '../src/git/refs.ts';
import { syncClone } from '../src/git/remote.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { SUITES, sourceOf } from './suites.js';
import { printTable } from './table.js';

const { values } = parseArgs({
  options: { clones: { type: 'string' }, labgo: { type: 'string' }, only: { type: 'string' } },
});
const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
const grade = ({ repository, commit }, options) =>
  evaluate({ source: sourceOf(repository, values.clones), commit, budgets: [8], ...options }, settings);

/** The index is up to 100 commits old, as for a branch that left the main line a while ago. */
const CASES = { limit: 200, window: 100, cutoffs: [] };
const METHODS = ['call-graph', 'co-change', 'text', 'union', 'ranker', 'ranker+diff', 'companions'];
const CALIBRATED = METHODS.slice(4);

function printByRepository(title, columns, reports, figureOf, digits) {
  const figures = reports.map((report) => columns.map((column) => figureOf(report, column)));
  const means = columns.map((_, column) => mean(figures.map((row) => row[column])));
  const format = (row) => row.map((figure) => figure.toFixed(digits));
  const rows = reports.map(({ repository, cases }, at) => [repository, cases, ...format(figures[at])]);
  printTable(title, ['Repository', 'Cases', ...columns], [...rows, ['Mean', '', ...format(means)]]);
}

function printBins(reports) {
  const bins = reports.flatMap(({ calibration }) => [...calibration.ranker.bins, ...calibration['ranker+diff'].bins]);
  const fifths = [...Map.groupBy(bins, ({ stated }) => Math.min(4, Math.floor(5 * stated)))].sort(([a], [b]) => a - b);
  const rows = fifths.map(([, group]) => {
    const count = group.reduce((sum, { files }) => sum + files, 0);
    const pooled = (field) => (group.reduce((sum, bin) => sum + bin.files * bin[field], 0) / count).toFixed(2);
    return [pooled('stated'), pooled('real'), count];
  });
  printTable('Probabilities', ['Mean stated probability', 'Share that changed', 'Files'], rows);
}

async function history() {
  const reports = [];
  for (const suite of SUITES.test) reports.push({ ...suite, ...(await grade(suite, CASES)) });
  const recall = ({ rows }, method) => rows.find((row) => row.method === method).recall;
  printByRepository('Recall at 8 files', METHODS, reports, recall, 1);
  printByRepository(
    'Calibration error',
    CALIBRATED,
    reports,
    ({ calibration }, method) => calibration[method].error,
    3,
  );
  printBins(reports);
}

/** LabGo's cases are its author's, so they are read from its repository and not kept here. */
async function labgoCases() {
  if (values.labgo) return values.labgo;
  const file = join(mkdtempSync(join(tmpdir(), 'aftershock-labgo-')), 'cases.json');
  process.on('exit', () => rmSync(dirname(file), { recursive: true }));
  const { repository, commit, path } = SUITES.labgo;
  const clone = await syncClone(settings.home, `https://github.com/${repository}.git`);
  writeFileSync(file, await blobAt(clone, commit, path));
  return file;
}

async function labgo() {
  const suite = SUITES.test.find(({ repository }) => repository === 'encode/httpx');
  const { rows, cases } = await grade(suite, {
    cases: await labgoCases(),
    leaveOneOut: true,
    budgets: [8, 15],
    cutoffs: [0.05, 0.075, 0.1, 0.25, 0.5],
  });
  printTable(
    `LabGo's ${cases} cases`,
    ['Method', 'Budget', 'Cut-off', 'Recall', 'Precision', 'Hit rate', 'Files'],
    rows
      .filter(({ budget, minProbability }) => budget === 8 || minProbability > 0)
      .map(({ method, budget, minProbability, recall, precision, hitRate, meanFiles }) => [
        method,
        budget,
        minProbability || '',
        ...[recall, precision, hitRate, meanFiles].map((figure) => figure.toFixed(1)),
      ]),
  );
}

for (const [name, section] of Object.entries({ history, labgo })) if ((values.only ?? name) === name) await section();
