import { type Past, pastOf, shelve } from '../../../model/derive/kept.ts';
import { OUTDATED, type Read } from '../../../model/derive/trace.ts';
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
const FIRST_ONLY = Int32Array.from(HOWS, ({ firstOnly }) => Number(firstOnly === true));

export const isFirstOnly = (words: Int32Array, step: number): boolean =>
  FIRST_ONLY[wordAt(words, step + STEP.how)] === 1;

const SHELF_NAME = 'steps';

/** The words before the steps of a vertex: which it is, where they end, and what they hang on. It is as wide as a step. */
const HEAD = { vertex: -4, end: -3, read: -2 } as const;

interface Packed {
  firstNodes: Uint32Array;
  steps: Int32Array;
  firstCases: Int32Array;
  caseCount: number;
}

/**
 * For each vertex, all that can run it. Steps are worked out when first asked for, so a small change never pays for the
 * whole graph. An edit outdates only those that have read something of it.
 */
export class StepTable {
  steps = new WordList();
  /** How many vertices this version has had to work out. */
  worked = 0;
  readonly #graph: Graph;
  /** 0 until the steps are known, so that the system hands out only the pages that are written. */
  readonly #starts: Int32Array;
  /** Steps that were taken over whole. Their reads are still those of the version that they come from. */
  #borrowed?: Past<Packed>;
  /** Test cases are numbered file by file, as they are met. */
  readonly #firstCases: Int32Array;
  #caseCount = 0;

  constructor(graph: Graph) {
    this.#graph = graph;
    this.#starts = new Int32Array(vertexCountOf(graph));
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
    return wordAt(this.#starts, vertex) || this.#workOut(vertex);
  }

  /** The position after its last step, once they are known. */
  endOf(vertex: number): number {
    return wordAt(this.steps.words, wordAt(this.#starts, vertex) + HEAD.end);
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
    for (let step = this.startOf(vertex), end = this.endOf(vertex); step < end; step += STEP.width) {
      const word = (column: number) => wordAt(this.steps.words, step + column);
      const [to, gate, number] = [word(STEP.to), word(STEP.gate), word(STEP.testCase)];
      const file = number < 0 ? undefined : fileOf(this.#graph, to);
      const testCase = file === undefined ? undefined : casesIn(this.#graph, file)[number - this.firstCaseIn(file)];
      steps.push({ to, how: at(HOWS, word(STEP.how)), gate: gate < 0 ? undefined : gate, testCase });
    }
    return steps;
  }

  #workOut(vertex: number): number {
    const { steps } = this;
    const { trace } = this.#graph.tracing;
    const start = steps.length + STEP.width;
    steps.reserve(STEP.width);
    steps.length = start;
    try {
      trace.record(this.#graph, this.#find, vertex, start);
    } catch (error) {
      steps.length = start - STEP.width;
      throw error;
    }
    this.worked += 1;
    return this.#close(vertex, start, trace.last);
  }

  /** Writes the head of the steps that were added last. */
  #close(vertex: number, start: number, read: Read): number {
    const { words, length } = this.steps;
    words[start + HEAD.vertex] = vertex;
    words[start + HEAD.end] = length;
    words[start + HEAD.read] = read;
    return (this.#starts[vertex] = start);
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
    const starts = startsIn(old.steps);
    if (changed.length === 0) {
      this.steps = new WordList(old.steps);
      for (const start of starts) this.#starts[wordAt(old.steps, start + HEAD.vertex)] = start;
      this.#borrowed = past;
      return;
    }
    const reads = readsNow(past, starts);
    const moved = movedVertices(this.#graph, old.firstNodes, changed);
    // With room for the steps that are worked out again, and a few more.
    this.steps.reserve(old.steps.length + (old.steps.length >> 4));
    starts.forEach((before, place) => {
      const [vertex, read] = [wordAt(moved, wordAt(old.steps, before + HEAD.vertex)), wordAt(reads, place)];
      const start = this.steps.length + STEP.width;
      if (vertex >= 0 && read !== OUTDATED && copySteps(old.steps, before, moved, this.steps))
        this.#close(vertex, start, read);
    });
  }

  #pack(): Packed {
    if (this.#borrowed) {
      const starts = startsIn(this.#borrowed.value.steps);
      this.steps = new WordList(this.steps.view().slice());
      readsNow(this.#borrowed, starts).forEach((read, place) => {
        this.steps.words[wordAt(starts, place) + HEAD.read] = read;
      });
      this.#borrowed = undefined;
    }
    const firstNodes = this.#graph.tracing.firstNodes();
    return { firstNodes, steps: this.steps.view(), firstCases: this.#firstCases, caseCount: this.#caseCount };
  }
}

function startsIn(steps: Int32Array): Int32Array {
  const starts = new WordList();
  for (let start: number = STEP.width; start <= steps.length; start = wordAt(steps, start + HEAD.end) + STEP.width)
    starts.push(start);
  return starts.view();
}

const readsNow = (past: Past<Packed>, starts: Int32Array) =>
  past.adopt(starts.map((start) => wordAt(past.value.steps, start + HEAD.read)));

/** Appends a vertex's steps under their new numbers to a list that has the room, unless one leads into a changed file. */
function copySteps(steps: Int32Array, start: number, moved: Int32Array, list: WordList): boolean {
  const { words } = list;
  let length = list.length + STEP.width;
  for (let step = start, end = wordAt(steps, start + HEAD.end); step < end; step += STEP.width, length += STEP.width) {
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
