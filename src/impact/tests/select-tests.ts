import { languageOf, testRoleOf } from '../../languages/paths.ts';
import { isFeature } from '../../languages/scenarios.ts';
import { examplesIn } from '../../languages/signs.ts';
import { SPELLED } from '../../languages/spelled.ts';
import type { Warning } from '../../model/errors.ts';
import type { Graph } from '../../model/graph.ts';
import type { GraphAnswer } from '../../model/impact.ts';
import type { Snapshot } from '../../model/repository.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { inOrder } from '../dependencies/reach-of-packages.ts';
import { projectsOf } from '../graph/projects.ts';
import { dataFile } from './data-files.ts';
import { type Effect, type FileRule, giveUp } from './effect.ts';
import { loadersOf, openEnds } from './open-ends.ts';
import { projectFile } from './project-files.ts';
import { sourceFile } from './source-files.ts';
import { startsOf } from './starts.ts';
import { type ReachingTest, upstreamOf } from './tests-reaching.ts';
import { FAR } from './walk/how.ts';
import { launchesOf } from './walk/launches.ts';
import { verticesAt } from './walk/places.ts';
import type { Start } from './walk/reach.ts';
import { stepTableOf } from './walk/step-table.ts';
import { caseAt, hasExamples, isTestFile, runsExamples } from './walk/test-cases.ts';
import { isTested } from './walk/test-sets.ts';
import { loadOf } from './walk/vertices.ts';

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

function untestedIn(graph: Graph, files: readonly FileReading[]): string[] {
  const nodes = files.flatMap(({ symbols }) =>
    symbols.flatMap(({ kind, node }) => (kind === 'comment' || kind === 'removed' ? [] : (node ?? []))),
  );
  return [...new Set(nodes)].flatMap((node) => {
    const [file, { id, kind, line }] = [graph.fileIndexOf(node), graph.symbol(node)];
    if (NOTHING_TO_RUN.has(kind) || graph.files[file]?.test || caseAt(graph, file, line)) return [];
    return isTested(graph, node) ? [] : id;
  });
}

const LAUNCHES: Record<string, string> = {
  program: 'starts a program',
  browser: 'opens a page',
  built: 'loads built code',
};

/** What a test starts is hidden from the graph, unless it names a source file. */
function launchersOf(graph: Graph, files: readonly FileReading[]): Start[] {
  const changed = files.map(({ path }) => graph.fileIndex(path));
  return launchesOf(graph).unknown.flatMap((place) => {
    const { key = 'program', file, line } = place;
    const isNear = changed.some(projectsOf(graph).meeting(file));
    if (!isNear && key === 'built') return [];
    const note = `${LAUNCHES[key]} that may run the change`;
    // In a separate project all that loads the file counts, which spares a walk through that project's code.
    const vertices = isNear ? verticesAt(graph, place) : [loadOf(graph, file)];
    return vertices.map((vertex) => ({ vertex, line, cost: FAR, fallback: true, launch: true, note }));
  });
}

/** Editing an example changes no code, and is still a change of a test. */
function editsExample(graph: Graph, { path, texts }: FileReading): boolean {
  const [before, after] = [texts?.before ?? '', texts?.after ?? ''].map((text) =>
    examplesIn({ path, text, language: languageOf(path) }).flatMap(({ key, text: example }) =>
      runsExamples(graph, key) ? example : [],
    ),
  );
  return !!after?.some((example) => !before?.includes(example));
}

/** The test files that the walk cannot start from: new ones, and those whose examples change. */
function changedTests(graph: Graph, files: readonly FileReading[]): string[] {
  return files.flatMap((file) => {
    const { newPath, path, symbols } = file;
    if (newPath === undefined)
      return !file.texts && hasExamples(graph, graph.fileIndex(path)) && file.whole ? path : [];
    const isNew = (newPath !== path || !graph.file(path)) && symbols.some(({ kind }) => kind !== 'comment');
    return (isNew && (testRoleOf(newPath) === 'test' || isFeature(newPath))) || editsExample(graph, file)
      ? newPath
      : [];
  });
}

/** Every test file that can run the changed code, under the name that it has after the change. */
export async function selectTests(
  snapshot: Snapshot,
  files: readonly FileReading[],
  sites: readonly Site[],
  refine = (starts: Start[]) => starts,
): Promise<Selection> {
  const { graph } = snapshot;
  // It brings back the small tables that an earlier process has left.
  stepTableOf(graph);
  const effects = await Promise.all(files.map((file) => effectOf(snapshot, file, files)));
  const everything = effects.flatMap((effect) => effect.everything ?? []);
  const own = startsOf(graph, files, sites);
  const launchers = everything.length === 0 && effects.some(({ inert }) => !inert) ? launchersOf(graph, files) : [];
  const starts = refine([...own, ...effects.flatMap((effect) => effect.starts ?? []), ...launchers]);
  const added = new Set(
    files.flatMap(({ symbols }) => symbols.flatMap(({ kind, node }) => (kind === 'added' ? (node ?? []) : []))),
  );
  const open = openEnds(graph, starts, added);
  let upstream = upstreamOf(graph, [...starts, ...(open.starts ?? [])]);
  // With starts that `refine` took away, the tests come from elsewhere.
  if (upstream.tests.length === 0 && starts.length >= own.length) {
    upstream = {
      ...upstream,
      tests: upstreamOf(
        graph,
        loadersOf(
          graph,
          files.filter((_, place) => !effects[place]?.inert),
        ),
      ).tests,
    };
  }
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

  for (const path of changedTests(graph, files)) {
    selected.set(path, { path, names: [], reasons: ['is part of the change'], evidence: 'graph', distance: 0 });
  }
  for (const { chain: _, ...test } of upstream.tests) select(test);
  const [cause] = everything;
  graph.files.forEach(({ path, test, status }, file) => {
    if (cause !== undefined && isTestFile(graph, file)) selectAnyway(path, cause);
    else if (
      own.length > 0 &&
      test === 'test' &&
      (status === 'failed' || status === 'too_large') &&
      !graph.topicOf(SPELLED, path)
    ) {
      selectAnyway(path, 'could not be read, so it may use anything');
    }
  });
  return {
    tests: [...selected.values()],
    runAll: cause !== undefined,
    untested: untestedIn(graph, files),
    reached: upstream.reached,
    dependencies: inOrder(effects.flatMap(({ bumps }) => bumps ?? [])),
    unseen: [...effects, open].flatMap(({ unseen }) => unseen ?? []),
    blindSpots: effects.flatMap(({ blindSpots }) => blindSpots ?? []),
    everything,
  };
}
