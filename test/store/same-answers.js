import assert from 'node:assert/strict';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { createRegistry } from '../../src/tools/registry.ts';

export const registryOf = (catalog) =>
  createRegistry(catalog, { indexFolders: [], indexHosts: [], rootOf: async (folder) => folder });

/** The calls of each walking tool, for every `stride`th symbol and file of a graph. */
export function* walkingCalls(graph, stride = 1) {
  const idOf = (node) => graph.symbol(node % graph.nodeCount).id;
  for (let node = 0; node < graph.nodeCount; node += stride) {
    const symbol = idOf(node);
    yield ['who_calls', { symbol, depth: 3 }];
    yield ['what_it_calls', { symbol, depth: 3 }];
    yield ['neighbors', { symbol }];
    yield ['test_coverage', { symbol }];
    if (node % 2 === 0) yield ['path_between', { a: symbol, b: idOf(7 * node + 3) }];
  }
  for (const { path: file } of graph.files.filter((_, at) => at % stride === 0)) {
    yield ['call_graph_traverse', { file, hops: 3 }];
    yield ['test_coverage', { file }];
    yield ['co_change_neighbors', { file, minCount: 1 }];
  }
}

/** Both catalogs give the same result, or the same error, for each call. */
export async function assertSameAnswers(catalogs, repo, calls) {
  const registries = catalogs.map(registryOf);
  for (const [name, input] of calls) {
    const [actual, expected] = await Promise.all(
      registries.map((registry) =>
        registry.invoke(name, { ...input, repo }, { caller: LOCAL_CALLER }).then(
          ({ output }) => JSON.parse(JSON.stringify(output)),
          ({ code, message, suggestions }) => ({ code: assert.ok(code, message) ?? code, message, suggestions }),
        ),
      ),
    );
    assert.deepEqual({ name, input, result: actual }, { name, input, result: expected });
  }
}
