import { conventionsOf } from '../../../languages/paths.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph, TestCase } from '../../../model/graph.ts';
import { slots } from '../../../model/slots.ts';
import { at } from '../../../model/sure.ts';

const known = derived((graph: Graph) => slots<readonly TestCase[]>(graph.files.length));

/** The tests of a file. Each is always the same object. */
export function casesIn(graph: Graph, file: number): readonly TestCase[] {
  const record = at(graph.files, file);
  return (known(graph)[file] ??=
    record.test || conventionsOf(record).testsInSource ? graph.testCasesIn(record.path) : []);
}

export const caseAt = (graph: Graph, file: number, line: number): TestCase | undefined =>
  casesIn(graph, file).findLast((test) => test.line <= line && line <= test.endLine);

/** Whether a runner collects this file. */
export function isTestFile(graph: Graph, file: number): boolean {
  const record = at(graph.files, file);
  return record.test === 'test' || (!!conventionsOf(record).testsInSource && casesIn(graph, file).length > 0);
}
