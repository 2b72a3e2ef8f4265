import { testRoleOf } from '../../languages/paths.ts';
import { SIGNS } from '../../languages/signs.ts';
import type { Warning } from '../../model/errors.ts';
import type { Graph } from '../../model/graph.ts';
import type { GraphAnswer } from '../../model/impact.ts';
import type { Snapshot } from '../../model/repository.ts';
import { symbolAt } from '../../search/find-symbol.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { inOrder } from '../dependencies/reach-of-packages.ts';
import { dataFile } from './data-files.ts';
import { type Effect, type FileRule, giveUp } from './effect.ts';
import { projectFile } from './project-files.ts';
import { sourceFile } from './source-files.ts';
import { startsOf } from './starts.ts';
import { type ReachingTest, upstreamOf } from './tests-reaching.ts';
import { FAR } from './walk/how.ts';
import type { Start } from './walk/reach.ts';
import { caseAt, isTestFile } from './walk/test-cases.ts';
import { testsRunning } from './walk/test-sets.ts';

export type ChosenTest = Omit<ReachingTest, 'chain'>;

export interface Selection extends Pick<GraphAnswer, 'runAll' | 'dependencies' | 'untested' | 'unseen' | 'reached'> {
  tests: ChosenTest[];
  blindSpots: Warning[];
  /** Why `runAll` is set. */
  everything: string[];
}

/** A changed file belongs to the first of these that knows it. */
const FILE_RULES: readonly FileRule[] = [projectFile, sourceFile, dataFile];

async function effectOf(snapshot: Snapshot, file: FileReading, files: readonly FileReading[]): Promise<Effect> {
  if (file.truncated)
    return giveUp('diff_truncated', file.path, `The diff is truncated in ${file.path} and may lack more files`);
  if (!file.whole && file.symbols.every(({ kind }) => kind === 'comment')) return { inert: true };
  for (const rule of FILE_RULES) {
    const effect = await rule(snapshot, file, files);
    if (effect)
      return (snapshot.graph.file(file.path)?.test ?? testRoleOf(file.path)) ? { ...effect, inert: true } : effect;
  }
  return {};
}

const NOTHING_TO_RUN = new Set(['module', 'interface', 'type', 'namespace', 'field']);

function untestedIn(graph: Graph, files: readonly FileReading[], anyTest: boolean): string[] {
  const nodes = files.flatMap(({ symbols }) =>
    symbols.flatMap(({ kind, node }) => (kind === 'comment' || kind === 'removed' ? [] : (node ?? []))),
  );
  return [...new Set(nodes)].flatMap((node) => {
    const [file, { id, kind, line }] = [graph.fileIndexOf(node), graph.symbol(node)];
    if (NOTHING_TO_RUN.has(kind) || graph.files[file]?.test || caseAt(graph, file, line)) return [];
    return anyTest && testsRunning(graph)([node]).size > 0 ? [] : id;
  });
}

/** The places where test code starts a process or drives a browser. What runs there is hidden from the graph. */
const launchersOf = (graph: Graph): Start[] =>
  [...graph.filesWith(SIGNS)].flatMap(([path, signs]) =>
    signs.flatMap(({ line }) => {
      const vertex = graph.file(path)?.test ? symbolAt(graph, path, line) : undefined;
      return vertex === undefined
        ? []
        : { vertex, line, cost: FAR, fallback: true, launch: true, note: 'starts a program that may run the change' };
    }),
  );

/** Every test file that can run the changed code, under the name that it has after the change. */
export async function selectTests(
  snapshot: Snapshot,
  files: readonly FileReading[],
  sites: readonly Site[],
  refine = (starts: Start[]) => starts,
): Promise<Selection> {
  const { graph } = snapshot;
  const effects = await Promise.all(files.map((file) => effectOf(snapshot, file, files)));
  const everything = effects.flatMap((effect) => effect.everything ?? []);
  const own = startsOf(graph, files, sites);
  const launchers = everything.length === 0 && effects.some(({ inert }) => !inert) ? launchersOf(graph) : [];
  const upstream = upstreamOf(graph, refine([...own, ...effects.flatMap(({ starts }) => starts ?? []), ...launchers]));
  const laterName = new Map(
    files.flatMap(({ oldPath, newPath }) => (oldPath === undefined ? [] : [[oldPath, newPath]])),
  );
  const selected = new Map<string, ChosenTest>();
  const select = (test: ChosenTest) => {
    const path = laterName.has(test.path) ? laterName.get(test.path) : test.path;
    if (path !== undefined && !selected.has(path)) selected.set(path, { ...test, path });
  };
  const selectAnyway = (path: string, reason: string) =>
    select({ path, names: [], reasons: [reason], evidence: 'fallback', distance: FAR });

  for (const { newPath, path, symbols } of files) {
    const unindexed = newPath !== undefined && (newPath !== path || !graph.file(path));
    if (unindexed && testRoleOf(newPath) === 'test' && symbols.some(({ kind }) => kind !== 'comment'))
      select({ path: newPath, names: [], reasons: ['is part of the change'], evidence: 'graph', distance: 0 });
  }
  for (const { chain: _, ...test } of upstream.tests) select(test);
  const anyTest = selected.size > 0;
  const [cause] = everything;
  graph.files.forEach(({ path, test, status }, file) => {
    if (cause !== undefined && isTestFile(graph, file)) selectAnyway(path, cause);
    else if (own.length > 0 && test === 'test' && (status === 'failed' || status === 'too_large')) {
      selectAnyway(path, 'is not parsed, so it may use anything');
    }
  });
  return {
    tests: [...selected.values()],
    runAll: cause !== undefined,
    untested: untestedIn(graph, files, anyTest),
    reached: upstream.reached,
    dependencies: inOrder(effects.flatMap(({ bumps }) => bumps ?? [])),
    unseen: effects.flatMap(({ unseen }) => unseen ?? []),
    blindSpots: effects.flatMap(({ blindSpots }) => blindSpots ?? []),
    everything,
  };
}
