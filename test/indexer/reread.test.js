import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reread } from '../../src/indexer/pipeline/reread.ts';
import { SIGNATURES } from '../../src/model/outline.ts';
import { buildGraph } from '../support/build-graph.js';
import { indexed } from '../support/indexed.js';
import { shopRepo } from '../support/shop.js';
import { contentsOf } from './index-contents.js';

test('an index that holds only texts is read again into what a fresh one holds', async () => {
  const { snapshot } = await indexed(shopRepo());
  const empty = { symbols: [], uses: [], unresolved: [], imports: [], testCases: [] };
  const bare = { ...snapshot, graph: buildGraph(snapshot.graph.files.map((record) => ({ record, graph: empty }))) };
  const again = await reread(bare);

  const [{ about, ...found }, { about: _, ...fresh }] = [await contentsOf(again), await contentsOf(snapshot)];
  assert.deepEqual(found, fresh);
  assert.equal(about.warnings.at(-1).code, 'other_release');
  assert.ok(snapshot.graph.filesWith(SIGNATURES).size > 0);
  assert.deepEqual(again.graph.filesWith(SIGNATURES), snapshot.graph.filesWith(SIGNATURES));
});
