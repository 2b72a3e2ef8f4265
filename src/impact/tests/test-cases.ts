import { derived } from '../../model/derived.ts';
import type { FileRecord, Graph, TestCase } from '../../model/graph.ts';
import { slots } from '../../model/slots.ts';

/** Rust keeps unit tests in the file that they test. */
const mayHoldTests = (file?: FileRecord) => file !== undefined && (file.test !== undefined || file.language === 'rust');

export interface TestCases {
  in(file: number): readonly TestCase[];
  /** The tests of a file have consecutive numbers, from this one. Files get theirs as they are first asked about. */
  firstIn(file: number): number;
  /** How many numbers are given out so far. */
  numbered(): number;
  /** The number of the test that holds this line, or -1. */
  at(file: number, line: number): number;
  /** Whether a runner collects this file. */
  isTestFile(file: number): boolean;
}

export const testCasesOf = derived((graph: Graph): TestCases => {
  const known = slots<{ cases: readonly TestCase[]; first: number; byLine: Int32Array }>(graph.files.length);
  const NONE = { cases: [], first: 0, byLine: new Int32Array() };
  let numbered = 0;

  function tableOf(file: number) {
    const record = graph.files[file];
    if (!record || !mayHoldTests(record)) return NONE;
    let table = known[file];
    if (!table) {
      const cases = graph.testCasesIn(record.path);
      const byLine = new Int32Array(cases.length > 0 ? record.lines + 2 : 0).fill(-1);
      cases.forEach(({ line, endLine }, at) => byLine.fill(numbered + at, line, endLine + 1));
      known[file] = table = { cases, first: numbered, byLine };
      numbered += cases.length;
    }
    return table;
  }

  return {
    in: (file) => tableOf(file).cases,
    firstIn: (file) => tableOf(file).first,
    numbered: () => numbered,
    at: (file, line) => tableOf(file).byLine[line] ?? -1,
    isTestFile(file) {
      const record = graph.files[file];
      return record?.test === 'test' || (record?.language === 'rust' && tableOf(file).cases.length > 0);
    },
  };
});
