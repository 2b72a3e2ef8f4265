import { derived } from '../../model/derived.ts';
import type { Graph } from '../../model/graph.ts';
import { COST, How, isFirstStepOnly, LINK_SIZE, type Links } from './link.ts';
import { linksOf } from './links.ts';
import { testCasesOf } from './test-cases.ts';
import { fileOf, filesOfVertices, vertexCountOf } from './vertices.ts';

export const UNSEEN = 0x7fff_ffff;

export interface Start {
  vertex: number;
  /** Above 0 for what is not itself changed, such as a user of a removed name. */
  cost?: number;
  /** Where in it the change lies, which tells the test case. */
  line?: number;
  /** Why it is a start, if it is not itself changed. */
  note?: string;
}

/** Fresh memory for these would take a quarter of a walk's time. */
const spaceOf = derived((graph: Graph) => {
  const count = vertexCountOf(graph);
  return { cost: new Int32Array(count), via: new Int32Array(count), how: new Uint8Array(count) };
});

/** All that is upstream of some vertices, each with its cheapest way there. Good until the graph's next `Reach`. */
export class Reach {
  /** For each file, the first of its vertices that are cheapest to reach, or -1. */
  readonly entries: Int32Array;
  readonly cost: Int32Array;
  /** Of a vertex that is reached: the one a step nearer to the start, or -1. */
  readonly via: Int32Array;
  readonly how: Uint8Array;
  /** For each file, 1 if any of its test cases is reached. */
  readonly hasCases: Uint8Array;
  /** The starts, and the ends of the links that count only from them. */
  readonly roots: number[] = [];

  private caseCost: Int32Array;
  private readonly files: Int32Array;
  private readonly queue: number[][] = [];

  constructor(graph: Graph, starts: Iterable<Start>) {
    const space = spaceOf(graph);
    this.files = filesOfVertices(graph);
    this.entries = new Int32Array(graph.files.length).fill(-1);
    this.hasCases = new Uint8Array(graph.files.length);
    this.caseCost = new Int32Array(testCasesOf(graph).numbered()).fill(UNSEEN);
    this.cost = space.cost.fill(UNSEEN);
    this.via = space.via;
    this.how = space.how;
    for (const { vertex, cost = 0, line } of starts) {
      this.offer(vertex, cost, -1, How.uses);
      this.roots.push(vertex);
      const testCase = line === undefined ? -1 : testCasesOf(graph).at(fileOf(graph, vertex), line);
      if (testCase >= 0) this.mark(vertex, testCase, cost);
    }
    this.walk(linksOf(graph));
  }

  private offer(vertex: number, cost: number, via: number, how: number): void {
    if (cost >= (this.cost[vertex] ?? 0)) return;
    this.cost[vertex] = cost;
    this.via[vertex] = via;
    this.how[vertex] = how;
    (this.queue[cost] ??= []).push(vertex);
  }

  /** Costs are small whole numbers, so a list for each does the work of a priority queue. */
  private walk(links: Links): void {
    for (let cost = 0; cost < this.queue.length; cost += 1) {
      const due = this.queue[cost] ?? [];
      for (let at = 0; at < due.length; at++) {
        const vertex = due[at] ?? 0;
        if (this.cost[vertex] !== cost) continue;
        const file = this.files[vertex] ?? -1;
        if (file >= 0 && this.entries[file] === -1) this.entries[file] = vertex;
        this.follow(vertex, cost, links);
      }
    }
  }

  private follow(vertex: number, cost: number, all: Links): void {
    const start = all.startOf(vertex);
    const links = all.numbers;
    const costs = this.cost;
    for (let at = start, end = all.endOf(vertex); at < end; at += LINK_SIZE) {
      const next = links[at] ?? 0;
      const how = links[at + 1] ?? 0;
      if (isFirstStepOnly(how)) {
        if (cost > 0) continue;
        this.roots.push(next);
      }
      const total = cost + (COST[how] ?? 1);
      if (total < (costs[next] ?? 0)) this.offer(next, total, vertex, how);
      const testCase = links[at + 2] ?? -1;
      if (testCase >= 0 && total < (this.caseCost[testCase] ?? UNSEEN)) this.mark(next, testCase, total);
    }
  }

  private mark(vertex: number, testCase: number, cost: number): void {
    if (testCase >= this.caseCost.length) {
      const longer = new Int32Array(2 * testCase + 1).fill(UNSEEN);
      longer.set(this.caseCost);
      this.caseCost = longer;
    }
    this.caseCost[testCase] = Math.min(cost, this.caseCost[testCase] ?? cost);
    this.hasCases[this.files[vertex] ?? 0] = 1;
  }

  /** The cheapest way to the test case of this number, or `UNSEEN`. */
  costOfCase(testCase: number): number {
    return this.caseCost[testCase] ?? UNSEEN;
  }
}
