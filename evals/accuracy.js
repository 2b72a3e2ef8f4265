// Prints the ranking's tables in docs/accuracy.md. Usage: node evals/accuracy.js [--clones DIR] [--only REGEX] [--labgo FILE]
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

const { values } = parseArgs({
  options: { clones: { type: 'string' }, labgo: { type: 'string' }, only: { type: 'string', default: '' } },
});
const wanted = new RegExp(values.only);
const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
const grade = ({ repository, commit }, options) =>
  evaluate({ source: sourceOf(repository, values.clones), commit, budgets: [8], ...options }, settings);
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
function printHead(title, cells) {
  console.log(`\n## ${title}\n`);
  printRow(cells);
  printRow(cells.map(() => '---'));
}

async function files() {
  const methods = ['call-graph', 'co-change', 'text', 'union', 'ranker', 'ranker+diff', 'companions'];
  const calibrated = methods.slice(4);
  printHead('Files', ['Repository', 'Cases', ...methods, ...calibrated.map((method) => `error: ${method}`)]);
  const format = (figures) => figures.map((figure, at) => figure.toFixed(at < methods.length ? 1 : 3));
  const table = [];
  for (const suite of SUITES.test) {
    const { cases, rows, calibration } = await grade(suite, { cutoffs: [] });
    const recalls = methods.map((method) => rows.find((row) => row.method === method).recall);
    table.push([...recalls, ...calibrated.map((method) => calibration[method].error)]);
    printRow([suite.repository, cases, ...format(table.at(-1))]);
  }
  printRow(['Mean', '', ...format(table[0].map((_, column) => mean(table.map((row) => row[column]))))]);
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
  printHead("LabGo's cases", ['Method', 'Cut-off', 'Recall', 'Precision', 'Hit rate', 'Files']);
  const suite = SUITES.test.find(({ repository }) => repository === 'encode/httpx');
  const { rows } = await grade(suite, { cases: await labgoCases(), leaveOneOut: true });
  for (const { method, minProbability, recall, precision, hitRate, meanFiles } of rows) {
    printRow([
      method,
      minProbability || '',
      ...[recall, precision, hitRate, meanFiles].map((figure) => figure.toFixed(1)),
    ]);
  }
}

for (const [name, section] of Object.entries({ files, labgo })) if (wanted.test(name)) await section();
