// Fits the chance that a test which the graph selects really runs a function. The truth is a recording.
// Usage: node evals/fit-chances.js REPO… [--check REPO]…
// Each REPO is the name of an index that has been recorded at its indexed commit. It prints the weights for
// src/impact/recorded/chances.ts, and how well they hold on the repositories that are only checked.
import { parseArgs } from 'node:util';
import { openCatalog } from '../src/app.ts';
import { addOuter, addScaled, minimise } from '../src/evals/fit/newton.ts';
import { readChange } from '../src/impact/change/read-change.ts';
import { chanceOfRunning, featuresOf } from '../src/impact/recorded/chances.ts';
import { knownIn } from '../src/impact/recorded/known.ts';
import { selectTests } from '../src/impact/tests/select-tests.ts';
import { isFunction } from '../src/record/places.ts';
import { readSettings } from '../src/settings/read-settings.ts';

const FUNCTIONS = 150;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { check: { type: 'string', multiple: true, default: [] } },
});
const parts = await openCatalog(readSettings(process.env), { role: 'indexer', lifetime: 'command' });

async function rowsOf(name) {
  const repository = await parts.catalog.open(name);
  const { snapshot } = repository;
  const { graph } = snapshot;
  const known = knownIn(await repository.recording());
  const symbols = graph.files
    .flatMap(({ path, test }) => (test ? [] : graph.nodesIn(path).map((node) => graph.symbol(node))))
    .filter(({ id, kind }) => isFunction(kind) && known.loadersOf(id).length === 0);
  const rows = [];
  for (const { id } of symbols.filter((_, at) => at % Math.ceil(symbols.length / FUNCTIONS) === 0)) {
    const { files } = await readChange(repository, { symbols: [id] });
    const { tests } = await selectTests(snapshot, files, []);
    const ran = new Set(known.usersOf(id).map(({ path }) => path));
    for (const [at, features] of featuresOf(snapshot, files, tests).entries())
      if (known.tests.has(tests[at].path))
        rows.push({ features: Float64Array.from(features), ran: Number(ran.has(tests[at].path)) });
  }
  // A repository with many test files must not outweigh the others.
  return rows.map((row) => ({ ...row, weight: 1000 / rows.length }));
}

const rows = (await Promise.all(positionals.map(rowsOf))).flat();
const weights = minimise(
  {
    loss: (at, gradient) =>
      rows.reduce((sum, { features, ran, weight }) => {
        const chance = chanceOfRunning(features, at);
        addScaled(gradient, features, 0, weight * (chance - ran));
        return sum - weight * Math.log(ran ? chance : 1 - chance);
      }, 0),
    curvature(at, matrix) {
      for (const { features, weight } of rows) {
        const chance = chanceOfRunning(features, at);
        addOuter(matrix, features, weight * chance * (1 - chance));
      }
    },
  },
  rows[0].features.length,
  1,
);
console.log(`[${[...weights].map((weight) => weight.toFixed(2)).join(', ')}]`);

for (const name of [...positionals, ...values.check]) {
  const chances = (await rowsOf(name)).map(({ features, ran }) => ({
    chance: chanceOfRunning(features, weights),
    ran,
  }));
  const bands = [...Map.groupBy(chances, ({ chance }) => Math.floor(chance * 4))].sort(([a], [b]) => a - b);
  const mean = (some, key) => (some.reduce((sum, row) => sum + row[key], 0) / some.length).toFixed(2);
  console.log(
    name,
    bands.map(([, some]) => `said ${mean(some, 'chance')}, was ${mean(some, 'ran')} (${some.length})`).join('; '),
  );
}
await parts.close();
