import type { Graph, NodeId } from '../../model/graph.ts';
import type { Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { isFunction } from '../../record/places.ts';
import { CHANGE } from '../../record/prints.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { startAt, upstreamOf } from '../tests/tests-reaching.ts';
import { reachOf, type Start, type Way } from '../tests/walk/reach.ts';
import { driftOf } from './drift.ts';
import { knownIn } from './known.ts';
import { isInTest, type Lead, leadsOn, symbolOf } from './leads.ts';
import { splitStarts } from './split.ts';

/** Code that has changed, so that its tests may now reach the change. */
interface NewStep {
  user: NodeId;
  /** The changes that would make it new. */
  changes: string[];
  arrived: ReadonlySet<string>;
}

function stepOf(graph: Graph, { used, user, arrived, isDirect }: Lead): NewStep {
  const [{ id, name }, { id: userId, kind }] = [graph.symbol(used), graph.symbol(user)];
  const bases = hierarchyOf(graph)
    .basesOf(used)
    .map((base) => graph.symbol(base).id);
  const gained = [id, lastWord(name), ...bases].map((one) => CHANGE.gainedUse(userId, one));
  // An edited caller of the change may call it under another condition, and an edited module may have a new import.
  const anyEdit = isDirect || (kind === 'module' && graph.kindOf(used) === 'module');
  return { user, arrived, changes: [anyEdit ? CHANGE.edited(userId) : CHANGE.added(userId), ...gained] };
}

/** An edited test may pass anything, so it counts however far from the change it is. */
function testsOn(graph: Graph, ways: readonly Way[]): NewStep[] {
  return ways.flatMap(({ vertex }) => {
    const user = isInTest(graph, vertex) ? symbolOf(graph, vertex) : undefined;
    return user === undefined ? [] : { user, arrived: new Set(), changes: [CHANGE.edited(graph.symbol(user).id)] };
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
  const { ways } = reachOf(graph, starts);
  const steps = [...testsOn(graph, ways), ...leadsOn(graph, known, ways, reaching).map((lead) => stepOf(graph, lead))];
  const runBefore = await driftOf(snapshot)(recording).in(steps.map(({ user }) => graph.symbol(user).path));
  const fresh = steps
    .map((step) => ({ ...step, run: Math.max(...step.changes.map(runBefore)) }))
    .filter(({ run }) => run >= 0);
  const found = new Map<string, string>();
  for (const [user, own] of Map.groupBy(fresh, (step) => step.user)) {
    const { id, kind } = graph.symbol(user);
    // No test ran this old function. One that has come to run it has taken a new step further up.
    const isUnused = isFunction(kind) && known.usersOf(id).length + known.loadersOf(id).length === 0;
    if (isUnused && !isInTest(graph, user) && runBefore(CHANGE.added(id)) < 0) continue;
    const { stops, rest } = splitStarts(graph, known, [{ ...startAt(graph, user), cost: 1 }]);
    const seen = stops.flatMap(({ vertex }) => known.usersOf(graph.symbol(vertex).id));
    for (const { path } of [...seen, ...(rest.length > 0 ? upstreamOf(graph, rest).tests : [])]) {
      const recorded = known.tests.get(path)?.run ?? Infinity;
      if (!found.has(path) && own.some(({ run, arrived }) => recorded <= run && !arrived.has(path)))
        found.set(path, id);
    }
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
