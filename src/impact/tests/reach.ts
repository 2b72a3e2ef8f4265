import type { Graph } from '../../model/graph.ts';
import { makerGateOf } from './gates.ts';
import { COST, How, LINK_SIZE } from './link.ts';
import { linksOf } from './links.ts';
import { fileOf } from './loading.ts';
import { testCasesOf } from './test-cases.ts';

const UNSEEN = 0x7fff_ffff;
const TYPES = new Set(['type', 'interface']);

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
  /** For each file, a mark for each of its test cases that was reached. */
  readonly cases = new Map<number, Set<number>>();
  /** The types whose objects a test must make for the links held back to carry anything. */
  readonly gates = new Set<number>();

  private readonly graph: Graph;
  private readonly queue: number[][] = [];
  private readonly expanded = new Set<Int32Array>();
  private held: { vertex: number; links: Int32Array; only?: How }[] | undefined;

  /** With `gated`, dispatch and guesses stop the walk until `openGates`. */
  constructor(graph: Graph, starts: Iterable<Start>, gated: boolean) {
    const { vertexCount } = linksOf(graph);
    this.graph = graph;
    this.cost = new Int32Array(vertexCount).fill(UNSEEN);
    this.via = new Int32Array(vertexCount).fill(-1);
    this.how = new Uint8Array(vertexCount);
    this.held = gated ? [] : undefined;
    for (const { vertex, cost = 0, line } of starts) {
      this.offer(vertex, cost, -1, How.uses);
      const testCase = line === undefined ? -1 : testCasesOf(graph).at(fileOf(graph, vertex), line);
      if (testCase >= 0) this.mark(vertex, testCase);
    }
    this.drain();
  }

  has(vertex: number): boolean {
    return this.cost[vertex] !== UNSEEN;
  }

  /** Goes on along the links that were held back. */
  openGates(): void {
    const held = this.held ?? [];
    this.held = undefined;
    for (const { vertex, links, only } of held) {
      if (only === undefined) this.followGuesses(vertex, links);
      else this.follow(vertex, links, (how) => how === only);
    }
    this.drain();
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

  private follow(vertex: number, links: Int32Array, wanted: (how: number) => boolean): void {
    const cost = this.cost[vertex] ?? 0;
    for (let at = 0; at < links.length; at += LINK_SIZE) {
      const how = links[at + 1] ?? 0;
      if (!wanted(how)) continue;
      const next = links[at] ?? 0;
      this.offer(next, cost + (COST[how] ?? 1), vertex, how);
      const testCase = links[at + 2] ?? -1;
      if (testCase >= 0) this.mark(next, testCase);
    }
  }

  private followGuesses(vertex: number, links: Int32Array): void {
    if (this.expanded.has(links)) return;
    this.expanded.add(links);
    this.follow(vertex, links, () => true);
  }

  private mark(vertex: number, testCase: number): void {
    const file = fileOf(this.graph, vertex);
    const marks = this.cases.get(file);
    if (marks) marks.add(testCase);
    else this.cases.set(file, new Set([testCase]));
  }

  private expand(vertex: number): void {
    const { graph, held } = this;
    const all = linksOf(graph);
    const [links, guesses] = [all.sure(vertex), all.guesses(vertex)];
    const isSymbol = vertex < graph.nodeCount;
    const typed = this.cost[vertex] === 0 || (isSymbol && TYPES.has(graph.kindOf(vertex)));
    let dispatches = false;
    for (let at = 1; at < links.length && !dispatches; at += LINK_SIZE) dispatches = links[at] === How.dispatch;
    const gate = held && (dispatches || guesses) ? makerGateOf(graph)(vertex) : -1;
    this.follow(vertex, links, (how) => (how === How.annotates ? typed : how !== How.dispatch || gate < 0));
    if (held && gate >= 0) {
      this.gates.add(gate);
      if (dispatches) held.push({ vertex, links, only: How.dispatch });
      if (guesses) held.push({ vertex, links: guesses });
    } else if (guesses) this.followGuesses(vertex, guesses);
  }

  /** Costs are small whole numbers, so a list for each does the work of a priority queue. */
  private drain(): void {
    for (let cost = 0; cost < this.queue.length; cost += 1) {
      for (const vertex of this.queue[cost] ?? []) if (this.cost[vertex] === cost) this.expand(vertex);
    }
    this.queue.length = 0;
  }
}
