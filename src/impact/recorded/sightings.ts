import type { Graph } from '../../model/graph.ts';
import { readKey } from '../../model/recording.ts';
import { at } from '../../model/sure.ts';
import { symbolId } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import { labelOf } from '../tests/explain.ts';
import type { ChosenTest } from '../tests/select-tests.ts';
import type { Known, KnownTest } from './known.ts';
import type { Stop } from './split.ts';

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
export function recordedTests(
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
