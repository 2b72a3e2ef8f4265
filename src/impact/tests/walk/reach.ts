import { perSource } from '../../../model/derived.ts';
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

/**
 * The words of a way that is offered. `rest` is the offer that it goes on with, or -1 for a start, and `step` then its
 * position among the starts. `next` is the next offer of the same cost.
 */
const OFFER = { vertex: 0, cost: 1, rest: 2, step: 3, next: 4, width: 5 } as const;
const COSTS = Int32Array.from(HOWS, ({ cost }) => cost);

/** One more than the best cost so far of each vertex. Walks take turns with it, and each leaves it all 0. */
const scratchOf = perSource((graph: Graph) => new Int32Array(vertexCountOf(graph)));

/** All that is upstream of some starts. It may be most of a large graph, so a way is only numbers until it is asked for. */
export class Reach {
  /** The starts, and the ends of the steps that count only from them. */
  readonly roots: number[];
  readonly #graph: Graph;
  readonly #starts: readonly Start[];
  readonly #table: StepTable;
  readonly #best: Int32Array;
  /** One more than the cost of each test case. */
  #caseCosts: Int32Array;
  readonly #offers = new WordList();
  /** Costs are small whole numbers, so a chain of offers for each does the work of a priority queue. */
  readonly #chains: ({ first: number; last: number } | undefined)[] = [];
  readonly #taken = new WordList();
  readonly #ways = new Map<number, Way>();

  constructor(graph: Graph, starts: readonly Start[], isOpen?: (gate: number) => boolean) {
    this.roots = starts.map(({ vertex }) => vertex);
    this.#graph = graph;
    this.#starts = starts;
    this.#table = stepTableOf(graph);
    this.#best = scratchOf(graph);
    this.#caseCosts = new Int32Array(this.#table.caseCount);
    try {
      starts.forEach((start, place) => this.#begin(start, place));
      for (const chain of this.#chains) {
        for (let offer = chain ? chain.first : -1; offer >= 0; offer = this.#word(offer, OFFER.next))
          this.#take(offer, isOpen);
      }
    } finally {
      for (let offer = 0; offer < this.#offers.length; offer += OFFER.width)
        this.#best[this.#word(offer, OFFER.vertex)] = 0;
    }
  }

  /** The ways are numbered from 0, cheapest first. */
  get size(): number {
    return this.#taken.length;
  }

  get ways(): Way[] {
    return Array.from({ length: this.size }, (_, number) => this.wayAt(number));
  }

  vertexAt(number: number): number {
    return this.#word(wordAt(this.#taken.words, number), OFFER.vertex);
  }

  costAt(number: number): number {
    return this.#word(wordAt(this.#taken.words, number), OFFER.cost);
  }

  wayAt(number: number): Way {
    const missing: number[] = [];
    let known = wordAt(this.#taken.words, number);
    for (; known >= 0 && !this.#ways.has(known); known = this.#word(known, OFFER.rest)) missing.push(known);
    let way = this.#ways.get(known);
    for (const offer of missing.reverse()) {
      const [step, { words }] = [this.#word(offer, OFFER.step), this.#table.steps];
      const gate = way ? wordAt(words, step + STEP.gate) : -1;
      way = {
        vertex: this.#word(offer, OFFER.vertex),
        cost: this.#word(offer, OFFER.cost),
        how: way && HOWS[wordAt(words, step + STEP.how)],
        gate: gate < 0 ? undefined : gate,
        rest: way,
        start: way ? way.start : at(this.#starts, step),
      };
      this.#ways.set(offer, way);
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

  #word(offer: number, column: number): number {
    return wordAt(this.#offers.words, offer + column);
  }

  #begin({ vertex, cost = 0, line }: Start, place: number): void {
    this.#offer(vertex, cost, -1, place);
    const file = fileOf(this.#graph, vertex);
    const position = line === undefined || file === undefined ? -1 : casePositionAt(this.#graph, file, line);
    if (file !== undefined && position >= 0) this.#mark(this.#table.firstCaseIn(file) + position, cost);
  }

  #offer(vertex: number, cost: number, rest: number, step: number): void {
    const known = wordAt(this.#best, vertex);
    if (known !== 0 && known <= cost + 1) return;
    this.#best[vertex] = cost + 1;
    const offers = this.#offers;
    const offer = offers.length;
    const chain = (this.#chains[cost] ??= { first: offer, last: offer });
    if (chain.last !== offer) offers.words[chain.last + OFFER.next] = offer;
    chain.last = offer;
    offers.push(vertex);
    offers.push(cost);
    offers.push(rest);
    offers.push(step);
    offers.push(-1);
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

  #take(offer: number, isOpen?: (gate: number) => boolean): void {
    const table = this.#table;
    const vertex = this.#word(offer, OFFER.vertex);
    const before = this.#word(offer, OFFER.cost);
    if (this.#best[vertex] !== before + 1) return;
    this.#taken.push(offer);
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
      this.#offer(to, cost, offer, step);
      const testCase = wordAt(words, step + STEP.testCase);
      if (testCase >= 0) this.#mark(testCase, cost);
    }
  }
}

/** `isOpen` tells which gates may be passed. */
export const reachOf = (graph: Graph, starts: readonly Start[], isOpen?: (gate: number) => boolean): Reach =>
  new Reach(graph, starts, isOpen);
