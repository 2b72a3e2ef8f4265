import { familyOf } from '../../languages/paths.ts';
import type { Graph } from '../../model/graph.ts';
import { isReadKey, keysIn, readKey, type Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { labelOf } from '../tests/explain.ts';
import { type ChosenTest, type Selection, selectTests } from '../tests/select-tests.ts';
import type { Start } from '../tests/walk/reach.ts';
import { type Known, knownIn, type KnownTest } from './known.ts';
import { editedTests, newPaths } from './new-paths.ts';
import { recordedTests } from './sightings.ts';
import { splitStarts } from './split.ts';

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

/** If one test of a shared process read a file, the others may have got it from memory. */
function hasKnownReaders(graph: Graph, known: Known, { path, oldPath = path }: FileReading): boolean {
  const readers = known.usersOf(readKey(oldPath));
  if (graph.file(path)?.language || known.loadersOf(readKey(oldPath)).length > 0) return false;
  return readers.length > 1 || readers.some(({ alone }) => alone);
}

async function selectWithStarts(snapshot: Snapshot, files: readonly FileReading[], sites: readonly Site[]) {
  let starts: Start[] = [];
  const selection = await selectTests(snapshot, files, sites, (given) => (starts = given));
  return { selection, starts };
}

/**
 * The selection that a recording and the graph make together. `leftOut` are the test files that the graph alone would add,
 * and `drifted` those that are selected only because code has changed since their run.
 */
export async function joinRecording(
  snapshot: Snapshot,
  recording: Recording,
  files: readonly FileReading[],
  sites: readonly Site[],
): Promise<Selection & { leftOut: string[]; drifted: Set<string> }> {
  const { graph } = snapshot;
  const known = knownIn(recording);
  const whole = await selectWithStarts(snapshot, files, sites);
  const byGraph = new Map(whole.selection.tests.map((test) => [test.path, test]));

  // A data file whose readers are known needs none of the graph's precautions.
  const { read = [], others = [] } = Object.groupBy(files, (file) =>
    hasKnownReaders(graph, known, file) ? 'read' : 'others',
  );
  const base = read.length === 0 ? whole : await selectWithStarts(snapshot, others, sites);
  const ofData = read.length === 0 ? [] : (await selectWithStarts(snapshot, read, [])).starts;
  const starts = [...base.starts, ...ofData.filter(({ fallback, launch }) => launch ?? !fallback)];
  const { launches = [], walked = [] } = Object.groupBy(starts, ({ launch }) => (launch ? 'launches' : 'walked'));

  const { stops, rest } = splitStarts(graph, known, walked);
  const selected = new Map(recordedTests(graph, known, files, stops, byGraph).map((test) => [test.path, test]));
  const reaching = new Set(selected.keys());
  const undecided = () => whole.selection.tests.filter(({ path }) => !selected.has(path));
  const keep = (test: ChosenTest, why?: string) =>
    selected.set(test.path, why ? { ...test, reasons: [...test.reasons, why] } : test);

  // A probe sees one family of languages, and a process only if it can follow it there.
  const familyAt = (path: string) => familyOf(graph.file(path)?.language);
  const select = (some: Start[]) => selectTests(snapshot, others, sites, () => some);
  const left = await select(rest);
  for (const group of Map.groupBy(
    undecided(),
    ({ path }) => `${familyAt(path)} ${known.tests.get(path)?.children}`,
  ).values()) {
    const { path } = at(group, 0);
    const foreign = stops.filter(({ vertex }) => familyAt(graph.symbol(vertex).path) !== familyAt(path));
    const isNative = others.every((file) => !graph.file(file.path)?.language || familyAt(file.path) === familyAt(path));
    const hidden = [...foreign, ...(isNative && known.tests.get(path)?.children ? [] : launches)];
    const paths = new Set(
      (hidden.length === 0 ? left : await select([...rest, ...hidden])).tests.map((test) => test.path),
    );
    for (const test of group) if (paths.has(test.path)) keep(test);
  }

  const fresh = await newPaths(snapshot, recording, walked, reaching);
  // Where the graph sees no path it can see no new one, so any edit of the test counts.
  const edited = await editedTests(
    snapshot,
    recording,
    undecided().filter(({ evidence }) => evidence === 'fallback'),
  );
  const drifted = new Set<string>();
  for (const test of undecided()) {
    const changed = fresh.get(test.path) ?? (edited.has(test) ? test.path : undefined);
    const gap = gapIn(graph, recording, known.tests.get(test.path), test);
    if (gap) keep(test, gap);
    else if (changed) {
      keep(test, `${labelOf(changed)} has changed since the recording`);
      drifted.add(test.path);
    }
  }

  const order = new Map([...byGraph.keys()].map((path, place) => [path, place]));
  const placeOf = ({ path }: ChosenTest) => order.get(path) ?? order.size;
  return {
    ...base.selection,
    tests: [...selected.values()].sort((a, b) => placeOf(a) - placeOf(b)),
    untested: base.selection.untested.filter((id) => known.usersOf(id).length === 0),
    unseen: left.unseen,
    drifted,
    leftOut: undecided().map(({ path }) => path),
  };
}
