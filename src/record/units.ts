import { packageWideKind } from '../languages/file-kinds.ts';
import type { Graph } from '../model/graph.ts';
import { readKey } from '../model/recording.ts';
import type { Keys } from './open-recording.ts';
import type { Places } from './places.ts';
import type { Hits, Trace } from './trace.ts';

/** What ran, in the terms of an index. */
export interface Work {
  keys: Keys;
  /** The lines of test files, which tell the anonymous tests that ran. */
  testLines: [path: string, line: number][];
  blind: boolean;
}

/** One run of one test, or of a whole file where the runner tells no more. */
export interface Unit extends Work {
  path: string;
  name: string | undefined;
  outcome: 'passed' | 'failed' | 'skipped' | undefined;
  from: number;
  to: number;
  children: boolean;
}

export interface Process {
  id: string;
  parent: string | undefined;
  from: number;
  to: number;
  /** In the order in which they ran. */
  units: Unit[];
  loose: Work;
  /** Each test file had modules of its own. */
  isolates: boolean;
  loads: Map<string, Keys>;
}

/** What runs there was made from the source, but nothing says from which. */
const BUILT = /(^|\/)(dist|build|lib|out)\//;

export const noWork = (): Work => ({ keys: new Set(), testLines: [], blind: false });

export function addWork(to: Work, { keys, blind }: Pick<Work, 'keys' | 'blind'>): void {
  for (const key of keys) to.keys.add(key);
  to.blind ||= blind;
}

export const isShared = ({ units, isolates }: Process): boolean =>
  !isolates && units.some(({ path }) => path !== units[0]?.path);

export const holdsTests = (graph: Graph, path: string): boolean =>
  graph.file(path)?.test === 'test' || graph.testCasesIn(path).length > 0;

function workOf(graph: Graph, places: Places, { ran, read, blind = false }: Hits): Work {
  const work = { ...noWork(), blind };
  for (const [file, lines] of Object.entries(ran)) {
    // The JVM names a file by its package.
    for (const path of file.startsWith('*') ? places.alike(file.slice(1)) : [places.inside(file) ?? []].flat()) {
      const record = graph.file(path);
      work.blind ||= BUILT.test(path) && record?.status !== 'parsed' && lines.some((line) => line > 0);
      if (record && !record.language) work.keys.add(readKey(path));
      for (const line of record?.language ? lines : []) {
        for (const id of places.symbolsAt(path, line)) work.keys.add(id);
        if (holdsTests(graph, path)) work.testLines.push([path, line]);
      }
    }
  }
  // Every runner reads the project's manifest, which says nothing of any test.
  for (const path of read.flatMap((file) => places.inside(file) ?? []))
    if (graph.file(path) && !packageWideKind(path)) work.keys.add(readKey(path));
  return work;
}

/** A process that was started for one test file, or a few, is one run of each. */
function wholeUnits(graph: Graph, process: Process, main: string | undefined, outcome: Unit['outcome']): Unit[] {
  const { loose, from, to } = process;
  const paths = main === '*' ? new Set(loose.testLines.map(([path]) => path)) : main === undefined ? [] : [main];
  return [...paths]
    .filter((path) => holdsTests(graph, path))
    .map((path) => ({
      ...loose,
      keys: new Set(loose.keys),
      path,
      name: undefined,
      outcome,
      from,
      to,
      children: false,
    }));
}

export function readProcess(graph: Graph, places: Places, { id, lines, lastSeen }: Trace): Process | undefined {
  const [start, end] = [lines.find((line) => line.is === 'start'), lines.findLast((line) => line.is === 'end')];
  if (!start) return undefined;
  const [from, to] = [start.at, end?.at ?? lastSeen ?? Infinity];
  const process: Process = {
    id,
    parent: start.parent ?? undefined,
    from,
    to,
    units: [],
    loose: noWork(),
    isolates: false,
    loads: new Map(),
  };
  const shared = Map.groupBy(
    lines.filter((line) => line.is === 'shared'),
    (line) => line.id,
  );
  const sharedWork = new Map(
    [...shared].map(([key, parts]) => [key, parts.map((part) => workOf(graph, places, part))]),
  );

  for (const line of lines) {
    if (line.is === 'start' || line.is === 'end' || line.is === 'shared') continue;
    const work = workOf(graph, places, line);
    const path = line.is === 'loose' ? undefined : places.inside(line.file);
    const uses = new Set(line.is === 'test' ? line.uses : []);
    for (const used of uses) {
      for (const part of sharedWork.get(used) ?? []) addWork(work, part);
      for (const inner of shared.get(used)?.flatMap((part) => part.uses) ?? []) uses.add(inner);
    }
    if (path === undefined || !graph.file(path)) {
      addWork(process.loose, work);
      process.loose.testLines = process.loose.testLines.concat(work.testLines);
    } else if (line.is === 'load') process.loads.set(path, work.keys.union(process.loads.get(path) ?? work.keys));
    else if (line.is === 'test') {
      process.isolates ||= line.alone === true;
      const [name, outcome] = [line.name ?? undefined, line.outcome ?? undefined];
      process.units.push({ ...work, path, name, outcome, from: line.from ?? 0, to: line.to ?? 0, children: false });
    }
  }
  if (process.units.length > 0 || !start.main) return process;
  const main = start.main === '*' ? '*' : places.inside(start.main);
  process.units = wholeUnits(graph, process, main, end && !end.failed ? 'passed' : 'failed');
  // It writes what it ran when it ends, so that is lost if it was killed.
  process.loose.blind ||= !end;
  process.isolates = true;
  return process;
}
