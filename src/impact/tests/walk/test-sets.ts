import { pastOf, shelveAsIs } from '../../../model/derive/kept.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph } from '../../../model/graph.ts';
import { sure } from '../../../model/sure.ts';
import { wordAt, WordList } from '../../../model/words.ts';
import { BitRows, EMPTY } from './bit-rows.ts';
import { UNMET, visitCircles } from './circles.ts';
import { isFirstOnly, STEP, type StepTable, stepTableOf } from './step-table.ts';
import { caseAt, isAllTests, testFilesOf } from './test-cases.ts';
import { fileOf, ownTestsOf, vertexCountOf } from './vertices.ts';

/** A set takes at most 128 bytes. With more test files, neighbours share a bit, which can only select more. */
const MOST_BITS = 1024;
const SHELF_NAME = 'test-sets';

/**
 * Tells which test files can run some vertices. One walk cannot: dispatch to a method counts only for a test that also makes
 * an object of that class, which may in turn hang on dispatch. So each vertex has a set of tests, and the sets grow until
 * none changes. They do not depend on the question, and are kept.
 */
class TestSets {
  readonly bits: ReadonlyMap<number, number>;
  readonly sets: BitRows;
  /** The set of each vertex. Many share one. */
  readonly #rows: Int32Array;
  readonly #graph: Graph;
  readonly #table: StepTable;
  #isNew = false;

  constructor(graph: Graph) {
    this.#table = stepTableOf(graph);
    const testFiles = testFilesOf(graph);
    const share = Math.min(1, MOST_BITS / testFiles.length);
    const past = pastOf<{ rows: Int32Array; words: Int32Array }>(graph, SHELF_NAME);
    const same = past?.changed.length === 0 ? past.value : undefined;
    this.bits = new Map(testFiles.map((file, place) => [file, Math.floor(place * share)]));
    this.sets = new BitRows(Math.min(testFiles.length, MOST_BITS), same?.words);
    this.#rows = same?.rows.slice() ?? new Int32Array(vertexCountOf(graph)).fill(UNMET);
    this.#graph = graph;
    const pack = () => ({ rows: this.#rows, words: this.sets.words });
    shelveAsIs(graph, SHELF_NAME, pack, () => this.#isNew);
  }

  rowOf(vertex: number): number {
    if (this.#rows[vertex] === UNMET) this.#settle(vertex);
    return wordAt(this.#rows, vertex);
  }

  /** A vertex starts with the test file that it is a part of. */
  #firstRow(vertex: number): number {
    const graph = this.#graph;
    const file = fileOf(graph, vertex);
    const bit = file === undefined ? undefined : this.bits.get(file);
    if (file === undefined || bit === undefined) return EMPTY;
    const isCase = () =>
      vertex < graph.nodeCount && graph.kindOf(vertex) !== 'module' && caseAt(graph, file, graph.symbol(vertex).line);
    return isAllTests(graph, file) || vertex === ownTestsOf(graph, file) || isCase() ? this.sets.only(bit) : EMPTY;
  }

  #settle(root: number): void {
    this.#isNew = true;
    visitCircles(this.#table, this.#rows, [root], 'all', (members) =>
      members.length === 1 ? this.#settleOne(wordAt(members, 0)) : this.#settleCircle(members),
    );
  }

  /** All that it takes its tests from is settled, apart from itself. */
  #settleOne(vertex: number): void {
    const [table, rows, sets] = [this.#table, this.#rows, this.sets];
    const { words } = table.steps;
    const shared = sets.count;
    let row = this.#firstRow(vertex);
    for (let step = table.startOf(vertex), end = table.endOf(vertex); step < end; step += STEP.width) {
      if (isFirstOnly(words, step)) continue;
      const first = wordAt(rows, wordAt(words, step + STEP.to));
      const gate = wordAt(words, step + STEP.gate);
      const second = gate < 0 ? first : wordAt(rows, gate);
      if (first <= EMPTY || second <= EMPTY || first === row) continue;
      if (row === EMPTY && first === second) row = first;
      else sets.add(row < shared ? (row = sets.copy(row)) : row, first, second);
    }
    rows[vertex] = row;
  }

  /** Those on a circle with no gate have the same tests, and share a row. The steps between such rows become rules. */
  #settleCircle(members: Int32Array): void {
    const [table, rows, sets] = [this.#table, this.#rows, this.sets];
    const { words } = table.steps;
    const [settled, order] = [sets.count, new WordList()];
    for (const vertex of members) rows[vertex] = UNMET;
    visitCircles(table, rows, members, 'ungated', (alike) => {
      const row = sets.copy(EMPTY);
      for (const vertex of alike) {
        rows[vertex] = row;
        order.push(vertex);
      }
    });
    const rules = new WordList();
    /** The settled sets behind one gate are joined in one row, and make one rule. */
    let behind = { row: EMPTY, gate: EMPTY, joined: EMPTY };
    for (const vertex of order.view()) {
      const [row, own] = [wordAt(rows, vertex), this.#firstRow(vertex)];
      sets.add(row, own, own);
      for (let step = table.startOf(vertex), end = table.endOf(vertex); step < end; step += STEP.width) {
        if (isFirstOnly(words, step)) continue;
        const first = wordAt(rows, wordAt(words, step + STEP.to));
        const gate = wordAt(words, step + STEP.gate);
        const second = gate < 0 ? first : wordAt(rows, gate);
        if (first === row || second === row) continue;
        if (first >= settled) {
          for (const word of [row, first, second]) rules.push(word);
        } else if (second < settled) {
          sets.add(row, first, second);
        } else {
          if (behind.row !== row || behind.gate !== second) {
            behind = { row, gate: second, joined: sets.copy(EMPTY) };
            for (const word of [row, behind.joined, second]) rules.push(word);
          }
          sets.add(behind.joined, first, first);
        }
      }
    }
    sets.grow(rules.view());
  }
}

const setsOf = derived((graph: Graph) => new TestSets(graph));

/** The test files that can run any of some vertices. */
export const testsRunning =
  (graph: Graph) =>
  (vertices: readonly number[]): Set<number> => {
    const known = setsOf(graph);
    const has = known.sets.union(vertices.map((vertex) => known.rowOf(vertex)));
    return new Set(testFilesOf(graph).filter((file) => has(sure(known.bits.get(file)))));
  };

/** Whether any test can run the vertex. */
export function isTested(graph: Graph, vertex: number): boolean {
  const known = setsOf(graph);
  return !known.sets.isEmpty(known.rowOf(vertex));
}

/** Tells of any vertex whether this test file can run it. */
export function runsIn(graph: Graph, testFile: number): (vertex: number) => boolean {
  const known = setsOf(graph);
  const bit = sure(known.bits.get(testFile));
  return (vertex) => known.sets.has(known.rowOf(vertex), bit);
}
