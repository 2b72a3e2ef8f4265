import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { calleesOf, callersOf } from '../../src/impact/graph/callers.ts';
import { cycleThrough, tangles } from '../../src/navigate/cycles.ts';
import { pathBetween } from '../../src/navigate/path-between.ts';
import { walk } from '../../src/navigate/walk.ts';
import { sketch, times } from './sketch.js';

function between(graph, a, b, mode = 'auto') {
  const result = pathBetween(graph, graph.node(a), graph.node(b), mode);
  return result.found
    ? `${result.mode} ${result.direction}: ${result.nodes.map((node) => graph.symbol(node).name).join(' ')}`
    : result.why;
}

test('a call through a base reaches an override, unless the receiver is of a sibling type', () => {
  const graph = sketch([
    ['a#Left', 'a#Base', 'inherits'],
    ['a#Right', 'a#Base', 'inherits'],
    ['a#Left.run', 'a#Base.run', 'overrides'],
    ['b#any', 'a#Base.run', 'calls', 'a#Base'],
    ['b#sibling', 'a#Base.run', 'calls', 'a#Right'],
    ['b#through_super', 'a#Base.run', 'calls'],
  ]);
  const callers = callersOf(graph, graph.node('a#Left.run'));
  assert.deepEqual(
    callers.map(({ from, confidence }) => [graph.symbol(from).name, confidence]),
    [['any', 'dispatch']],
  );
  assert.equal(calleesOf(graph, graph.node('b#sibling')).length, 1);
  assert.equal(between(graph, 'b#any', 'a#Left.run'), 'calls a_to_b: any Left.run');
  assert.equal(between(graph, 'a#Left.run', 'b#any'), 'calls b_to_a: any Left.run');
});

test('a related path is no call chain, and neither a file nor a hub is its bridge', () => {
  const shared = [
    ['a#x', 'c#shared'],
    ['b#y', 'c#shared'],
  ];
  assert.equal(between(sketch(shared), 'a#x', 'b#y'), 'related a_to_b: x shared y');
  assert.equal(between(sketch(shared), 'a#x', 'b#y', 'calls'), 'no_connection');
  const hub = sketch([...shared, ...times(60, (index) => [`d#f${index}`, 'c#shared'])]);
  assert.equal(between(hub, 'a#x', 'b#y'), 'no_connection');
  assert.equal(between(hub, 'a#x', 'c#shared', 'related'), 'related a_to_b: x shared');
  assert.equal(
    between(
      sketch([
        ['c#<module>', 'a#x'],
        ['c#<module>', 'b#y'],
      ]),
      'a#x',
      'b#y',
    ),
    'no_connection',
  );
});

test('a path has up to 12 steps, and a miss says when the depth was the cause', () => {
  const chain = sketch(times(13, (index) => [`a#f${index}`, `a#f${index + 1}`]));
  assert.match(between(chain, 'a#f0', 'a#f12'), /^calls a_to_b: f0 .* f12$/);
  assert.equal(between(chain, 'a#f0', 'a#f13'), 'depth');
});

test('no single hop is cut, but the whole search has a budget', () => {
  const fanOut = times(6000, (index) => ['a#start', `w${index % 50}#out${index}`]);
  assert.equal(
    between(sketch([...fanOut, ['w49#out5999', 'z#goal']]), 'a#start', 'z#goal'),
    'calls a_to_b: start out5999 goal',
  );
  const fanIn = times(6000, (index) => [`w${index % 50}#in${index}`, 'z#goal']);
  assert.equal(between(sketch([...fanOut, ...fanIn]), 'a#start', 'z#goal'), 'budget');
});

const edges = fc.array(fc.tuple(fc.nat(11), fc.nat(11)), { minLength: 1, maxLength: 22 });

test('the search from both ends finds a chain as short as a plain search does', () => {
  fc.assert(
    fc.property(edges, (pairs) => {
      const graph = sketch(pairs.map(([from, to]) => [`a#f${from}`, `a#f${to}`]));
      const [a, b] = [graph.node(`a#f${pairs[0][0]}`), graph.node(`a#f${pairs.at(-1)[1]}`)];
      const depth = a === b ? 0 : walk(graph, [a], 'callees', 12).find(({ node }) => node === b)?.depth;
      const result = pathBetween(graph, a, b, 'calls');
      assert.equal(result.found && result.direction === 'a_to_b' ? result.edges.length : undefined, depth);
      result.edges?.forEach((edge, index) =>
        assert.deepEqual([edge.from, edge.to], result.nodes.slice(index, index + 2)),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the members of tangles are exactly the nodes that lie on a cycle', () => {
  fc.assert(
    fc.property(edges, (pairs) => {
      const links = new Map(
        times(12, (node) => [`${node}`, new Set(pairs.flatMap(([from, to]) => (from === node ? `${to}` : [])))]),
      );
      const onCycle = [...links.keys()].filter((node) => cycleThrough(links, node).length > 0);
      assert.deepEqual(tangles(links).flat().sort(), onCycle.sort());
    }),
    { seed: 1, numRuns: 300 },
  );
});
