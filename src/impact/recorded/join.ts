import { familyOf } from '../../languages/paths.ts';
import type { Graph } from '../../model/graph.ts';
import { isReadKey, keysIn, readKey, type Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { CHANGE } from '../../record/prints.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { labelOf } from '../tests/explain.ts';
import { type ChosenTest, type Selection, selectTests } from '../tests/select-tests.ts';
import type { Start } from '../tests/walk/reach.ts';
import { driftOf } from './drift.ts';
import { type Known, knownIn, type KnownTest } from './known.ts';
import { newPaths } from './new-paths.ts';
import { splitStarts, type Stop } from './split.ts';

/** Something of the change, or near it, that a test file was seen to use. */
interface Sighting {
  key: string;
  reason: string;
  distance: number;
  doubtful?: boolean;
}

function sightingsOf(graph: Graph, files: readonly FileReading[], stops: readonly Stop[]): Sighting[] {
  const read = files.map(({ path, oldPath = path }) => ({
    key: readKey(oldPath),
    reason: `read ${oldPath}`,
    distance: 0,
  }));
  // The recording may know a symbol under a name that the index no longer has.
  const gone = files.flatMap(({ symbols }) =>
    symbols.flatMap(({ kind, path, name }) =>
      kind === 'removed' || kind === 'renamed' ? { key: symbolId(path, name), reason: `ran ${name}`, distance: 0 } : [],
    ),
  );
  const ran = stops.map(({ vertex, towards, cost, note, doubtful }) => {
    const { id } = graph.symbol(vertex);
    const which = note ?? (towards === vertex ? undefined : 'is in a changed module');
    return { key: id, reason: `ran ${labelOf(id)}${which ? `, which ${which}` : ''}`, distance: cost, doubtful };
  });
  return [...read, ...gone, ...ran].sort((a, b) => a.distance - b.distance);
}

/** The test files that were seen to use the change, under the names that they have after it. */
function recordedTests(
  graph: Graph,
  known: Known,
  files: readonly FileReading[],
  stops: readonly Stop[],
  byGraph: Map<string, ChosenTest>,
) {
  const laterName = new Map(
    files.flatMap(({ oldPath, newPath }) => (oldPath === undefined ? [] : [[oldPath, newPath]])),
  );
  const seen = new Map<KnownTest, Sighting[]>();
  for (const sighting of sightingsOf(graph, files, stops)) {
    for (const test of known.usersOf(sighting.key)) {
      if (sighting.doubtful && !byGraph.has(test.path)) continue;
      if (!seen.has(test)) seen.set(test, []);
      seen.get(test)?.push(sighting);
    }
  }
  return [...seen].flatMap(([test, sightings]): ChosenTest[] => {
    const path = laterName.has(test.path) ? laterName.get(test.path) : graph.file(test.path)?.path;
    if (path === undefined) return [];
    const { reason, distance } = at(sightings, 0);
    const cases = known.casesUsing(
      test,
      sightings.map(({ key }) => key),
    );
    const names = cases.length > 0 ? cases : (byGraph.get(path)?.names ?? []);
    return [{ path, names, reasons: [`${reason} (recorded)`], evidence: 'recorded', distance }];
  });
}

/** Why a recording cannot rule out a test file that the graph has selected, whatever the change. */
function gapIn(
  graph: Graph,
  recording: Recording,
  test: KnownTest | undefined,
  { names, evidence }: ChosenTest,
): string | undefined {
  if (!test) return 'is not in the recording';
  const { unfinished } = test;
  const reached =
    unfinished === 'all' ||
    unfinished.some((name) => evidence !== 'graph' || names.length === 0 || names.includes(name));
  if (reached) return 'has tests that the recording did not see to their end';
  const isProduct = (key: string) => !isReadKey(key) && !graph.file(splitSymbolId(key).path)?.test;
  return keysIn(recording, test.ran).some(isProduct)
    ? undefined
    : 'ran none of the code itself, so it may use a server that was not recorded';
}

/** The selection that a recording and the graph make together, and the test files that the graph alone would add. */
export async function joinRecording(
  snapshot: Snapshot,
  recording: Recording,
  files: readonly FileReading[],
  sites: readonly Site[],
): Promise<Selection & { leftOut: string[] }> {
  const { graph } = snapshot;
  const known = knownIn(recording);
  let starts: Start[] = [];
  const whole = await selectTests(snapshot, files, sites, (given) => (starts = given));
  const byGraph = new Map(whole.tests.map((test) => [test.path, test]));
  const [launches, walked] = [starts.filter(({ launch }) => launch), starts.filter(({ launch }) => !launch)];
  const { stops, rest } = splitStarts(graph, known, walked);
  const selected = new Map(recordedTests(graph, known, files, stops, byGraph).map((test) => [test.path, test]));
  const reaching = new Set(selected.keys());
  const keep = (test: ChosenTest | undefined, why?: string) => {
    if (test && !selected.has(test.path))
      selected.set(test.path, why ? { ...test, reasons: [...test.reasons, why] } : test);
  };
  for (const test of whole.tests) {
    const gap = gapIn(graph, recording, known.tests.get(test.path), test);
    if (gap) keep(test, gap);
  }

  // A probe sees one family of languages, and a process only if it can follow it there.
  const familyAt = (path: string) => familyOf(graph.file(path)?.language);
  const undecided = whole.tests.filter(({ path }) => !selected.has(path));
  const unseen: Selection['unseen'] = undecided.length === 0 ? whole.unseen : [];
  for (const group of Map.groupBy(
    undecided,
    ({ path }) => `${familyAt(path)} ${known.tests.get(path)?.children}`,
  ).values()) {
    const { path } = at(group, 0);
    const foreign = stops.filter(({ vertex }) => familyAt(graph.symbol(vertex).path) !== familyAt(path));
    const left = await selectTests(snapshot, files, sites, () => [
      ...rest,
      ...foreign,
      ...(known.tests.get(path)?.children ? [] : launches),
    ]);
    const paths = new Set(left.tests.map((test) => test.path));
    for (const test of group) if (paths.has(test.path)) keep(test);
    unseen.push(
      ...left.unseen.filter((one) => !unseen.some((other) => other.path === one.path && other.symbol === one.symbol)),
    );
  }

  for (const [path, id] of await newPaths(snapshot, recording, walked, reaching))
    keep(byGraph.get(path), `${labelOf(id)} has changed since the recording`);
  // Where the graph sees no path it can see no new one, so any edit of the test counts.
  const guesses = whole.tests.filter(({ path, evidence }) => evidence === 'fallback' && !selected.has(path));
  const runBefore = await driftOf(snapshot)(recording).in(guesses.map(({ path }) => path));
  for (const test of guesses) {
    const run = known.tests.get(test.path)?.run ?? 0;
    if (graph.nodesIn(test.path).some((node) => runBefore(CHANGE.edited(graph.symbol(node).id)) >= run))
      keep(test, 'has changed since the recording');
  }

  const order = new Map(whole.tests.map(({ path }, place) => [path, place]));
  const tests = [...selected.values()].sort(
    (a, b) => (order.get(a.path) ?? order.size) - (order.get(b.path) ?? order.size),
  );
  const untested = whole.untested.filter((id) => known.usersOf(id).length === 0);
  return { ...whole, tests, untested, unseen, leftOut: [...byGraph.keys()].filter((path) => !selected.has(path)) };
}
