import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { CONFIDENCES, RELATIONS } from '../../src/model/graph.ts';
import { buildGraph } from '../support/build-graph.js';
import { api, call, client, file } from './samples.js';

const graph = buildGraph([client, api]);
const [get, type, send] = ['lib/api.py#get', 'lib/client.py#Client', 'lib/client.py#Client.send'].map((id) =>
  graph.node(id),
);

test('nodes are numbered by path, then by position, and keep their records', () => {
  assert.deepEqual([get, type, send, graph.node('lib/api.py#post')], [1, 3, 4, undefined]);
  assert.deepEqual(graph.symbol(get), { ...api.graph.symbols[1], node: 1, id: 'lib/api.py#get', path: 'lib/api.py' });
  assert.equal(graph.symbol(send).implicit, true);
  assert.deepEqual(graph.nodesIn('lib/client.py'), [2, 3, 4]);
  assert.deepEqual([graph.fileIndexOf(send), graph.kindOf(send), graph.named('send')], [1, 'method', [send]]);
  assert.throws(() => graph.symbol(5), RangeError);
});

test('an edge is the same from both ends, and when visited', () => {
  const edge = { from: get, to: send, relation: 'calls', confidence: 'typed', line: 2, receiver: type, call };
  assert.deepEqual([graph.edgesTo(send), graph.edgesFrom(get)], [[edge], [edge]]);
  const visits = [];
  graph.visitEdgesTo(type, (...visit) => visits.push(visit));
  graph.visitEdgesFrom(get, (...visit) => visits.push(visit));
  assert.deepEqual(visits, [
    [0, 'constructs', -1, 3],
    [send, 'calls', type, 2],
  ]);
});

test('imports, unresolved uses and test cases are found from either side', () => {
  const imports = [{ ...api.graph.imports[0], importer: 'lib/api.py' }];
  const unresolved = [{ ...api.graph.unresolved[0], from: get, owner: type }];
  assert.deepEqual([graph.importsOf('lib/api.py'), graph.importersOf('lib/client.py')], [imports, imports]);
  assert.deepEqual([graph.unresolvedNamed('close'), graph.unresolvedIn('lib/api.py')], [unresolved, unresolved]);
  assert.deepEqual(graph.testCasesIn('lib/api.py'), api.graph.testCases);
});

test("a node's outer symbol, relations and loose ends are known without its name", () => {
  assert.deepEqual(
    [send, type, get].map((node) => graph.outerOf(node)),
    [type, -1, -1],
  );
  assert.deepEqual(
    [get, send, type].map((node) => graph.hasRelation(node, 'calls')),
    [true, true, false],
  );
  const closer = file('lib/file.py', '', { symbols: [{ name: 'File.close', kind: 'method', line: 1, endLine: 1 }] });
  const wider = buildGraph([api, closer]);
  const [close, other] = ['lib/file.py#File.close', 'lib/api.py#get'].map((id) => wider.node(id));
  assert.deepEqual(
    [wider.mayHaveLooseEnds(close), wider.mayHaveLooseEnds(other), wider.outerOf(close)],
    [true, false, -1],
  );
});

test('an unknown path has nothing, in an empty graph too', () => {
  for (const each of [graph, buildGraph([])]) {
    for (const list of [
      'nodesIn',
      'importsOf',
      'importersOf',
      'unresolvedIn',
      'testCasesIn',
      'named',
      'unresolvedNamed',
    ]) {
      assert.deepEqual(each[list]('missing'), [], list);
    }
  }
});

test('any set of uses comes back, but for those whose target is missing', () => {
  const path = fc.constantFrom('a.py', 'b#c.py', 'é/d.py');
  const name = fc.constantFrom('<module>', 'f', 'T.#g');
  const use = fc.record({
    path,
    from: name,
    to: fc.tuple(fc.oneof(path, fc.constant('gone.py')), name).map((parts) => parts.join('#')),
    relation: fc.constantFrom(...RELATIONS),
    confidence: fc.constantFrom(...CONFIDENCES),
    line: fc.nat(),
  });
  const symbols = ['f', 'T.#g'].map((name) => ({ name, kind: 'function', line: 1, endLine: 1, exported: true }));
  const check = (uses) => {
    const files = ['é/d.py', 'a.py', 'b#c.py'].map((at) =>
      file(at, '', { symbols, uses: uses.filter((u) => u.path === at) }),
    );
    const built = buildGraph(files);
    const id = (node) => built.symbol(node).id;
    const expected = uses
      .filter(({ to }) => !to.startsWith('gone'))
      .map((u) => [`${u.path}#${u.from}`, u.to, u.relation, u.confidence, u.line].join());
    for (const edges of ['edgesFrom', 'edgesTo']) {
      const all = Array.from({ length: built.nodeCount }, (_, node) => built[edges](node)).flat();
      assert.deepEqual(
        all.map((e) => [id(e.from), id(e.to), e.relation, e.confidence, e.line].join()).sort(),
        expected.toSorted(),
      );
    }
  };
  fc.assert(fc.property(fc.array(use, { maxLength: 40 }), check), { seed: 1, numRuns: 60 });
});
