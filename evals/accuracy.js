// Runs the scripts behind the accuracy figures in docs/. Usage: node evals/accuracy.js [--clones DIR] [--only REGEX]
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const text = { type: 'string' };
const { values } = parseArgs({ options: { clones: text, only: text, labgo: text, 'model-in': text } });
const passOn = (...names) => names.flatMap((name) => (values[name] ? [`--${name}`, values[name]] : []));

/** A part that `needs` an option is skipped without it. */
const PARTS = [
  { name: 'files', run: ['files.js', '--only', 'history', ...passOn('clones')] },
  { name: 'labgo', run: ['files.js', '--only', 'labgo', ...passOn('clones', 'labgo')] },
  { name: 'reviewers', run: ['reviewers/measure.js', ...passOn('clones')] },
  { name: 'vectors', run: ['vectors/run.js', ...passOn('clones', 'model-in')], needs: 'model-in' },
];

const chosen = PARTS.filter(({ name }) => new RegExp(values.only ?? '').test(name));
if (chosen.length === 0) throw new Error(`--only matches none of ${PARTS.map(({ name }) => name).join(', ')}.`);
const failed = [];
for (const {
  name,
  run: [script, ...options],
  needs,
} of chosen) {
  console.log(`\n# ${name}`);
  if (needs && !values[needs]) console.log(`Skipped: it needs --${needs}. See docs/accuracy.md.`);
  else if (
    spawnSync(process.execPath, [join(import.meta.dirname, script), ...options], { stdio: 'inherit' }).status !== 0
  )
    failed.push(name);
}
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
