import { conventionsOf } from '../../../languages/paths.ts';
import { isFeature } from '../../../languages/scenarios.ts';
import { compared, remembered } from '../../../model/derive/tables.ts';
import type { Graph, TestCase } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { asksFor, signsIn } from './places.ts';
import { storedCases, storedOwnTests } from './stored-steps.ts';

/** Whether the runner's settings ask for the examples with this key to be run. */
export const runsExamples = (graph: Graph, key: string | undefined): boolean =>
  key === undefined || asksFor(graph, key).length > 0;

/** Whether a file has examples in documentation that are run as tests. */
export const hasExamples = (graph: Graph, file: number): boolean =>
  signsIn(graph, file, 'example').some(({ key }) => runsExamples(graph, key));

/** The tests of a file. Each is always the same object. */
export const casesIn = remembered((graph, file: number): readonly TestCase[] => {
  if (graph.charted) return storedCases(graph, file);
  const record = at(graph.files, file);
  const holdsTests = record.test ?? (conventionsOf(record).testsInSource || signsIn(graph, file, 'tests').length > 0);
  return holdsTests ? graph.testCasesIn(record.path) : [];
});

const casesByLine = remembered((graph, file: number) => {
  const cases = casesIn(graph, file);
  const table = new Int32Array(cases.reduce((lines, { endLine }) => Math.max(lines, endLine + 1), 0)).fill(-1);
  cases.forEach(({ line, endLine }, position) => table.fill(position, line, endLine + 1));
  return table;
});

/** The position in `casesIn` of the innermost test at a line, or -1. */
export const casePositionAt = (graph: Graph, file: number, line: number): number =>
  casesByLine(graph, file)[line] ?? -1;

export function caseAt(graph: Graph, file: number, line: number): TestCase | undefined {
  const position = casePositionAt(graph, file, line);
  return position < 0 ? undefined : casesIn(graph, file)[position];
}

/** Whether all of a file is for a runner. */
export function isAllTests(graph: Graph, file: number): boolean {
  const { test, path } = at(graph.files, file);
  return test === 'test' || isFeature(path);
}

const filesWithOwnTests = compared('own-tests', (graph) =>
  [...graph.files.keys()].filter((file) => {
    const record = at(graph.files, file);
    if (record.test === 'test') return false;
    const mayHold = conventionsOf(record).testsInSource ?? !record.test;
    // Tests whose names are computed are no cases.
    const holds = () => casesIn(graph, file).length + signsIn(graph, file, 'tests').length > 0;
    return hasExamples(graph, file) || (mayHold && holds());
  }),
);
const ownTestsOf = remembered((graph) => new Set(filesWithOwnTests(graph)));

/** Whether a file is mainly something else, and still has tests or examples that a runner collects. */
export const hasOwnTests = (graph: Graph, file: number): boolean =>
  graph.charted ? storedOwnTests(graph, file) : ownTestsOf(graph).has(file);

export const isTestFile = (graph: Graph, file: number): boolean => isAllTests(graph, file) || hasOwnTests(graph, file);

export const testFilesOf = remembered((graph): readonly number[] =>
  [...graph.files.keys()].filter((file) => isTestFile(graph, file)),
);
