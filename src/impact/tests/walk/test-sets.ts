import { pastOf, shelve } from '../../../model/derive/kept.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph } from '../../../model/graph.ts';
import { sure } from '../../../model/sure.ts';
import { wordAt, WordList } from '../../../model/words.ts';
import { BitRows, EMPTY } from './bit-rows.ts';
import { HOWS, STEP, type StepTable, stepTableOf } from './step-table.ts';
import { caseAt, isAllTests, testFilesOf } from './test-cases.ts';
import { fileOf, ownTestsOf, vertexCountOf } from './vertices.ts';

/** A set takes at most 128 bytes. With more test files, neighbours share a bit, which can only select more. */
const MOST_BITS = 1024;
const SHELF_NAME = 'test-sets';

/** In the place of a row: the vertex has not been met, or has been and has no row yet. */
const [UNMET, MET] = [-1, -2];
const IS_FIRST_ONLY = Uint8Array.from(HOWS, ({ firstOnly }) => Number(firstOnly === true));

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
  /** 1 for the vertices whose set may yet grow, while some are being settled. */
  readonly #growing: Uint8Array;
  readonly #graph: Graph;
  readonly #table: StepTable;
  #isNew = false;

  constructor(graph: Graph) {
    const testFiles = testFilesOf(graph);
    const share = Math.min(1, MOST_BITS / testFiles.length);
    const past = pastOf<{ rows: Int32Array; words: Int32Array }>(graph, SHELF_NAME);
    const same = past?.changed.length === 0 ? past.value : undefined;
    this.bits = new Map(testFiles.map((file, place) => [file, Math.floor(place * share)]));
    this.sets = new BitRows(Math.min(testFiles.length, MOST_BITS), same?.words);
    this.#rows = same?.rows.slice() ?? new Int32Array(vertexCountOf(graph)).fill(UNMET);
    this.#growing = new Uint8Array(this.#rows.length);
    this.#graph = graph;
    this.#table = stepTableOf(graph);
    const pack = () => ({ rows: this.#rows, words: this.sets.words });
    shelve(graph, SHELF_NAME, pack, () => this.#isNew);
  }

  rowOf(vertex: number): number {
    if (this.#rows[vertex] === UNMET) this.rowsOf([vertex]);
    return wordAt(this.#rows, vertex);
  }

  rowsOf(vertices: readonly number[]): number[] {
    const unmet = vertices.filter((vertex) => this.#rows[vertex] === UNMET);
    if (unmet.length > 0) this.#settle(this.#newUpstream(unmet));
    return vertices.map((vertex) => wordAt(this.#rows, vertex));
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

  /** The vertices upstream of these that were not met before, each after those that it takes its tests from. */
  #newUpstream(roots: readonly number[]): Int32Array {
    const [table, rows, order] = [this.#table, this.#rows, new WordList()];
    const stack = new WordList(Int32Array.from(roots));
    while (stack.length > 0) {
      const top = wordAt(stack.words, --stack.length);
      if (top < 0) order.push(~top);
      if (top < 0 || rows[top] !== UNMET) continue;
      rows[top] = MET;
      stack.push(~top);
      const start = table.startOf(top);
      const { words } = table.steps;
      for (let step = start, end = wordAt(table.ends, top); step < end; step += STEP.width) {
        if (IS_FIRST_ONLY[wordAt(words, step + STEP.how)] === 1) continue;
        const to = wordAt(words, step + STEP.to);
        const gate = wordAt(words, step + STEP.gate);
        if (gate >= 0 && rows[gate] === UNMET) stack.push(gate);
        if (rows[to] === UNMET) stack.push(to);
      }
    }
    return order.view();
  }

  /** One pass settles all that lies on no circle, and behind none. Only the other steps are gone over again. */
  #settle(order: Int32Array): void {
    const [table, rows, sets] = [this.#table, this.#rows, this.sets];
    const { words } = table.steps;
    const growing = this.#growing;
    /** In threes: a vertex, and the two whose shared tests it gets. One below 0 is the complement of a row. */
    const open = new WordList();
    function leaveOpen(vertex: number, first: number, second: number): void {
      open.push(vertex);
      open.push(first);
      open.push(second);
    }
    for (const vertex of order) growing[vertex] = 1;
    for (const vertex of order) {
      const openBefore = open.length;
      const shared = sets.count;
      let row = this.#firstRow(vertex);
      let lastTo = -1;
      let lastGate = -1;
      /** The settled sets behind one gate that may yet grow are joined in one row, and make one rule. */
      let behind = { gate: -1, row: EMPTY };
      for (let step = table.startOf(vertex), end = wordAt(table.ends, vertex); step < end; step += STEP.width) {
        const to = wordAt(words, step + STEP.to);
        const gate = wordAt(words, step + STEP.gate);
        if ((to === lastTo && gate === lastGate) || IS_FIRST_ONLY[wordAt(words, step + STEP.how)] === 1) continue;
        lastTo = to;
        lastGate = gate;
        const other = wordAt(rows, to);
        if (growing[to] === 1) {
          leaveOpen(vertex, to, gate < 0 ? to : gate);
        } else if (gate >= 0 && growing[gate] === 1) {
          if (behind.gate !== gate) {
            behind = { gate, row: sets.copy(EMPTY) };
            leaveOpen(vertex, ~behind.row, gate);
          }
          sets.add(behind.row, other, other);
        } else if (gate < 0 && row === EMPTY) {
          row = other;
        } else if (other !== EMPTY && other !== row) {
          if (row < shared) row = sets.copy(row);
          sets.add(row, other, gate < 0 ? other : wordAt(rows, gate));
        }
      }
      if (open.length === openBefore) growing[vertex] = 0;
      rows[vertex] = open.length > openBefore && row < shared ? sets.copy(row) : row;
    }
    sets.grow(open.view().map((vertex) => (vertex < 0 ? ~vertex : wordAt(rows, vertex))));
    for (const vertex of order) growing[vertex] = 0;
    this.#isNew = true;
  }
}

const setsOf = derived((graph: Graph) => new TestSets(graph));

/** The test files that can run any of some vertices. */
export const testsRunning =
  (graph: Graph) =>
  (vertices: readonly number[]): Set<number> => {
    const known = setsOf(graph);
    const has = known.sets.union(known.rowsOf(vertices));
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
