import type { Graph, NodeId } from '../../model/graph.ts';
import type { Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import { sure } from '../../model/sure.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { isFunction } from '../../record/places.ts';
import { CHANGE } from '../../record/prints.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { startAt, upstreamOf, withMembers } from '../tests/tests-reaching.ts';
import { reachOf, type Start, type Way } from '../tests/walk/reach.ts';
import { stepsOf } from '../tests/walk/step-table.ts';
import { nodeOf } from '../tests/walk/vertices.ts';
import { driftOf } from './drift.ts';
import { type Known, knownIn } from './known.ts';
import { splitStarts } from './split.ts';

/** A step towards the change that was not there, or not like this, at some run. */
interface NewStep {
  user: NodeId;
  /** The last run that came before it. */
  run: number;
  /** The tests that got where it leads by another way, so that the recording knows how they go on from there. */
  arrived: ReadonlySet<string>;
}

/** The cost of one call. A new step this near the change counts for every test that takes it. */
const NEAR = 2;
/** A new step further off counts only if this share of the tests that were seen where it leads went on to the change. */
const USUAL = 0.5;
const NOBODY: ReadonlySet<string> = new Set();

/** For a vertex, the tests that ran it. If none did, those that ran all the nearest recorded code that it leads to. */
function arrivalsIn(graph: Graph, known: Known, ways: readonly Way[]): (vertex: number) => ReadonlySet<string> {
  const stepsFrom = stepsOf(graph);
  const below = Map.groupBy(
    ways.flatMap((way) => stepsFrom(way.vertex).map(({ to }) => ({ to, way }))),
    ({ to }) => to,
  );
  const starts = new Set(ways.filter(({ rest }) => !rest).map(({ vertex }) => vertex));
  const found = new Map<number, ReadonlySet<string>>();
  function find(from: number): ReadonlySet<string> {
    let common: ReadonlySet<string> | undefined;
    const vertices = new Set([from]);
    for (const vertex of vertices) {
      const node = nodeOf(graph, vertex);
      // Those who ran any method of a type have had one of its objects.
      const nodes = node === undefined ? [] : graph.kindOf(node) === 'class' ? withMembers(graph, [node]) : [node];
      const users = nodes
        .filter((one) => isFunction(graph.kindOf(one)))
        .flatMap((one) => known.usersOf(graph.symbol(one).id));
      if (users.length === 0 && !starts.has(vertex))
        for (const { way } of below.get(vertex) ?? []) vertices.add(way.vertex);
      else common = new Set(users.map(({ path }) => path).filter((path) => common?.has(path) ?? true));
      if (common?.size === 0) break;
    }
    return common ?? NOBODY;
  }
  return (vertex) => found.get(vertex) ?? sure(found.set(vertex, find(vertex)).get(vertex));
}

async function newSteps(
  snapshot: Snapshot,
  recording: Recording,
  starts: readonly Start[],
  reaching: ReadonlySet<string>,
): Promise<NewStep[]> {
  const { graph } = snapshot;
  const [known, stepsFrom, hierarchy] = [knownIn(recording), stepsOf(graph), hierarchyOf(graph)];
  const { ways } = reachOf(graph, starts);
  const paths = ways.flatMap(({ vertex }) => (vertex < graph.nodeCount ? graph.symbol(vertex).path : []));
  const runBefore = await driftOf(snapshot)(recording).in(paths);
  const arrivedAt = arrivalsIn(graph, known, ways);
  return ways.flatMap(({ vertex, cost }) => {
    const used = nodeOf(graph, vertex);
    if (used === undefined) return [];
    const { id, name } = graph.symbol(used);
    const names = [id, lastWord(name), ...hierarchy.basesOf(used).map((base) => graph.symbol(base).id)];
    return stepsFrom(vertex).flatMap(({ to, how }) => {
      const user = how.firstOnly && cost > 0 ? undefined : nodeOf(graph, to);
      if (user === undefined || user === used) return [];
      const symbol = graph.symbol(user);
      const isTest = graph.file(symbol.path)?.test === 'test';
      const changes = [CHANGE.added(symbol.id), ...names.map((one) => CHANGE.gainedUse(symbol.id, one))];
      // An edited test may pass anything. An edited caller of the change may call it under another condition.
      if (isTest || cost === 0) changes.push(CHANGE.edited(symbol.id));
      const run = Math.max(...changes.map(runBefore));
      if (run < 0) return [];
      const arrived = isTest || cost <= NEAR ? NOBODY : arrivedAt(vertex);
      return arrived.intersection(reaching).size < arrived.size * USUAL ? [] : { user, run, arrived };
    });
  });
}

/** The recorded tests that may reach these starts by a way that is newer than their run, each with a symbol on it. */
export async function newPaths(
  snapshot: Snapshot,
  recording: Recording,
  starts: readonly Start[],
  reaching: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const { graph } = snapshot;
  const known = knownIn(recording);
  const found = new Map<string, string>();
  const add = (path: string, run: number, id: string) => {
    if (!found.has(path) && (known.tests.get(path)?.run ?? Infinity) <= run) found.set(path, id);
  };
  for (const [run, steps] of Map.groupBy(await newSteps(snapshot, recording, starts, reaching), (step) => step.run)) {
    const unseen: Start[] = [];
    for (const [user, own] of Map.groupBy(steps, (step) => step.user)) {
      const { stops, rest } = splitStarts(graph, known, [{ ...startAt(graph, user), cost: 1 }]);
      const isNewToAll = own.some(({ arrived }) => arrived.size === 0);
      if (isNewToAll) unseen.push(...rest);
      const seen = stops.flatMap(({ vertex }) => known.usersOf(graph.symbol(vertex).id));
      for (const { path } of isNewToAll || rest.length === 0 ? seen : [...seen, ...upstreamOf(graph, rest).tests])
        if (own.some(({ arrived }) => !arrived.has(path))) add(path, run, graph.symbol(user).id);
    }
    for (const { path, chain } of upstreamOf(graph, unseen).tests) add(path, run, chain.at(-1) ?? path);
  }
  return found;
}

/** Those of these test files that have been edited since they were recorded. */
export async function editedTests<Test extends { path: string }>(
  snapshot: Snapshot,
  recording: Recording,
  tests: readonly Test[],
): Promise<Set<Test>> {
  const { graph } = snapshot;
  const runBefore = await driftOf(snapshot)(recording).in(tests.map(({ path }) => path));
  const isEdited = ({ path }: Test) => {
    const run = knownIn(recording).tests.get(path)?.run;
    return (
      run !== undefined && graph.nodesIn(path).some((node) => runBefore(CHANGE.edited(graph.symbol(node).id)) >= run)
    );
  };
  return new Set(tests.filter(isEdited));
}
