import { derived } from '../../../model/derived.ts';
import type { Graph } from '../../../model/graph.ts';
import { slots } from '../../../model/slots.ts';
import { sure } from '../../../model/sure.ts';
import type { Step } from './how.ts';
import { stepsOf } from './steps.ts';
import { caseAt, isAllTests, isTestFile } from './test-cases.ts';
import { fileOf, ownTestsOf, vertexCountOf } from './vertices.ts';

/** A set takes at most 128 bytes. With more test files, neighbours share a bit, which can only select more. */
const MOST_BITS = 1024;

interface TestSet {
  /** A bit for each test file. */
  tests: bigint;
  steps: readonly Step[];
  /** The round in which it last grew. */
  grown: number;
}

/**
 * Tells which test files can run any of some vertices. One walk cannot: dispatch to a method counts only for a test that
 * also makes an object of that class, which may in turn hang on dispatch. So each vertex has a set of tests, and the sets
 * grow until none changes. They do not depend on the question, and are kept.
 */
const setsOf = derived((graph: Graph) => {
  const testFiles = graph.files.flatMap((_, file) => (isTestFile(graph, file) ? file : []));
  const share = Math.min(1, MOST_BITS / testFiles.length);
  const bits = new Map(testFiles.map((file, place) => [file, 1n << BigInt(Math.floor(place * share))]));
  const sets = slots<TestSet>(vertexCountOf(graph));
  let round = 0;

  /** A vertex starts with the test file that it is a part of. */
  function firstSet(vertex: number): TestSet {
    const [file, steps] = [fileOf(graph, vertex), stepsOf(graph)(vertex)];
    const isCase = (own: number) =>
      vertex < graph.nodeCount && graph.kindOf(vertex) !== 'module' && caseAt(graph, own, graph.symbol(vertex).line);
    const isTest =
      file !== undefined &&
      bits.has(file) &&
      (isAllTests(graph, file) || vertex === ownTestsOf(graph, file) || isCase(file));
    return { tests: isTest ? sure(bits.get(file)) : 0n, steps, grown: round };
  }

  /** The sets upstream of these vertices that were not met before, each after those that it takes its tests from. */
  function newUpstream(roots: readonly number[]): TestSet[] {
    const order: TestSet[] = [];
    const stack: (number | TestSet)[] = [...roots];
    for (let top = stack.pop(); top !== undefined; top = stack.pop()) {
      if (typeof top !== 'number') order.push(top);
      if (typeof top !== 'number' || sets[top]) continue;
      const set = (sets[top] = firstSet(top));
      stack.push(set);
      for (const { to, how, gate } of set.steps) {
        if (how.firstOnly) continue;
        if (gate !== undefined && !sets[gate]) stack.push(gate);
        if (!sets[to]) stack.push(to);
      }
    }
    return order;
  }

  /** Takes in the tests of the sets that have grown since `since`. Tells whether that added any. */
  function gather(set: TestSet, since: number): boolean {
    let { tests } = set;
    for (const { to, how, gate } of set.steps) {
      if (how.firstOnly) continue;
      const next = sure(sets[to]);
      const mask = gate === undefined ? undefined : sure(sets[gate]);
      if (next.grown >= since || (mask && mask.grown >= since)) tests |= mask ? next.tests & mask.tests : next.tests;
    }
    if (tests === set.tests) return false;
    [set.tests, set.grown] = [tests, round];
    return true;
  }

  function testsOf(vertices: readonly number[]): bigint {
    const order = newUpstream(vertices);
    for (let since = 0, growing = order.length > 0; growing; since = round) {
      round += 1;
      growing = order.filter((set) => gather(set, since)).length > 0;
    }
    return vertices.reduce((tests, vertex) => tests | sure(sets[vertex]).tests, 0n);
  }
  return { testFiles, bits, testsOf };
});

/** The test files that can run any of some vertices. */
export const testsRunning =
  (graph: Graph) =>
  (vertices: readonly number[]): Set<number> => {
    const { testFiles, bits, testsOf } = setsOf(graph);
    const all = testsOf(vertices);
    return new Set(all === 0n ? [] : testFiles.filter((file) => all & sure(bits.get(file))));
  };

export function canRun(graph: Graph, testFile: number, vertex: number): boolean {
  const { bits, testsOf } = setsOf(graph);
  return (testsOf([vertex]) & sure(bits.get(testFile))) !== 0n;
}
