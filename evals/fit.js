// Refits the weights of files, risk and reviewers. Usage: node evals/fit.js [--clones DIR] [--only commits|reviewers]
import { parseArgs } from 'node:util';
import { addCommit, emptyTrainingSet, fitModels } from '../src/evals/fit/training-set.ts';
import { fitRisk } from '../src/evals/risk/fit-risk.ts';
import { outcomesIn } from '../src/evals/risk/outcomes.ts';
import { wholeCommits } from '../src/evals/whole-commits.ts';
import { inWorkspace } from '../src/evals/workspace.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { fitReviewers } from './reviewers/fit.js';
import { SUITES, sourceOf } from './suites.js';
import { writeWeights } from './write-weights.js';

async function fitOnCommits(clones) {
  const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
  const [set, outcomes] = [emptyTrainingSet(), []];
  for (const { repository, commit: ref } of SUITES.fit) {
    let turn = 0;
    await inWorkspace({ source: sourceOf(repository, clones), ref, settings }, async (workspace) => {
      const outcomeOf = await outcomesIn(workspace);
      for await (const commit of wholeCommits(workspace)) {
        addCommit(set, commit, turn++);
        outcomes.push(...outcomeOf(commit));
      }
    });
    console.error(`${repository}: ${turn} commits`);
  }
  writeWeights('rank', fitModels(set));
  writeWeights('risk', fitRisk(outcomes));
}

const FITS = {
  commits: fitOnCommits,
  reviewers: async (clones) => writeWeights('reviewers', await fitReviewers(clones)),
};

const { values } = parseArgs({ options: { clones: { type: 'string' }, only: { type: 'string' } } });
if (values.only && !Object.hasOwn(FITS, values.only)) throw new Error('--only takes commits or reviewers.');
for (const fit of values.only ? [FITS[values.only]] : Object.values(FITS)) await fit(values.clones);
