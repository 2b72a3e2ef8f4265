import { type Graph, MODULE, type TestCase } from '../model/graph.ts';
import type { Recording } from '../model/recording.ts';
import type { Snapshot } from '../model/repository.ts';
import { symbolId } from '../model/symbol-id.ts';
import { creditCaches } from './caches.ts';
import { creditProcesses } from './credit.ts';
import { type Keys, pack, type RecordedTest, type Result, type Run } from './open-recording.ts';
import { placesIn } from './places.ts';
import { byPath, printFiles } from './prints.ts';
import type { Trace } from './trace.ts';
import { addWork, isShared, noWork, type Process, readProcess, type Unit } from './units.ts';

/** Runners join the names of suites and tests each in their own way, and add the arguments of a repeated test. */
const plainName = (name: string) =>
  name
    .replace(/[[(].*[\])]$/s, '')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

export function caseNamed(cases: readonly TestCase[], name: string): TestCase[] {
  const plain = ` ${plainName(name)}`;
  return cases.filter((one) => plain.endsWith(` ${plainName(one.name)}`) || ` ${plainName(one.name)}`.endsWith(plain));
}

/** The tests of a file that did not run to their end, so that what they execute is not wholly known. */
function unfinishedIn(graph: Graph, path: string, units: readonly Unit[]): RecordedTest['unfinished'] {
  const cases = graph.testCasesIn(path);
  if (units.some(({ blind }) => blind) || !units.some(({ outcome }) => outcome === 'passed')) return 'all';
  const lines = [
    ...new Set(units.flatMap(({ testLines }) => testLines.flatMap(([file, line]) => (file === path ? line : [])))),
  ];
  // Another tool's report of a whole file need not cover the file's own lines.
  const isWhole = lines.length === 0 && units.some(({ name, outcome }) => name === undefined && outcome === 'passed');
  const unfinished = new Set(
    cases.filter((one) => !isWhole && !lines.some((line) => one.line <= line && line <= one.endLine)),
  );
  const named = (outcomes: Unit['outcome'][]) =>
    new Set(units.filter((unit) => outcomes.includes(unit.outcome)).map(({ name }) => name));
  for (const name of unfinished.size > 0 ? named(['passed']) : []) {
    const [only, other] = name === undefined ? [] : caseNamed(cases, name);
    if (only && !other) unfinished.delete(only);
  }
  for (const name of named(['failed', 'skipped'])) {
    const meant = name === undefined ? [] : caseNamed(cases, name);
    if (meant.length === 0) return 'all';
    for (const one of meant) unfinished.add(one);
  }
  return [...new Set([...unfinished].map(({ name }) => name))];
}

/** A clock may be set back during a test. */
const secondsOf = (units: readonly Unit[]) =>
  Math.round(units.reduce((sum, { from, to }) => sum + Math.max(0, to - from), 0)) / 1000;

function keysOf(parts: readonly { keys: Keys }[]): Keys {
  const work = noWork();
  for (const { keys } of parts) addWork(work, { keys, blind: false });
  return work.keys;
}

function testsOf(graph: Graph, processes: readonly Process[], run: Run): { tests: RecordedTest[]; results: Result[] } {
  const homes = new Map(processes.flatMap((process) => process.units.map((unit) => [unit, process])));
  const sharing = new Set(processes.filter(isShared));
  const files = [...Map.groupBy(homes.keys(), ({ path }) => path)].filter(([, units]) =>
    units.some(({ outcome }) => outcome === 'passed' || outcome === 'failed'),
  );
  return {
    // A report of results alone says nothing of what ran.
    tests: files
      .filter(([, units]) => units.some(({ keys }) => keys.size > 0))
      .map(([path, units]) => {
        const own = [...new Set(units.flatMap((unit) => homes.get(unit) ?? []))];
        const ran = units.filter(({ name, keys }) => name !== undefined && keys.size > 0);
        const cases = Map.groupBy(ran, ({ name = '' }) => name.replace(/\[.*\]$/s, ''));
        return {
          path,
          run,
          ran: keysOf([...units, ...own.map(({ loose }) => loose)]),
          unfinished: own.some(({ loose }) => loose.blind) ? 'all' : unfinishedIn(graph, path, units),
          alone: !own.some((process) => sharing.has(process)),
          children: units.some(({ children }) => children),
          cases: [...cases].map(([name, parts]) => ({ name, ran: keysOf(parts), seconds: secondsOf(parts) })),
        };
      }),
    results: files.map(([path, units]) => {
      const failures = units.some(({ outcome }) => outcome === 'failed') ? 1 : 0;
      return { path, seconds: secondsOf(units), runs: 1, failures };
    }),
  };
}

/** The recording that some traces give. `snapshot` is the index of the code that ran, in the folder `root`. */
export async function buildRecording(
  snapshot: Snapshot,
  root: string,
  traces: Iterable<Trace>,
  earlier?: Recording,
): Promise<Recording> {
  const { graph, manifest } = snapshot;
  const places = placesIn(graph, root);
  const processes: Process[] = [];
  for (const trace of traces) {
    const process = readProcess(graph, places, trace);
    if (process) processes.push(process);
  }
  creditProcesses(processes);
  const loads = new Map<string, Keys>();
  for (const process of processes) {
    // One test file does not depend on another that was merely loaded beside it.
    for (const { path } of isShared(process) ? process.units : []) process.loose.keys.delete(symbolId(path, MODULE));
    if (isShared(process)) creditCaches(graph, process, process.loads.size > 0);
    for (const [path, keys] of process.loads) loads.set(path, keys.union(loads.get(path) ?? keys));
  }
  const run: Run = { at: new Date().toISOString(), commit: manifest.commit ?? null, changed: new Set() };
  const { tests, results } = testsOf(graph, processes, run);
  if (tests.length === 0) return pack({ code: [], runs: [], tests, loads: new Map(), results });
  // A template is no source, but it too can come to use something new.
  const sources = graph.files.flatMap(({ path, language }) => (language || graph.nodesIn(path).length > 0 ? path : []));
  return pack({ code: await printFiles(snapshot, sources, byPath(earlier?.code)), runs: [run], tests, loads, results });
}
