// Measures whether embeddings would help the file ranking, with a small local model in Voyage's place.
// Usage: npm install --prefix DIR @huggingface/transformers@3; node evals/vectors.js --model-in DIR [--clones DIR]
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { passagesOf } from '../src/embed/passages.ts';
import { changeFor, diffRequest } from '../src/evals/ask.ts';
import { buildCases } from '../src/evals/build-cases.ts';
import { inWorkspace } from '../src/evals/workspace.ts';
import { gatherEvidence } from '../src/impact/rank/evidence.ts';
import { dot, logSumExp } from '../src/impact/rank/model.ts';
import { scoreFiles } from '../src/impact/rank/rank-files.ts';
import { derived } from '../src/model/derived.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { SUITES, sourceOf } from './suites.js';

const REPOSITORIES = /click|jinja|requests|starlette|cobra|chi$/;
const MODEL = 'Xenova/all-MiniLM-L6-v2';
/** About the 256 tokens that the model was trained on. */
const CHARACTERS = 900;
const CANDIDATES = 50;
const BUDGET = 8;

const { values } = parseArgs({ options: { 'model-in': { type: 'string' }, clones: { type: 'string' } } });
const folder = resolve(values['model-in']);
const { pipeline } = createRequire(join(folder, 'package.json'))('@huggingface/transformers');
const model = await pipeline('feature-extraction', MODEL, {
  dtype: 'q8',
  cache_dir: join(folder, 'cache'),
  session_options: { intraOpNumThreads: 1 },
});
const cacheFile = join(folder, 'vectors.bin');
const cache = existsSync(cacheFile) ? deserialize(readFileSync(cacheFile)) : new Map();

async function embed(whole) {
  const text = whole.slice(0, CHARACTERS);
  if (!cache.has(text)) cache.set(text, (await model(text, { pooling: 'mean', normalize: true })).data);
  return cache.get(text);
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The vectors of a file's symbols (or of its start, if it has none), and their centre. */
async function vectorsOf(snapshot, path) {
  const source = (await snapshot.texts([path])).get(path) ?? '';
  const passages = passagesOf(snapshot.graph, path, source, MODEL);
  const all = [];
  for (const { text } of passages.length > 0 ? passages : [{ text: source }]) all.push(await embed(text));
  const sum = all[0].map((_, at) => mean(all.map((vector) => vector[at])));
  const length = Math.sqrt(dot(sum, sum));
  return { all, centre: sum.map((value) => value / length) };
}
const filesOf = derived(() => new Map());

/** A row for each candidate: the ranker's score, then its similarity to the seed, the title and the changed lines. */
async function example(repository, { seed, expected }, request) {
  const { snapshot } = repository;
  const known = filesOf(snapshot);
  const file = async (path) => known.get(path) ?? known.set(path, await vectorsOf(snapshot, path)).get(path);
  const queries = [(await file(seed)).centre];
  if (request.diff)
    queries.push(
      await embed(request.title),
      await embed(request.diff.match(/(?<=^[+-](?!\+\+|--)).*/gm)?.join('\n') ?? ''),
    );
  const rows = [];
  const scored = scoreFiles(gatherEvidence(snapshot, await changeFor(repository, request)), 'files');
  for (const { file: index, score } of scored.slice(0, CANDIDATES)) {
    const { path } = snapshot.graph.files[index];
    const { all, centre } = await file(path);
    const similarities = queries.flatMap((query) => [
      dot(query, centre),
      Math.max(...all.map((vector) => dot(query, vector))),
    ]);
    rows.push({ right: expected.includes(path), features: [score, ...similarities.map((value) => 10 * value)] });
  }
  return { rows, expected: expected.length };
}

/** Softmax regression over each case's candidates, starting from the ranker alone. */
function fit(examples) {
  const usable = examples.filter(({ rows }) => rows.some(({ right }) => right));
  const weights = usable[0].rows[0].features.map((_, at) => (at === 0 ? 1 : 0));
  for (let step = 0; step < 400; step++) {
    const gradient = weights.map(() => 0);
    for (const { rows } of usable) {
      const scores = rows.map(({ features }) => dot(weights, features));
      const total = logSumExp(scores);
      const share = 1 / rows.filter(({ right }) => right).length;
      rows.forEach(({ right, features }, row) => {
        const error = (right ? share : 0) - Math.exp(scores[row] - total);
        features.forEach((value, at) => (gradient[at] += error * value));
      });
    }
    gradient.forEach((value, at) => (weights[at] += (0.2 * value) / usable.length));
  }
  return weights;
}

function recall({ rows, expected }, weights) {
  const best = rows.toSorted((a, b) => dot(weights, b.features) - dot(weights, a.features)).slice(0, BUDGET);
  return (100 * best.filter(({ right }) => right).length) / expected;
}

const settings = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
const examples = { file: [], 'diff and title': [] };
for (const { repository: name, commit: ref } of SUITES.fit.filter(({ repository }) => REPOSITORIES.test(repository))) {
  await inWorkspace({ source: sourceOf(name, values.clones), ref, settings }, async ({ root, commit, replay }) => {
    for (const item of (await buildCases(root, commit, { limit: 120, window: 150 })).cases) {
      const repository = await replay.repositoryFor(item);
      examples.file.push({ name, ...(await example(repository, item, { files: [item.seed] })) });
      examples['diff and title'].push({
        name,
        ...(await example(repository, item, await diffRequest(root, item.sha, [item.seed]))),
      });
    }
  });
  writeFileSync(cacheFile, serialize(cache));
  console.error(`${name}: done`);
}

for (const [input, all] of Object.entries(examples)) {
  // Each repository is scored with the weights of the others.
  const pairs = [...Map.groupBy(all, ({ name }) => name)].flatMap(([name, own]) => {
    const weights = fit(all.filter((other) => other.name !== name));
    return own.map((each) => [recall(each, [1]), recall(each, weights)]);
  });
  const gains = pairs.map(([without, withVectors]) => withVectors - without);
  const gain = mean(gains);
  const error = Math.sqrt(mean(gains.map((each) => (each - gain) ** 2)) / gains.length);
  const base = mean(pairs.map(([without]) => without));
  console.log(
    `${input}: ${pairs.length} cases, recall at ${BUDGET} ${base.toFixed(1)}, with vectors ${(base + gain).toFixed(1)} (standard error of the gain ${error.toFixed(1)})`,
  );
}
