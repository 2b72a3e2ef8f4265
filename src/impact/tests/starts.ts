import { isProse } from '../../languages/file-kinds.ts';
import { conventionsOf, languageOf } from '../../languages/paths.ts';
import { type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import { bindingsOf } from '../../model/outline.ts';
import { lastWord, splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { symbolAt } from '../../search/find-symbol.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading, SymbolEdit } from '../change/reading.ts';
import { ancestorsOf, holderOf, memberOf } from '../graph/family.ts';
import { unresolvedFor } from '../graph/unresolved.ts';
import { labelOf } from './explain.ts';
import { startAt, withMembers } from './tests-reaching.ts';
import { HOW } from './walk/how.ts';
import { holdsLine, signsIn } from './walk/places.ts';
import type { Start } from './walk/reach.ts';
import { routesAt, routesServedBy } from './walk/routes.ts';
import { loadOf, ownTestsOf } from './walk/vertices.ts';
import { isHook } from './walk/wiring.ts';

const ONE_STEP = HOW.uses.cost;

/** The indexed lines at which the change adds or takes away. */
function changedLines({ comparison }: FileReading): number[] {
  const kept = [...(comparison?.kept ?? [])];
  return kept.flatMap((at, line) =>
    at === -1 || (line > 0 && kept[line - 1] !== -1 && kept[line - 1] !== at - 1) ? line + 1 : [],
  );
}

/** A test file, and not the others that load it. */
const fileAlone = (graph: Graph, { path }: FileReading, note?: string): Start => ({
  vertex: ownTestsOf(graph, graph.fileIndex(path)),
  cost: ONE_STEP,
  note,
});

/** For a symbol that the index does not have, the indexed code whose behaviour its coming or going changes. */
function standIns(graph: Graph, file: FileReading, edit: SymbolEdit): Start[] {
  const symbol = edit.after ?? edit.before;
  const word = lastWord(edit.name);
  const holder = holderOf(graph, file, edit.name);
  const note = `${edit.kind === 'added' ? 'gains' : 'loses'} ${edit.name}`;
  // The product can use what test code defines only for those who load that.
  const index = graph.fileIndex(file.path);
  const isAside = (user: NodeId) => graph.files[index]?.test && !graph.files[graph.fileIndexOf(user)]?.test;
  const loose = unresolvedFor(graph, file.path, word).map(({ from, line }): Start =>
    isAside(from)
      ? { vertex: holder ?? loadOf(graph, index), cost: HOW.guessed.cost, note }
      : { vertex: from, line, cost: HOW.guessed.cost, note: `may use ${edit.name}` },
  );
  const unasked = symbol && (symbol.implicit || symbol.setup || symbol.decorated);
  if (holder === undefined) {
    const module = graph.node(symbolId(file.path, MODULE));
    if (edit.name.includes('.') || module === undefined) return loose;
    if (unasked || (symbol?.kind === 'variable' && graph.file(file.path)?.test === 'test'))
      return [...loose, { vertex: module, cost: ONE_STEP, note }];
    return graph.file(file.path)?.test === 'test' ? [...loose, fileAlone(graph, file, note)] : loose;
  }
  const ancestors = ancestorsOf(graph, holder);
  const inherited = ancestors.flatMap((type) => memberOf(graph, type, word) ?? []);
  const losesInterface = conventionsOf(graph.file(file.path)).unnamedInterfaces === 'resolved' && edit.kind !== 'added';
  const shapesType =
    losesInterface ||
    unasked ||
    isHook(graph, holder, { kind: symbol?.kind ?? 'field', name: edit.name }) ||
    symbol?.kind === 'field' ||
    symbol?.kind === 'constructor' ||
    graph.file(file.path)?.test;
  const vertices = [...inherited, ...(shapesType ? [holder] : [])];
  return [
    ...loose,
    ...vertices.map((vertex) => ({
      vertex,
      cost: ONE_STEP,
      note: vertex === holder ? note : `${edit.name} overrides`,
    })),
  ];
}

/** Where only imports change: the code that uses the names now bound differently. Nothing if that cannot be told. */
function rebound(graph: Graph, { path, comparison }: FileReading): Start[] | undefined {
  if (!comparison) return undefined;
  const [before, after] = [bindingsOf(comparison.before), bindingsOf(comparison.after)];
  const come = [...after].flatMap(([key, binding]) => (before.has(key) ? [] : binding));
  const gone = [...before].flatMap(([key, binding]) => (after.has(key) ? [] : binding));
  const locals = new Set([...come, ...gone].map(({ local }) => local));
  if (locals.has('') || locals.has('*')) return undefined;
  const used = new Set(comparison.after.uses.map(({ name }) => name));
  // A name that nothing here uses is imported for others, or for what importing it does.
  if (come.some(({ local }) => !used.has(local))) return undefined;
  const lineInIndex = new Map<number, number>();
  comparison.kept.forEach((at, line) => lineInIndex.set(comparison.indexed === 'before' ? at + 1 : line + 1, line + 1));
  return comparison.after.uses.flatMap((use) => {
    const line = !use.member && locals.has(use.name) ? lineInIndex.get(use.line) : undefined;
    const vertex = line === undefined ? undefined : symbolAt(graph, path, line);
    return vertex === undefined ? [] : { vertex, line, cost: ONE_STEP, note: `uses ${use.name}, whose import changed` };
  });
}

/** How a symbol is registered counts when the application starts, for every test that starts it. */
function registration(graph: Graph, file: FileReading, { kind, name, node, before, after }: SymbolEdit): Start[] {
  const index = graph.fileIndex(file.path);
  if (index < 0 || kind === 'comment' || kind === 'unknown' || name === MODULE) return [];
  const owner = holderOf(graph, file, name);
  const isOffered =
    owner !== undefined && signsIn(graph, index, 'offer').some(({ symbol }) => symbol === graph.symbol(owner).name);
  const own = node === undefined ? undefined : graph.symbol(node);
  const lines = own ? changedLines(file).filter((line) => holdsLine(own, line)) : [];
  const isDecorated = !!(own?.decorated ?? before?.decorated ?? after?.decorated);
  const counts =
    kind === 'body'
      ? isDecorated && lines.some((line) => line === own?.line || routesAt(graph, index, line).length > 0)
      : isOffered || (isDecorated && (node === undefined || routesServedBy(graph, node).length > 0));
  const note = `registers ${name}`;
  return counts && !graph.files[index]?.test
    ? [{ vertex: owner ?? loadOf(graph, index), cost: HOW.registered.cost, note }]
    : [];
}

function startsIn(graph: Graph, file: FileReading): Start[] {
  // A file that is not source has its own rule, unless one of its keys is asked about.
  if (!languageOf(file.path) && file.symbols.every(({ name }) => name === MODULE)) return [];
  const inTests = graph.file(file.path)?.test === 'test';
  const starts = file.symbols.flatMap((edit): Start[] => {
    const { kind, name, node } = edit;
    if (kind === 'comment') return [];
    if (node === undefined) return name === MODULE ? [] : standIns(graph, file, edit);
    const users = name === MODULE && file.onlyImports ? rebound(graph, file) : undefined;
    if (users) return inTests ? [fileAlone(graph, file), ...users] : users;
    if (name === MODULE && inTests)
      return [startAt(graph, node), ...changedLines(file).map((line) => ({ vertex: node, line }))];
    const comesOrGoes = name !== MODULE && (kind === 'added' || kind === 'removed' || kind === 'renamed');
    return [startAt(graph, node), ...(comesOrGoes ? standIns(graph, file, edit) : [])];
  });
  const named = file.symbols.flatMap(({ kind, node }) => (kind === 'unknown' && node !== undefined ? node : []));
  const members = file.whole || named.length === 0 ? [] : withMembers(graph, named).map((node) => startAt(graph, node));
  const rest = file.whole
    ? graph.nodesIn(file.path).map((vertex) => ({ vertex, cost: ONE_STEP, note: 'is in a changed file' }))
    : [];
  return [...starts, ...members, ...rest, ...file.symbols.flatMap((edit) => registration(graph, file, edit))];
}

/** Where the walk to the tests begins: the changed symbols, and the uses that the change leaves broken. */
export function startsOf(graph: Graph, files: readonly FileReading[], sites: readonly Site[]): Start[] {
  const broken = sites.flatMap(({ from, file, line, uses, misfit, textual }) =>
    (misfit || textual) && from !== undefined && (languageOf(file) || !isProse(splitSymbolId(uses).path || uses))
      ? { vertex: from, line, cost: 1, note: `has a broken use of ${labelOf(uses)}` }
      : [],
  );
  return [...files.flatMap((file) => startsIn(graph, file)), ...broken];
}
