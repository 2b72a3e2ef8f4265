import type { Graph, TestCase } from '../../../model/graph.ts';
import { slots } from '../../../model/slots.ts';
import type { How } from './how.ts';
import { stepsOf } from './steps.ts';
import { caseAt } from './test-cases.ts';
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

/** All that is upstream of some starts. */
export interface Reach {
  /** Cheapest first. */
  ways: Way[];
  /** The cost of each test that is reached. */
  cases: Map<TestCase, number>;
  /** The starts, and the ends of the steps that count only from them. */
  roots: number[];
}

/** `isOpen` tells which gates may be passed. */
export function reachOf(graph: Graph, starts: readonly Start[], isOpen = (_gate: number) => true): Reach {
  const reach: Reach = { ways: [], cases: new Map(), roots: starts.map(({ vertex }) => vertex) };
  const stepsFrom = stepsOf(graph);
  const best = slots<Way>(vertexCountOf(graph));
  // Costs are small whole numbers, so a list for each does the work of a priority queue.
  const queue: (Way[] | undefined)[] = [];
  const improves = (vertex: number, cost: number) => cost < (best[vertex]?.cost ?? Infinity);
  const offer = (way: Way) => (queue[way.cost] ??= []).push((best[way.vertex] = way));
  const mark = (test: TestCase | undefined, cost: number) => {
    if (test && cost < (reach.cases.get(test) ?? Infinity)) reach.cases.set(test, cost);
  };

  for (const start of starts) {
    const { vertex, cost = 0, line } = start;
    if (improves(vertex, cost)) offer({ vertex, cost, start });
    const file = fileOf(graph, vertex);
    if (line !== undefined && file !== undefined) mark(caseAt(graph, file, line), cost);
  }
  for (const due of queue) {
    for (const way of due ?? []) {
      if (best[way.vertex] !== way) continue;
      reach.ways.push(way);
      for (const { to, how, gate, testCase } of stepsFrom(way.vertex)) {
        if (how.firstOnly ? way.cost > 0 : gate !== undefined && !isOpen(gate)) continue;
        if (how.firstOnly) reach.roots.push(to);
        const cost = way.cost + how.cost;
        if (improves(to, cost)) offer({ vertex: to, cost, how, gate, rest: way, start: way.start });
        mark(testCase, cost);
      }
    }
  }
  return reach;
}
