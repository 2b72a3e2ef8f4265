// The lack of an edge is no evidence. Where the walk reaches no test, these say what must run all the same.
import { isTemplate, isToolSetting, standsApart } from '../../languages/file-kinds.ts';
import { type Graph, type NodeId } from '../../model/graph.ts';
import type { Unseen } from '../../model/impact.ts';
import { at } from '../../model/sure.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { isUsed } from '../graph/unresolved.ts';
import { type Effect, giveUp } from './effect.ts';
import { labelOf } from './explain.ts';
import { FAR, HOW } from './walk/how.ts';
import { surroundingsOf } from './walk/neighbours.ts';
import { reachOf, type Start } from './walk/reach.ts';
import { readersOf } from './walk/readers.ts';
import { stepsOf } from './walk/step-table.ts';
import { isTestFile } from './walk/test-cases.ts';
import { isTested } from './walk/test-sets.ts';
import { fileOf, holdingOf, loadOf, nodeOf, silentTests } from './walk/vertices.ts';

type Located = { path: string; language?: string };

const precaution = (vertex: number, note: string): Start => ({ vertex, cost: FAR, fallback: true, note });

/** The loading of every test in a file's project. */
export const projectTests = (graph: Graph, file: Located, note: string): Start[] =>
  (surroundingsOf(graph, file, 'project')?.tests ?? []).map((test) => precaution(loadOf(graph, test), note));

/** The effect of a file that cannot be followed at all. */
export function projectWide(graph: Graph, file: Located, code: string, cause: string): Effect {
  const starts = projectTests(graph, file, `is in the project of ${file.path}`);
  const all = giveUp(code, file.path, cause);
  if (starts.length === graph.files.filter((_, test) => isTestFile(graph, test)).length) return all;
  return {
    starts,
    unseen: all.unseen,
    blindSpots: [{ code, message: `${cause}, so every test of its project is selected.` }],
  };
}

/** Something unseen may call a public symbol that has no caller, and may load any file. */
export function isOpenEnd(graph: Graph, vertex: number): boolean {
  const [file, node] = [fileOf(graph, vertex), nodeOf(graph, vertex)];
  if (file === undefined) return false;
  const { path, test } = at(graph.files, file);
  if (test || standsApart(path) || isToolSetting(path)) return false;
  if (node === undefined) return graph.importersOf(path).length === 0;
  const { exported, decorated, kind } = graph.symbol(node);
  return kind !== 'module' && (exported || !!decorated) && !isUsed(graph, node);
}

/** The nearest of these that has tests: holding an object of its class, loading its file, its project. */
function around(graph: Graph, vertex: number, file: number, note: string): { starts: Start[]; which: string } {
  const node = nodeOf(graph, vertex);
  const owner = node === undefined ? undefined : hierarchyOf(graph).ownerOf(node);
  if (owner !== undefined && isTested(graph, holdingOf(graph, owner))) {
    return {
      starts: [precaution(holdingOf(graph, owner), note)],
      which: `the tests that use ${graph.symbol(owner).name}`,
    };
  }
  const { path } = at(graph.files, file);
  if (isTested(graph, loadOf(graph, file)))
    return { starts: [precaution(loadOf(graph, file), note)], which: `the tests that load ${path}` };
  return { starts: projectTests(graph, at(graph.files, file), note), which: 'all tests of its project' };
}

const isScriptOfPage = (graph: Graph, path: string) =>
  readersOf(graph, path).some(({ by, file }) => by === 'name' && isTemplate(at(graph.files, file).path));

/** The tested users of a symbol, where no test passes the argument or makes the object with which they would run it. */
const usersInVain = (graph: Graph, node: NodeId): Start[] =>
  stepsOf(graph)(node)
    .filter(
      ({ to, how, gate }) =>
        how === HOW.uses && gate !== undefined && gate !== silentTests(graph) && isTested(graph, to),
    )
    .map(({ to }) => precaution(to, `may run ${graph.symbol(node).name} for other arguments or objects`));

const NEVER_RUN = new Set(['interface', 'type']);

/**
 * The precautions for the changed symbols that no test is seen to reach. There is none where that is proved: every way up
 * ends in private code that nothing uses, or in an example or a script. `added` symbols have no callers to miss.
 */
export function openEnds(
  graph: Graph,
  starts: readonly Start[],
  added: ReadonlySet<NodeId>,
): Pick<Effect, 'starts' | 'unseen'> {
  const lonely = starts.filter(({ vertex, cost, note }) => {
    if (cost || note || vertex >= graph.nodeCount || added.has(vertex) || NEVER_RUN.has(graph.kindOf(vertex)))
      return false;
    if (standsApart(graph.symbol(vertex).path)) return false;
    const uses = graph.kindOf(vertex) === 'variable' ? graph.edgesTo(vertex) : [];
    const isAlias = uses.length > 0 && uses.every(({ relation }) => relation === 'annotates');
    return !isAlias && !isTested(graph, vertex);
  });
  if (lonely.length === 0) return {};
  const near = new Map(lonely.map((start) => [start, usersInVain(graph, start.vertex)]));
  const found = [...near.values()].flat();
  const unseen = new Map<number, Unseen>();
  const seen = new Set<string>();
  for (const { vertex, start } of reachOf(
    graph,
    lonely.filter((start) => near.get(start)?.length === 0),
  ).ways) {
    const [file, node] = [fileOf(graph, vertex), nodeOf(graph, vertex)];
    if (file === undefined || !isOpenEnd(graph, vertex)) continue;
    const { path, name, id } = graph.symbol(start.vertex);
    const key = `${start.vertex} ${file} ${node !== undefined && hierarchyOf(graph).ownerOf(node)}`;
    if (seen.size === seen.add(key).size) continue;
    const { starts: some, which } = around(graph, vertex, file, `may run ${labelOf(id)} in a way that is not seen`);
    for (const one of some) found.push(one);
    // A page runs its scripts, so nothing about them is unknown but which tests open it.
    if (node === undefined && isScriptOfPage(graph, at(graph.files, file).path)) continue;
    const end =
      node === undefined
        ? `load ${at(graph.files, file).path}`
        : `call ${node === start.vertex ? 'it' : `${graph.symbol(node).name}, which uses it`}`;
    const why = `No test is seen to reach ${labelOf(id)}, and no code to ${end}. So ${which} are selected.`;
    if (some.length > 0 && !unseen.has(start.vertex)) unseen.set(start.vertex, { path, symbol: name, why });
  }
  return { starts: found, unseen: [...unseen.values()] };
}

/** For a change that selects nothing: even code that never runs must still load or compile. */
export const loadersOf = (graph: Graph, files: readonly { path: string }[]): Start[] =>
  files.flatMap(({ path }) =>
    graph.file(path)?.language ? precaution(loadOf(graph, graph.fileIndex(path)), 'must still load') : [],
  );
