import type { Graph } from '../../model/graph.ts';
import { slots } from '../../model/slots.ts';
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

/** All that is upstream of some vertices, each with its cheapest way there. */
export class Reach {
  /** In the order reached. */
  readonly vertices: number[] = [];
  readonly cost: Int32Array;
  /** The vertex one step nearer to the start, or -1. */
  readonly via: Int32Array;
  readonly how: Uint8Array;
  /** For each file, the cheapest way to each of its test cases, or `UNSEEN`. */
  readonly cases: (Int32Array | undefined)[];
  /** The starts, and the ends of the links that count only from them. */
  readonly roots: number[] = [];

  private readonly graph: Graph;
  private readonly files: Int32Array;
  private readonly queue: number[][] = [];

  constructor(graph: Graph, starts: Iterable<Start>) {
    const vertexCount = vertexCountOf(graph);
    this.graph = graph;
    this.files = filesOfVertices(graph);
    this.cases = slots(graph.files.length);
    this.cost = new Int32Array(vertexCount).fill(UNSEEN);
    this.via = new Int32Array(vertexCount).fill(-1);
    this.how = new Uint8Array(vertexCount);
    for (const { vertex, cost = 0, line } of starts) {
      this.offer(vertex, cost, -1, How.uses);
      this.roots.push(vertex);
      const testCase = line === undefined ? -1 : testCasesOf(graph).at(fileOf(graph, vertex), line);
      if (testCase >= 0) this.mark(vertex, testCase, cost);
    }
    // Costs are small whole numbers, so a list for each does the work of a priority queue.
    const links = linksOf(graph);
    for (let cost = 0; cost < this.queue.length; cost += 1) {
      for (const vertex of this.queue[cost] ?? []) {
        if (this.cost[vertex] === cost) this.follow(vertex, cost, links);
      }
    }
  }

  private offer(vertex: number, cost: number, via: number, how: number): void {
    const known = this.cost[vertex] ?? 0;
    if (cost >= known) return;
    if (known === UNSEEN) this.vertices.push(vertex);
    this.cost[vertex] = cost;
    this.via[vertex] = via;
    this.how[vertex] = how;
    (this.queue[cost] ??= []).push(vertex);
  }

  private follow(vertex: number, cost: number, all: Links): void {
    const start = all.startOf(vertex);
    const links = all.numbers;
    for (let at = start, end = all.endOf(vertex); at < end; at += LINK_SIZE) {
      const next = links[at] ?? 0;
      const how = links[at + 1] ?? 0;
      if (isFirstStepOnly(how)) {
        if (cost > 0) continue;
        this.roots.push(next);
      }
      this.offer(next, cost + (COST[how] ?? 1), vertex, how);
      const testCase = links[at + 2] ?? -1;
      if (testCase >= 0) this.mark(next, testCase, cost + (COST[how] ?? 1));
    }
  }

  private mark(vertex: number, testCase: number, cost: number): void {
    const file = this.files[vertex] ?? -1;
    const costs = (this.cases[file] ??= new Int32Array(testCasesOf(this.graph).in(file).length).fill(UNSEEN));
    costs[testCase] = Math.min(cost, costs[testCase] ?? cost);
  }
}
