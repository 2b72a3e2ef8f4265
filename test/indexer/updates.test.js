import { test } from 'node:test';
import { scratchCatalog } from '../support/indexed.js';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { LANGUAGE_SETS } from './random-project.js';
import { assertUpdatesEqualFreshIndex } from './updates.js';

// For a longer search: SEED=7 RUNS=200 node --test test/indexer/updates.test.js
const seed = Number(process.env.SEED ?? 1);
const runs = Number(process.env.RUNS ?? 2);

for (const languages of LANGUAGE_SETS) {
  test(`on SQLite, updates leave exactly what a fresh index gives, in ${languages.join(', ')}`, async () => {
    const { catalog } = await scratchCatalog();
    const { catalog: freshCatalog } = await scratchCatalog({ lifetime: 'command' });
    await assertUpdatesEqualFreshIndex({ catalog, freshCatalog, languages, seed, runs, steps: 10 });
  });
}

test('on Neo4j too', { skip: withoutNeo4j }, async () => {
  const { catalog } = await scratchCatalog({ env: await neo4jEnv() });
  const { catalog: freshCatalog } = await scratchCatalog({ lifetime: 'command' });
  const search = { languages: LANGUAGE_SETS.flat(), seed: seed + 1, runs: Math.ceil(runs / 4), steps: 10 };
  await assertUpdatesEqualFreshIndex({ catalog, freshCatalog, ...search });
});
