// The graph says that code can lead to a change. A recording says how often it does.
import { type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import { at, sure } from '../../model/sure.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { isFunction } from '../../record/places.ts';
import { withMembers } from '../tests/tests-reaching.ts';
import { HOW } from '../tests/walk/how.ts';
import type { Way } from '../tests/walk/reach.ts';
import { stepsOf } from '../tests/walk/step-table.ts';
import { fileOf, nodeOf } from '../tests/walk/vertices.ts';
import type { Known } from './known.ts';

/** A step of the walk, from code that leads to the change to a user of that code. */
export interface Lead {
  used: NodeId;
  user: NodeId;
  /** The test files that were seen beyond the step, so that the recording knows how they go on from there. */
  arrived: ReadonlySet<string>;
  /** What is used is itself changed. */
  isDirect: boolean;
}

/** On flask and httpx, 30 commits after a recording, no step with a lower chance led a test to the change. */
const LEAST = 0.25;
/** The chance that a function takes a given one of its calls. */
const PER_CALL = 0.5;
/** A step whose cost is this much above a call's is half as likely to be real. */
const HALVING = 2;

/** The symbol that a vertex is about. For the loading of a file, that is its top level. */
export function symbolOf(graph: Graph, vertex: number): NodeId | undefined {
  const file = fileOf(graph, vertex);
  return (
    nodeOf(graph, vertex) ?? (file === undefined ? file : graph.node(symbolId(at(graph.files, file).path, MODULE)))
  );
}

export const isInTest = (graph: Graph, vertex: number): boolean =>
  graph.files[fileOf(graph, vertex) ?? -1]?.test === 'test';

/** Those who ran any method of a type have had one of its objects. */
function seenAt(graph: Graph, known: Known, node: NodeId | undefined): Set<string> {
  if (node === undefined) return new Set();
  const nodes = graph.kindOf(node) === 'class' ? withMembers(graph, [node]) : [node];
  return new Set(nodes.flatMap((one) => known.usersOf(graph.symbol(one).id)).map(({ path }) => path));
}

/**
 * The steps of these ways after which a test is likely to go on to the change: because that is near, or because the tests
 * that were seen there usually did. `reaching` are the test files that were seen to get to the change.
 */
export function leadsOn(graph: Graph, known: Known, ways: readonly Way[], reaching: ReadonlySet<string>): Lead[] {
  const stepsFrom = stepsOf(graph);
  const direct = new Set(ways.filter(({ cost }) => cost === 0).map(({ vertex }) => vertex));
  const seen = new Map(ways.map(({ vertex }) => [vertex, seenAt(graph, known, symbolOf(graph, vertex))]));
  const best = new Map<number, { chance: number; arrived: ReadonlySet<string> }>();
  const due = new Set<number>();

  function offer(vertex: number, chance: number, beyond: ReadonlySet<string>): void {
    if (chance < LEAST) return;
    const [own, before] = [seen.get(vertex), best.get(vertex)];
    const arrived = own?.size ? own : beyond.intersection(before?.arrived ?? beyond);
    if (before && before.chance >= chance && before.arrived.size === arrived.size) return;
    best.set(vertex, { chance: Math.max(chance, before?.chance ?? chance), arrived });
    due.add(vertex);
  }
  const stepsOut = (vertex: number, chance: number) =>
    stepsFrom(vertex)
      .filter(({ how }) => !how.firstOnly || direct.has(vertex))
      // The product may call a test's own subclass, but only in that test.
      .filter(({ how, to }) => !how.gated || !isInTest(graph, vertex) || isInTest(graph, to))
      .map(({ to, how }) => ({ to, chance: chance * 2 ** (-Math.max(0, how.cost - HOW.uses.cost) / HALVING) }));

  for (const { vertex, start } of ways) if (vertex === start.vertex) offer(vertex, 1, new Set());
  for (const [vertex, tests] of seen) {
    const node = nodeOf(graph, vertex);
    if (tests.size > 0 && node !== undefined && isFunction(graph.kindOf(node)))
      offer(vertex, tests.intersection(reaching).size / (tests.size + 1), tests);
  }
  for (const vertex of due) {
    due.delete(vertex);
    const { chance, arrived } = sure(best.get(vertex));
    for (const step of stepsOut(vertex, chance))
      offer(step.to, step.chance * (seen.get(step.to)?.size ? PER_CALL : 1), arrived);
  }

  return [...best].flatMap(([vertex, { chance: onward, arrived }]) =>
    stepsOut(vertex, onward).flatMap(({ to, chance }) => {
      const [used, user] = [symbolOf(graph, vertex), symbolOf(graph, to)];
      if (chance < LEAST || used === undefined || user === undefined || user === used) return [];
      return { used, user, arrived, isDirect: direct.has(vertex) };
    }),
  );
}
