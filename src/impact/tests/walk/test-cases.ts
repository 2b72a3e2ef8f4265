import { conventionsOf } from '../../../languages/paths.ts';
import { isFeature } from '../../../languages/scenarios.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph, TestCase } from '../../../model/graph.ts';
import { slots } from '../../../model/slots.ts';
import { at } from '../../../model/sure.ts';
import { holdsLine, signsIn, signsOf } from './places.ts';
import { storedCases, storedOwnTests } from './stored-steps.ts';

/** Whether the runner's settings ask for the examples with this key to be run. */
export const runsExamples = (graph: Graph, key: string | undefined): boolean =>
  key === undefined || signsOf(graph, 'ask').some((ask) => ask.key === key);

/** The examples in documentation that are run as tests, by file. */
export const examplesOf = derived((graph: Graph) => {
  const byKey = [...Map.groupBy(signsOf(graph, 'example'), ({ key }) => key)];
  return Map.groupBy(
    byKey.flatMap(([key, examples]) => (runsExamples(graph, key) ? examples : [])),
    ({ file }) => file,
  );
});

const known = derived((graph: Graph) => slots<readonly TestCase[]>(graph.files.length));

function findCases(graph: Graph, file: number): readonly TestCase[] {
  if (graph.charted) return storedCases(graph, file);
  const record = at(graph.files, file);
  const holdsTests = record.test ?? (conventionsOf(record).testsInSource || signsIn(graph, file, 'tests').length > 0);
  return holdsTests ? graph.testCasesIn(record.path) : [];
}

/** The tests of a file. Each is always the same object. */
export const casesIn = (graph: Graph, file: number): readonly TestCase[] =>
  (known(graph)[file] ??= findCases(graph, file));

export const caseAt = (graph: Graph, file: number, line: number): TestCase | undefined =>
  casesIn(graph, file).findLast((test) => holdsLine(test, line));

/** Whether all of a file is for a runner. */
export function isAllTests(graph: Graph, file: number): boolean {
  const { test, path } = at(graph.files, file);
  return test === 'test' || isFeature(path);
}

/** Whether a file is mainly something else, and still has tests or examples that a runner collects. */
export function hasOwnTests(graph: Graph, file: number): boolean {
  if (graph.charted) return storedOwnTests(graph, file);
  const record = at(graph.files, file);
  if (record.test === 'test') return false;
  const mayHold = conventionsOf(record).testsInSource ?? !record.test;
  return examplesOf(graph).has(file) || (mayHold && casesIn(graph, file).length > 0);
}

export const isTestFile = (graph: Graph, file: number): boolean => isAllTests(graph, file) || hasOwnTests(graph, file);
