import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, test } from 'node:test';
import { embedIndex } from '../../src/embed/embed-index.ts';
import { searchSymbols } from '../../src/search/search-symbols.ts';
import { scratchCatalog } from '../support/indexed.js';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { scratchRepo } from '../support/scratch.js';
import { startVoyage, wordCounts } from '../support/voyage.js';

const car = 'def park_car(car):\n    return car\n';
const FILES = {
  'garage.py': `${car}\ndef open_door(door):\n    return door\n`,
  'kitchen.py': 'class Oven:\n    def bake(self):\n        return "bread"\n',
};
const codes = ({ warnings }) => warnings.map(({ code }) => code);

async function setUp(t, { files = FILES, env } = {}) {
  const voyage = await startVoyage(wordCounts({ automobile: 'car' }));
  const parts = await scratchCatalog({ env: { ...voyage.env, ...env } });
  const name = `embedded-${randomUUID()}`;
  const repo = scratchRepo(files, name);
  t.after(() => voyage.close());
  t.after(() => parts.store.drop(name));
  const sent = () => voyage.requests.splice(0).flatMap(({ input }) => input);
  async function search(query) {
    const repository = await parts.catalog.open(name);
    const found = await searchSymbols(repository, query, 5);
    return { first: found[0]?.symbol.id, warnings: repository.warnings };
  }
  return { ...parts, voyage, repo, name, sent, search, index: () => parts.catalog.index({ source: repo.folder }) };
}

for (const [store, skip, envOf] of [
  ['SQLite', false, () => ({})],
  ['Neo4j', withoutNeo4j, neo4jEnv],
]) {
  describe(`embeddings in ${store}`, { skip }, () => {
    test('find a symbol by its meaning, and cost tokens only for new code', async (t) => {
      const { voyage, repo, sent, search, index } = await setUp(t, { env: await envOf() });
      assert.equal((await index()).embeddingTokens, voyage.tokens);
      assert.deepEqual(
        sent().map((text) => text.split('\n')[0]),
        ['park_car', 'open_door', 'Oven', 'Oven.bake'],
      );
      assert.deepEqual(await search('automobile'), { first: 'garage.py#park_car', warnings: [] });
      assert.equal(voyage.requests.pop().input_type, 'query');

      repo.write({
        'garage.py': null,
        'street.py': `\n\n${car}`,
        'kitchen.py': FILES['kitchen.py'].replace('bread', 'cake'),
      });
      await index();
      assert.deepEqual(sent(), ['Oven.bake\n    def bake(self):\n        return "cake"']);
      assert.equal((await search('automobile')).first, 'street.py#park_car');

      repo.write({ ...FILES, 'street.py': null });
      assert.equal((await index()).embeddingTokens, 0);
      assert.equal((await search('automobile')).first, 'garage.py#park_car');
    });
  });
}

for (const tokensAMinute of [Infinity, 10_000])
  test(`many or long symbols go in batches within Voyage's limits, at ${tokensAMinute} tokens a minute`, async (t) => {
    const functions = (count, padding) =>
      Array.from({ length: count }, (_, n) => `def f${n}():\n${padding}    return ${n}\n`).join('');
    const files = { 'many.py': functions(300, ''), 'long.py': functions(50, '    # a line of padding\n'.repeat(300)) };
    const { voyage, sent, index } = await setUp(t, { files });
    voyage.tokensAMinute = tokensAMinute;
    assert.deepEqual(codes(await index()), []);
    assert.equal(sent().length, 350);
  });

test('a rate limit, a fault and a reset connection are tried again', async (t) => {
  const { voyage, sent, index } = await setUp(t);
  voyage.faults.push('reset', 429, 503);
  assert.deepEqual(codes(await index()), []);
  assert.equal(sent().length, 4);
});

for (const [fault, cause] of [
  [500, /answered 500/],
  [429, /answered 429/],
  [401, /VOYAGE_API_KEY/],
  ['empty', /lacks a vector/],
]) {
  test(`when Voyage answers ${fault}, index and search work and say so, and the next index catches up`, async (t) => {
    const { voyage, search, index } = await setUp(t);
    voyage.always = fault;
    const report = await index();
    const found = await search('bake');
    assert.deepEqual(
      [codes(report), codes(found), found.first],
      [['embeddings_incomplete'], ['embeddings_unavailable'], 'kitchen.py#Oven.bake'],
    );
    for (const { warnings } of [report, found]) assert.match(warnings[0].message, cause);

    voyage.always = undefined;
    assert.match((await search('bake')).warnings[0].message, /no embeddings yet/);
    await index();
    assert.equal((await search('automobile')).first, 'garage.py#park_car');
  });
}

test('a Voyage that stalls holds up neither a refresh nor a search', async (t) => {
  const { voyage, repo, search, index } = await setUp(t);
  await index();
  voyage.always = 'stall';
  repo.write({ 'new.py': 'def polish_shoes():\n    pass\n' });
  const found = await search('polish shoes');
  assert.equal(found.first, 'new.py#polish_shoes');
  assert.match(found.warnings.at(-1).message, /no reply in time/);
});

test('another model embeds everything anew', async (t) => {
  const { settings, store, name, sent, index } = await setUp(t);
  await index();
  const texts = sent();
  await embedIndex({ ...settings.voyage, model: 'voyage-code-3' }, store, name);
  assert.deepEqual(sent(), texts);
});
