import { type Past, pastOf, shelve } from '../../../model/derive/kept.ts';
import { OUTDATED } from '../../../model/derive/trace.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph } from '../../../model/graph.ts';
import { at, sure } from '../../../model/sure.ts';
import { wordAt, WordList } from '../../../model/words.ts';
import { HOW, type How, type Step } from './how.ts';
import { stepFinderOf } from './steps.ts';
import { casesIn } from './test-cases.ts';
import { fileOf, movedVertices, vertexCountOf } from './vertices.ts';

/** The words of one step. `gate` and `testCase` are -1 where it has none, and `how` is a position in `HOWS`. */
export const STEP = { to: 0, how: 1, gate: 2, testCase: 3, width: 4 } as const;
export const HOWS: readonly How[] = Object.values(HOW);
const HOW_NUMBERS = new Map(HOWS.map((how, number) => [how, number]));

const SHELF_NAME = 'steps';

interface Packed {
  firstNodes: Uint32Array;
  steps: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
  reads: Int32Array;
  firstCases: Int32Array;
  caseCount: number;
}

/**
 * For each vertex, all that can run it. Steps are worked out when first asked for, so a small change never pays for the
 * whole graph. An edit outdates only those that have read something of it.
 */
export class StepTable {
  steps = new WordList();
  /** The steps of a vertex lie from its start to its end. The start is -1 until they are known. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** How many vertices this version has had to work out. */
  worked = 0;
  readonly #graph: Graph;
  /** What the steps of each vertex hang on. Those taken over whole are still in `#inherited`. */
  readonly #reads: Int32Array;
  #inherited?: () => Int32Array;
  /** Test cases are numbered file by file, as they are met. */
  readonly #firstCases: Int32Array;
  #caseCount = 0;

  constructor(graph: Graph) {
    const count = vertexCountOf(graph);
    this.#graph = graph;
    this.starts = new Int32Array(count).fill(-1);
    this.ends = new Int32Array(count);
    this.#reads = new Int32Array(count).fill(OUTDATED);
    this.#firstCases = new Int32Array(graph.files.length).fill(-1);
    const past = pastOf<Packed>(graph, SHELF_NAME);
    if (past) this.#inherit(past);
    shelve(
      graph,
      SHELF_NAME,
      () => this.#pack(),
      () => this.worked > 0,
    );
  }

  get caseCount(): number {
    return this.#caseCount;
  }

  /** The position of a vertex's first step. It may replace `steps.words`. */
  startOf(vertex: number): number {
    const start = wordAt(this.starts, vertex);
    return start < 0 ? this.#workOut(vertex) : start;
  }

  /** The number of a file's first test case. */
  firstCaseIn(file: number): number {
    if (this.#firstCases[file] === -1) {
      this.#firstCases[file] = this.#caseCount;
      this.#caseCount += casesIn(this.#graph, file).length;
    }
    return wordAt(this.#firstCases, file);
  }

  stepsFrom(vertex: number): Step[] {
    const steps: Step[] = [];
    for (let step = this.startOf(vertex); step < wordAt(this.ends, vertex); step += STEP.width) {
      const word = (column: number) => wordAt(this.steps.words, step + column);
      const [to, gate, number] = [word(STEP.to), word(STEP.gate), word(STEP.testCase)];
      const file = number < 0 ? undefined : fileOf(this.#graph, to);
      const testCase = file === undefined ? undefined : casesIn(this.#graph, file)[number - this.firstCaseIn(file)];
      steps.push({ to, how: at(HOWS, word(STEP.how)), gate: gate < 0 ? undefined : gate, testCase });
    }
    return steps;
  }

  #workOut(vertex: number): number {
    const graph = this.#graph;
    const { trace } = graph.tracing;
    const start = this.steps.length;
    trace.record(graph, this.#find, vertex, start);
    this.#reads[vertex] = trace.last;
    this.ends[vertex] = this.steps.length;
    this.worked += 1;
    return (this.starts[vertex] = start);
  }

  readonly #find = (vertex: number, start: number): void => {
    const { steps } = this;
    stepFinderOf(this.#graph)(vertex, (to, how, gate = -1, position) => {
      const number = sure(HOW_NUMBERS.get(how));
      const testCase = position < 0 ? -1 : this.firstCaseIn(sure(fileOf(this.#graph, to))) + position;
      const { words, length } = steps;
      const last = length - STEP.width;
      const isSameWay = last >= start && words[last + STEP.to] === to && words[last + STEP.how] === number;
      if (isSameWay && words[last + STEP.gate] === gate && words[last + STEP.testCase] === testCase) return;
      steps.push(to);
      steps.push(number);
      steps.push(gate);
      steps.push(testCase);
    });
  };

  #inherit(past: Past<Packed>): void {
    const { value: old, changed } = past;
    this.#firstCases.set(old.firstCases);
    this.#caseCount = old.caseCount;
    for (const file of changed) this.#firstCases[file] = -1;
    if (changed.length === 0) {
      this.steps = new WordList(old.steps);
      this.starts.set(old.starts);
      this.ends.set(old.ends);
      this.#inherited = () => past.adopt(old.reads);
      return;
    }
    const reads = past.adopt(old.reads);
    const moved = movedVertices(this.#graph, old.firstNodes, changed);
    // With room for the steps that are worked out again, and a few more.
    this.steps.reserve(old.steps.length + (old.steps.length >> 4));
    for (let before = 0; before < reads.length; before++) {
      const vertex = wordAt(moved, before);
      if (vertex < 0 || reads[before] === OUTDATED) continue;
      const start = this.steps.length;
      if (!copySteps(old.steps, wordAt(old.starts, before), wordAt(old.ends, before), moved, this.steps)) continue;
      this.starts[vertex] = start;
      this.ends[vertex] = this.steps.length;
      this.#reads[vertex] = wordAt(reads, before);
    }
  }

  #pack(): Packed {
    this.#inherited?.().forEach((read, vertex) => {
      if (read !== OUTDATED) this.#reads[vertex] = read;
    });
    this.#inherited = undefined;
    const { starts, ends, caseCount } = this;
    const firstNodes = this.#graph.tracing.firstNodes();
    const steps = this.steps.view();
    return { firstNodes, steps, starts, ends, reads: this.#reads, firstCases: this.#firstCases, caseCount };
  }
}

/** Appends steps under their new numbers to a list that has the room, unless one leads into a changed file. */
function copySteps(steps: Int32Array, start: number, end: number, moved: Int32Array, list: WordList): boolean {
  const { words } = list;
  let { length } = list;
  for (let step = start; step < end; step += STEP.width, length += STEP.width) {
    const to = wordAt(moved, wordAt(steps, step + STEP.to));
    const gate = wordAt(steps, step + STEP.gate);
    if (to < 0 || (gate >= 0 && moved[gate] === -1)) return false;
    words[length + STEP.to] = to;
    words[length + STEP.how] = wordAt(steps, step + STEP.how);
    words[length + STEP.gate] = gate < 0 ? gate : wordAt(moved, gate);
    words[length + STEP.testCase] = wordAt(steps, step + STEP.testCase);
  }
  list.length = length;
  return true;
}

export const stepTableOf = derived((graph: Graph) => new StepTable(graph));

export const stepsOf = (graph: Graph) => (vertex: number) => stepTableOf(graph).stepsFrom(vertex);
