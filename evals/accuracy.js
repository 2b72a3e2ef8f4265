// Runs the scripts behind the accuracy figures in docs/. docs/accuracy.md explains the options.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { partsFor } from './accuracy-parts.js';

const OPTIONS = ['clones', 'only', 'labgo', 'model-in', 'typescript', 'modules', 'python'];
const { values } = parseArgs({ options: Object.fromEntries(OPTIONS.map((name) => [name, { type: 'string' }])) });
const parts = partsFor(values);
const chosen = parts.filter(({ name }) => new RegExp(values.only ?? '').test(name));
if (chosen.length === 0) throw new Error(`--only matches none of ${parts.map(({ name }) => name).join(', ')}.`);

const fails = ([script, ...options]) =>
  spawnSync(process.execPath, [join(import.meta.dirname, script), ...options], { stdio: 'inherit' }).status !== 0;

const failed = [];
for (const { name, runs, needs } of chosen) {
  console.log(`\n# ${name}`);
  if (needs && !values[needs]) console.log(`Skipped: it needs --${needs}. See docs/accuracy.md.`);
  else if (runs.filter(fails).length > 0) failed.push(name);
}
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
