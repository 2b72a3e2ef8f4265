// Fits the ranker's weights on the `fit` repositories of suites.json. Usage: node evals/fit.js [--clones DIR]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { addRepository, emptyTrainingSet, fitModels } from '../src/evals/fit/training-set.ts';
import { inWorkspace } from '../src/evals/workspace.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { SUITES, sourceOf } from './suites.js';

const { values } = parseArgs({ options: { clones: { type: 'string' } } });
const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
const set = emptyTrainingSet();
for (const { repository, commit } of SUITES.fit) {
  const place = { source: sourceOf(repository, values.clones), ref: commit, settings };
  console.error(`${repository}: ${await inWorkspace(place, (workspace) => addRepository(set, workspace))} cases`);
}

const target = join(import.meta.dirname, '../src/impact/rank/weights.json');
const oneLine = (list) => JSON.stringify(JSON.parse(list)).replaceAll(',', ', ');
writeFileSync(target, `${JSON.stringify(fitModels(set), null, 2).replaceAll(/\[[^\]]*\]/g, oneLine)}\n`);
console.error(`Wrote ${target}`);
