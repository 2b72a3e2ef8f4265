import { derived } from '../../model/derived.ts';
import type { Graph } from '../../model/graph.ts';
import { gateOf } from './gates.ts';
import { isFirstStepOnly, isGated, LINK_SIZE, type Links } from './link.ts';
import { linksOf } from './links.ts';
import { testCasesOf } from './test-cases.ts';
import { fileOf, vertexCountOf } from './vertices.ts';

/** A vertex takes at most 128 bytes. With more test files, neighbours share a bit, which can only select more. */
const MOST_BITS = 1024;

/**
 * For each vertex, the set of test files that can run it. One walk cannot tell: dispatch to a method counts only for a
 * test that also makes an object of that class, which may in turn hang on dispatch. So the sets grow until none changes.
 * They do not depend on the question, and are kept.
 */
class Coverage {
  private readonly graph: Graph;
  private readonly links: Links;
  private readonly bitOf: Int32Array;
  private readonly words: number;
  private readonly sets: Int32Array;
  private readonly gates: Int32Array;
  /** When each set last grew, on `clock`; 0 for a vertex not yet met. */
  private readonly grown: Int32Array;
  private clock = 1;

  constructor(graph: Graph) {
    const cases = testCasesOf(graph);
    const tests = graph.files.flatMap((_, file) => (cases.isTestFile(file) ? file : []));
    const bits = Math.min(tests.length, MOST_BITS);
    this.graph = graph;
    this.links = linksOf(graph);
    this.bitOf = new Int32Array(graph.files.length).fill(-1);
    tests.forEach((file, at) => (this.bitOf[file] = Math.floor((at * bits) / tests.length)));
    this.words = Math.ceil(bits / 32);
    this.sets = new Int32Array(vertexCountOf(graph) * this.words);
    this.gates = new Int32Array(vertexCountOf(graph));
    this.grown = new Int32Array(vertexCountOf(graph));
  }

  isTested(vertex: number): boolean {
    this.settle([vertex]);
    return this.sets.subarray(vertex * this.words, (vertex + 1) * this.words).some((word) => word !== 0);
  }

  /** Tells whether a test file can run any of these vertices. */
  of(vertices: readonly number[]): (file: number) => boolean {
    const { sets, words, bitOf } = this;
    this.settle(vertices);
    const all = new Int32Array(words);
    for (const vertex of vertices) {
      for (let word = 0; word < words; word += 1) all[word] = (all[word] ?? 0) | (sets[vertex * words + word] ?? 0);
    }
    return (file) => {
      const bit = bitOf[file] ?? -1;
      return bit >= 0 && ((all[bit >> 5] ?? 0) & (1 << bit)) !== 0;
    };
  }

  private include(vertex: number, file: number): void {
    const bit = this.bitOf[file] ?? -1;
    const at = vertex * this.words + (bit >> 5);
    if (bit >= 0) this.sets[at] = (this.sets[at] ?? 0) | (1 << bit);
  }

  /** Starts a vertex with the tests that it is a part of, or that it is linked to directly. */
  private meet(vertex: number): void {
    const { graph, links } = this;
    let gated = false;
    for (let at = links.startOf(vertex), end = links.endOf(vertex); at < end && !gated; at += LINK_SIZE) {
      gated = isGated(links.numbers[at + 1] ?? 0);
    }
    this.gates[vertex] = gated ? gateOf(graph)(vertex) : -1;
    this.grown[vertex] = this.clock;
    const file = fileOf(graph, vertex);
    const holdsTests = graph.files[file]?.test === 'test';
    if (holdsTests || (vertex < graph.nodeCount && testCasesOf(graph).at(file, graph.symbol(vertex).line) >= 0)) {
      this.include(vertex, file);
    }
  }

  /** The vertices upstream of these that were not met before, each after those that it takes its tests from. */
  private newUpstream(roots: readonly number[]): number[] {
    const order: number[] = [];
    const stack = [...roots];
    for (let vertex = stack.pop(); vertex !== undefined; vertex = stack.pop()) {
      if (vertex < 0) order.push(~vertex);
      if (vertex < 0 || this.grown[vertex] !== 0) continue;
      this.meet(vertex);
      stack.push(~vertex);
      const gate = this.gates[vertex] ?? -1;
      const links = this.links.numbers;
      if (gate >= 0) stack.push(gate);
      for (let at = this.links.startOf(vertex), end = this.links.endOf(vertex); at < end; at += LINK_SIZE) {
        const next = links[at] ?? 0;
        if (!isFirstStepOnly(links[at + 1] ?? 0) && this.grown[next] === 0) stack.push(next);
      }
    }
    return order;
  }

  /** Adds the tests of the linked vertices that have grown since `since`. Tells whether that added any. */
  private gather(vertex: number, since: number): boolean {
    const links = this.links.numbers;
    const { sets, words, grown } = this;
    const gate = this.gates[vertex] ?? -1;
    const gateGrew = gate >= 0 && (grown[gate] ?? 0) >= since;
    let added = 0;
    for (let at = this.links.startOf(vertex), end = this.links.endOf(vertex); at < end; at += LINK_SIZE) {
      const next = links[at] ?? 0;
      const how = links[at + 1] ?? 0;
      const gated = gate >= 0 && isGated(how);
      if (isFirstStepOnly(how) || ((grown[next] ?? 0) < since && !(gated && gateGrew))) continue;
      const mask = gated ? gate : next;
      for (let word = 0; word < words; word += 1) {
        const had = sets[vertex * words + word] ?? 0;
        const fresh = (sets[next * words + word] ?? 0) & (sets[mask * words + word] ?? 0) & ~had;
        sets[vertex * words + word] = had | fresh;
        added |= fresh;
      }
    }
    return added !== 0;
  }

  private settle(roots: readonly number[]): void {
    const order = this.newUpstream(roots);
    for (let since = 0, growing = order.length > 0; growing; since = this.clock) {
      this.clock += 1;
      growing = false;
      for (const vertex of order) {
        if (!this.gather(vertex, since)) continue;
        this.grown[vertex] = this.clock;
        growing = true;
      }
    }
  }
}

export const coverageOf = derived((graph: Graph) => new Coverage(graph));
