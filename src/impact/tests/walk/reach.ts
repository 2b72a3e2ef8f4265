import type { Graph, TestCase } from '../../../model/graph.ts';
import { at, sure } from '../../../model/sure.ts';
import { wordAt, WordList } from '../../../model/words.ts';
import type { How } from './how.ts';
import { HOWS, isFirstOnly, STEP, type StepTable, stepTableOf } from './step-table.ts';
import { casePositionAt, casesIn } from './test-cases.ts';
import { fileOf, vertexCountOf } from './vertices.ts';

export interface Start {
  vertex: number;
  /** Above 0 for what is not itself changed, such as a user of a removed name. */
  cost?: number;
  /** Where in it the change lies, which tells the test case. */
  line?: number;
  /** Why it is a start, if it is not itself changed. */
  note?: string;
  /** It is there as a precaution, and not because a path leads to it. */
  fallback?: boolean;
  /** The precaution is about a process that a test starts. */
  launch?: boolean;
}

/** The cheapest way from a vertex to the change: a step to the rest of the way, or a start. */
export interface Way {
  vertex: number;
  cost: number;
  how?: How;
  gate?: number;
  rest?: Way;
  start: Start;
}

/** The words of a way while it waits its turn. `rest` is -1 for a start, and `step` then its position among the starts. */
const OFFER = { vertex: 0, rest: 1, step: 2, width: 3 } as const;
const COSTS = Int32Array.from(HOWS, ({ cost }) => cost);

/** All that is upstream of some starts. It may be most of a large graph, so a way is only numbers until it is asked for. */
export class Reach {
  /** The starts, and the ends of the steps that count only from them. */
  readonly roots: number[];
  readonly #graph: Graph;
  readonly #starts: readonly Start[];
  readonly #table: StepTable;
  /** One more than the cost of each vertex and test case, so that the system hands out only the pages that are written. */
  readonly #costs: Int32Array;
  #caseCosts: Int32Array;
  /** Costs are small whole numbers, so a list of offers for each does the work of a priority queue. */
  readonly #queue: (WordList | undefined)[] = [];
  /** The offers that were taken. */
  readonly #taken = new WordList();
  readonly #ways = new Map<number, Way>();

  constructor(graph: Graph, starts: readonly Start[], isOpen?: (gate: number) => boolean) {
    this.roots = starts.map(({ vertex }) => vertex);
    this.#graph = graph;
    this.#starts = starts;
    this.#table = stepTableOf(graph);
    this.#costs = new Int32Array(vertexCountOf(graph));
    this.#caseCosts = new Int32Array(this.#table.caseCount);
    starts.forEach(({ vertex, cost = 0, line }, place) => {
      this.#offer(vertex, cost, -1, place);
      const file = fileOf(graph, vertex);
      const position = line === undefined || file === undefined ? -1 : casePositionAt(graph, file, line);
      if (file !== undefined && position >= 0) this.#mark(this.#table.firstCaseIn(file) + position, cost);
    });
    for (const [cost, due] of this.#queue.entries()) {
      for (let offer = 0; due && offer < due.length; offer += OFFER.width) this.#take(due, offer, cost, isOpen);
    }
  }

  /** The ways are numbered from 0, cheapest first. */
  get size(): number {
    return this.#taken.length / OFFER.width;
  }

  get ways(): Way[] {
    return Array.from({ length: this.size }, (_, number) => this.wayAt(number));
  }

  vertexAt(number: number): number {
    return wordAt(this.#taken.words, number * OFFER.width + OFFER.vertex);
  }

  costOf(vertex: number): number {
    return wordAt(this.#costs, vertex) - 1;
  }

  wayAt(wanted: number): Way {
    const word = (number: number, column: number) => wordAt(this.#taken.words, number * OFFER.width + column);
    const missing: number[] = [];
    let known = wanted;
    for (; known >= 0 && !this.#ways.has(known); known = word(known, OFFER.rest)) missing.push(known);
    let way = this.#ways.get(known);
    for (const number of missing.reverse()) {
      const [vertex, step, { words }] = [this.vertexAt(number), word(number, OFFER.step), this.#table.steps];
      const gate = way ? wordAt(words, step + STEP.gate) : -1;
      way = {
        vertex,
        cost: this.costOf(vertex),
        how: way && HOWS[wordAt(words, step + STEP.how)],
        gate: gate < 0 ? undefined : gate,
        rest: way,
        start: way ? way.start : at(this.#starts, step),
      };
      this.#ways.set(number, way);
    }
    return sure(way);
  }

  /** The tests of a file that are reached, each with its cost. */
  casesIn(file: number): { test: TestCase; cost: number }[] {
    const [reached, first]: [ReturnType<Reach['casesIn']>, number] = [[], this.#table.firstCaseIn(file)];
    casesIn(this.#graph, file).forEach((test, position) => {
      const known = this.#caseCosts[first + position];
      if (known) reached.push({ test, cost: known - 1 });
    });
    return reached;
  }

  #offer(vertex: number, cost: number, rest: number, step: number): void {
    const known = wordAt(this.#costs, vertex);
    if (known !== 0 && known <= cost + 1) return;
    this.#costs[vertex] = cost + 1;
    const due = (this.#queue[cost] ??= new WordList());
    due.push(vertex);
    due.push(rest);
    due.push(step);
  }

  #mark(testCase: number, cost: number): void {
    // Test cases are numbered as they are met.
    if (testCase >= this.#caseCosts.length) {
      const more = new Int32Array(2 * this.#table.caseCount);
      more.set(this.#caseCosts);
      this.#caseCosts = more;
    }
    const known = wordAt(this.#caseCosts, testCase);
    if (known === 0 || cost + 1 < known) this.#caseCosts[testCase] = cost + 1;
  }

  #take(due: WordList, offer: number, before: number, isOpen?: (gate: number) => boolean): void {
    const [table, number] = [this.#table, this.size];
    const vertex = wordAt(due.words, offer + OFFER.vertex);
    if (this.costOf(vertex) !== before) return;
    for (let word = 0; word < OFFER.width; word++) this.#taken.push(wordAt(due.words, offer + word));
    const start = table.startOf(vertex);
    const { words } = table.steps;
    for (let step = start, end = table.endOf(vertex); step < end; step += STEP.width) {
      const to = wordAt(words, step + STEP.to);
      const gate = wordAt(words, step + STEP.gate);
      if (isFirstOnly(words, step)) {
        if (before > 0) continue;
        this.roots.push(to);
      } else if (isOpen && gate >= 0 && !isOpen(gate)) continue;
      const cost = before + wordAt(COSTS, wordAt(words, step + STEP.how));
      this.#offer(to, cost, number, step);
      const testCase = wordAt(words, step + STEP.testCase);
      if (testCase >= 0) this.#mark(testCase, cost);
    }
  }
}

/** `isOpen` tells which gates may be passed. */
export const reachOf = (graph: Graph, starts: readonly Start[], isOpen?: (gate: number) => boolean): Reach =>
  new Reach(graph, starts, isOpen);
