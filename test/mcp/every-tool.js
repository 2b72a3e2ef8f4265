import assert from 'node:assert/strict';
import { SHOP } from '../support/shop.js';

const ids = (rows) => rows.map(({ file, symbol }) => `${file}#${symbol}`);

/** For each reading tool: what to ask of the shop repository, and what the answer must mention. */
const QUESTIONS = {
  find_symbol: [{ name: 'price_of' }, 'shop/prices.py#price_of'],
  who_calls: [{ symbol: 'price_of' }, 'total'],
  what_it_calls: [{ symbol: 'total' }, 'shop/prices.py'],
  call_graph_traverse: [{ file: 'shop/prices.py' }, 'shop/cart.py'],
  impact_of: [{ symbols: ['price_of'] }, 'tests/test_cart.py'],
  path_between: [{ a: 'test_total', b: 'price_of' }, 'a_to_b'],
  neighbors: [{ symbol: 'total' }, 'test_total'],
  read_source: [{ symbol: 'price_of' }, 'len(item)'],
  search_text: [{ text: 'len(item)' }, 'shop/prices.py'],
  semantic_search: [{ query: 'price of an item' }, 'shop/prices.py'],
  co_change_neighbors: [{ file: 'shop/prices.py', minCount: 1 }, 'shop/cart.py'],
  test_coverage: [{ symbol: 'price_of' }, 'tests/test_cart.py'],
  likely_reviewer: [{ files: ['shop/cart.py'] }, 'pricing@example.com'],
  hotspots: [{}, 'price_of'],
  module_map: [{ tests: true }, 'tests'],
  list_files: [{ match: 'cart' }, 'tests/test_cart.py'],
  list_repos: [{}, 'indexedAt'],
};
const ON_NEO4J = {
  graph_schema: [{}, 'CO_CHANGED'],
  graph_query: [
    { cypher: 'MATCH (:Symbol {repo: $repo, name: "price_of"})<-[:CALLS]-(user) RETURN user.id' },
    'Cart.total',
  ],
};

/** Indexes `repo` (a `shopRepo`), uses every tool on it, edits it, and drops it. The client checks each output schema. */
export async function useEveryTool(client, repo, name = 'shop', { neo4j = false } = {}) {
  async function call(tool, input, options) {
    const result = await client.callTool({ name: tool, arguments: { repo: name, ...input } }, options);
    assert.ok(!result.isError, `${tool}: ${result.content[0].text}`);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return result.structuredContent;
  }

  const { tools } = await client.listTools();
  const named = (wanted) =>
    tools
      .filter(({ annotations }) => wanted(annotations))
      .map((tool) => tool.name)
      .sort();
  assert.deepEqual(
    named(({ readOnlyHint }) => readOnlyHint),
    Object.keys({ ...QUESTIONS, ...ON_NEO4J }).sort(),
  );
  assert.deepEqual(
    named(({ readOnlyHint }) => !readOnlyHint),
    ['drop_repo', 'index_repo'],
  );
  assert.deepEqual(
    named(({ destructiveHint }) => destructiveHint),
    ['drop_repo'],
  );

  const notices = [];
  const report = await call('index_repo', { source: repo.folder }, { onprogress: (notice) => notices.push(notice) });
  assert.equal(report.counts.files, Object.keys(SHOP).length);
  assert.ok(notices.length > 0 && notices.every(({ progress }, index) => progress === index + 1));

  for (const [tool, [input, expected]] of Object.entries({ ...QUESTIONS, ...(neo4j && ON_NEO4J) })) {
    const output = JSON.stringify(await call(tool, input));
    assert.ok(output.includes(expected), `${tool} lacks ${JSON.stringify(expected)}: ${output}`);
  }

  repo.write({
    'shop/cart.py': `${SHOP['shop/cart.py']}\n\ndef cheapest(items):\n    return min(items, key=price_of)\n`,
  });
  const { callers } = await call('who_calls', { symbol: 'price_of', depth: 1 });
  assert.deepEqual(ids(callers).sort(), ['shop/cart.py#Cart.total', 'shop/cart.py#cheapest']);

  await call('drop_repo');
  const gone = await client.callTool({ name: 'hotspots', arguments: { repo: name } });
  assert.match(gone.content[0].text, /^unknown_repo: /);
}
