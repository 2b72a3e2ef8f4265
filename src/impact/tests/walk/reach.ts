import type { Graph, TestCase } from '../../../model/graph.ts';
import { slots } from '../../../model/slots.ts';
import { sure } from '../../../model/sure.ts';
import { wordAt } from '../../../model/words.ts';
import type { How } from './how.ts';
import { HOWS, STEP, stepTableOf } from './step-table.ts';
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

/** All that is upstream of some starts. */
export interface Reach {
  /** Cheapest first. */
  ways: Way[];
  /** The tests of a file that are reached, each with its cost. */
  casesIn(file: number): { test: TestCase; cost: number }[];
  /** The starts, and the ends of the steps that count only from them. */
  roots: number[];
}

/** `isOpen` tells which gates may be passed. */
export function reachOf(graph: Graph, starts: readonly Start[], isOpen?: (gate: number) => boolean): Reach {
  const [ways, roots]: [Way[], number[]] = [[], starts.map(({ vertex }) => vertex)];
  const table = stepTableOf(graph);
  /** One more than the cost of the best way so far, so that the system hands out only the pages that are written. */
  const best = new Int32Array(vertexCountOf(graph));
  const caseCosts = slots<number>(table.caseCount);
  // Costs are small whole numbers, so a list for each does the work of a priority queue.
  const queue: (Way[] | undefined)[] = [];
  const improves = (vertex: number, cost: number) => best[vertex] === 0 || cost + 1 < wordAt(best, vertex);
  function offer(way: Way): void {
    best[way.vertex] = way.cost + 1;
    (queue[way.cost] ??= []).push(way);
  }
  function mark(testCase: number, cost: number): void {
    const known = caseCosts[testCase];
    if (known === undefined || cost < known) caseCosts[testCase] = cost;
  }
  function follow(way: Way): void {
    const start = table.startOf(way.vertex);
    const { words } = table.steps;
    for (let step = start, end = wordAt(table.ends, way.vertex); step < end; step += STEP.width) {
      const to = wordAt(words, step + STEP.to);
      const how = sure(HOWS[wordAt(words, step + STEP.how)]);
      const gate = wordAt(words, step + STEP.gate);
      if (how.firstOnly ? way.cost > 0 : isOpen && gate >= 0 && !isOpen(gate)) continue;
      if (how.firstOnly) roots.push(to);
      const cost = way.cost + how.cost;
      if (improves(to, cost))
        offer({ vertex: to, cost, how, gate: gate < 0 ? undefined : gate, rest: way, start: way.start });
      const testCase = wordAt(words, step + STEP.testCase);
      if (testCase >= 0) mark(testCase, cost);
    }
  }

  for (const start of starts) {
    const { vertex, cost = 0, line } = start;
    if (improves(vertex, cost)) offer({ vertex, cost, how: undefined, gate: undefined, rest: undefined, start });
    const file = fileOf(graph, vertex);
    const position = line === undefined || file === undefined ? -1 : casePositionAt(graph, file, line);
    if (file !== undefined && position >= 0) mark(table.firstCaseIn(file) + position, cost);
  }
  for (const due of queue) {
    for (const way of due ?? []) {
      if (best[way.vertex] !== way.cost + 1) continue;
      ways.push(way);
      follow(way);
    }
  }
  function reachedIn(file: number) {
    const [reached, first]: [ReturnType<Reach['casesIn']>, number] = [[], table.firstCaseIn(file)];
    casesIn(graph, file).forEach((test, position) => {
      const cost = caseCosts[first + position];
      if (cost !== undefined) reached.push({ test, cost });
    });
    return reached;
  }
  return { ways, roots, casesIn: reachedIn };
}
