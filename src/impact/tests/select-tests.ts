import { isProse, isShowcase } from '../../languages/file-kinds.ts';
import { testRoleOf } from '../../languages/paths.ts';
import { SIGNS } from '../../languages/signs.ts';
import type { Warning } from '../../model/errors.ts';
import type { Graph } from '../../model/graph.ts';
import type { GraphAnswer, SelectedTest } from '../../model/impact.ts';
import type { Snapshot } from '../../model/repository.ts';
import { symbolAt } from '../../search/find-symbol.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { startsOf } from './starts.ts';
import { upstreamOf } from './tests-reaching.ts';
import { FAR } from './walk/how.ts';
import type { Start } from './walk/reach.ts';
import { caseAt, isTestFile } from './walk/test-cases.ts';
import { testsRunning } from './walk/test-sets.ts';
import { widen } from './widen.ts';

export interface Selection extends Pick<GraphAnswer, 'tests' | 'runAll' | 'untested' | 'reached'> {
  blindSpots: Warning[];
  /** Why `runAll` is set. */
  everything: string[];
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
      return vertex === undefined ? [] : { vertex, line, cost: FAR, note: 'starts a program that may run the change' };
    }),
  );

/** Every test file that can run the changed code, under the name that it has after the change. */
export async function selectTests(
  snapshot: Snapshot,
  files: readonly FileReading[],
  sites: readonly Site[],
): Promise<Selection> {
  const { graph } = snapshot;
  const { starts, everything, blindSpots } = await widen(snapshot, files);
  const own = startsOf(graph, files, sites);
  const isProduct = ({ path, symbols }: FileReading) =>
    !(graph.file(path)?.test ?? testRoleOf(path)) &&
    !isProse(path) &&
    !isShowcase(path) &&
    symbols.some(({ kind }) => kind !== 'comment');
  const launchers = everything.length === 0 && files.some(isProduct) ? launchersOf(graph) : [];
  const upstream = upstreamOf(graph, [...own, ...starts, ...launchers]);
  const laterName = new Map(
    files.flatMap(({ oldPath, newPath }) => (oldPath === undefined ? [] : [[oldPath, newPath]])),
  );
  const selected = new Map<string, SelectedTest>();
  const select = (indexed: string, reason: string, names: string[] = []) => {
    const path = laterName.has(indexed) ? laterName.get(indexed) : indexed;
    if (path !== undefined && !selected.has(path)) selected.set(path, { path, names, reasons: [reason] });
  };

  for (const { newPath, path, symbols } of files) {
    const unindexed = newPath !== undefined && (newPath !== path || !graph.file(path));
    if (unindexed && testRoleOf(newPath) === 'test' && symbols.some(({ kind }) => kind !== 'comment'))
      select(newPath, 'is part of the change');
  }
  for (const { path, names, reasons } of upstream.tests) select(path, reasons.join(), names);
  const anyTest = selected.size > 0;
  const [cause] = everything;
  graph.files.forEach(({ path, test, status }, file) => {
    if (cause !== undefined && isTestFile(graph, file)) select(path, cause);
    else if (own.length > 0 && test === 'test' && (status === 'failed' || status === 'too_large')) {
      select(path, 'is not parsed, so it may use anything');
    }
  });
  return {
    tests: [...selected.values()],
    runAll: cause !== undefined,
    untested: untestedIn(graph, files, anyTest),
    reached: upstream.reached,
    blindSpots,
    everything,
  };
}
