// Measures whether embeddings help the file ranking and the search, with a small local model behind the Voyage stand-in.
// Usage: npm install --prefix DIR @huggingface/transformers@3; node evals/vectors/run.js --model-in DIR [--clones DIR]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { passagesOf } from '../../src/embed/passages.ts';
import { diffRequest } from '../../src/evals/ask.ts';
import { buildCases } from '../../src/evals/build-cases.ts';
import { mean } from '../../src/evals/score.ts';
import { inWorkspace } from '../../src/evals/workspace.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { startVoyage } from '../../test/support/voyage.js';
import { SUITES, sourceOf } from '../suites.js';
import { printTable } from '../table.js';
import { openModel } from './local-model.js';
import { rankingCase, recallPairs } from './ranking.js';
import { searchCase } from './search.js';

const REPOSITORIES = /click|requests|cobra|chi$/;
const CASES = { limit: 120, window: 150 };

const { values } = parseArgs({ options: { 'model-in': { type: 'string' }, clones: { type: 'string' } } });
if (!values['model-in']) throw new Error('Give --model-in DIR, a folder with @huggingface/transformers installed.');
const model = await openModel(resolve(values['model-in']));
const voyage = await startVoyage((texts) => model.embed(texts));

function eachCase({ repository, commit: ref }, env, visit) {
  const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME, ...env });
  return inWorkspace({ source: sourceOf(repository, values.clones), ref, settings }, async (workspace) => {
    const { root, commit, replay } = workspace;
    for (const item of (await buildCases(root, commit, CASES)).cases) {
      const indexed = await replay.repositoryFor(item);
      if ([item.seed, ...item.expected].every((path) => indexed.snapshot.graph.file(path)))
        await visit(indexed, item, root);
    }
  });
}

/** On a CPU the model needs longer for a batch than the indexer waits, so its vectors are worked out beforehand. */
async function warm(suite) {
  let last;
  await eachCase(suite, {}, async ({ snapshot }) => {
    if (snapshot === last) return;
    last = snapshot;
    for (const [path, source] of await snapshot.texts(snapshot.graph.files.map((file) => file.path)))
      await model.embed(passagesOf(snapshot.graph, path, source, '').map(({ text }) => text));
  });
}

const [byFile, byDiff, searches] = [[], [], []];
for (const suite of SUITES.fit.filter(({ repository }) => REPOSITORIES.test(repository))) {
  const name = suite.repository;
  await warm(suite);
  model.save();
  await eachCase(suite, voyage.env, async (repository, item, root) => {
    byFile.push({ name, ...(await rankingCase(repository, item, { files: [item.seed] })) });
    byDiff.push({ name, ...(await rankingCase(repository, item, await diffRequest(root, item.sha, [item.seed]))) });
    searches.push((await searchCase(repository, root, item)) ?? []);
    const failure = repository.warnings.find(({ code }) => code.startsWith('embeddings'));
    if (failure) throw new Error(failure.message);
  });
  model.save();
  console.error(`${name}: done`);
}
voyage.close();

function comparison(title, pairs) {
  const gains = pairs.map(([without, withVectors]) => withVectors - without);
  const [base, gain] = [mean(pairs.map(([without]) => without)), mean(gains)];
  const error = Math.sqrt(mean(gains.map((each) => (each - gain) ** 2)) / gains.length);
  return [title, pairs.length, ...[base, base + gain, error].map((figure) => figure.toFixed(1))];
}
const searchPairs = (way) => searches.flat().map((hits) => [hits.words, hits[way]]);
printTable(
  'Embeddings',
  ['Measure', 'Cases', 'Without vectors', 'With vectors', 'Standard error of the gain'],
  [
    comparison('Ranking from a file, recall at 8', recallPairs(byFile)),
    comparison('Ranking from a diff and title, recall at 8', recallPairs(byDiff)),
    comparison('Search by vectors alone, hit in 10', searchPairs('vectors')),
    comparison('Search by both, fused, hit in 10', searchPairs('fused')),
  ],
);
