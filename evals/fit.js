// Refits the weights of files and reviewers. Usage: node evals/fit.js [--clones DIR] [--only files|reviewers]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { addRepository, emptyTrainingSet, fitModels } from '../src/evals/fit/training-set.ts';
import { inWorkspace } from '../src/evals/workspace.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { fitReviewers } from './reviewers/fit.js';
import { SUITES, sourceOf } from './suites.js';

const oneLine = (innermost) => innermost.replaceAll(/\s+/g, ' ').replace(/^\[ (.*) \]$/, '[$1]');

async function fitFiles(clones) {
  const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
  const set = emptyTrainingSet();
  for (const { repository, commit } of SUITES.fit) {
    const place = { source: sourceOf(repository, clones), ref: commit, settings };
    console.error(`${repository}: ${await inWorkspace(place, (workspace) => addRepository(set, workspace))} cases`);
  }
  return JSON.stringify(fitModels(set), null, 2).replaceAll(/[[{][^[\]{}]*[\]}]/g, oneLine);
}

const FITS = { files: { folder: 'rank', fit: fitFiles }, reviewers: { folder: 'reviewers', fit: fitReviewers } };

const { values } = parseArgs({ options: { clones: { type: 'string' }, only: { type: 'string' } } });
if (values.only && !Object.hasOwn(FITS, values.only)) throw new Error('--only takes files or reviewers.');
for (const { folder, fit } of values.only ? [FITS[values.only]] : Object.values(FITS)) {
  const target = join(import.meta.dirname, '../src/impact', folder, 'weights.json');
  writeFileSync(target, `${await fit(values.clones)}\n`);
  console.error(`Wrote ${target}`);
}
