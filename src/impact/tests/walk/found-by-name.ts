import { conventionsOf } from '../../../languages/paths.ts';
import { folderOf } from '../../../model/folder-of.ts';
import { type Edge, type Graph, type GraphSymbol, MODULE, type NodeId } from '../../../model/graph.ts';
import { at, sure } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { ancestorsOf, descendantsOf, isOpen } from '../../graph/family.ts';
import { type Add, HOW, type How } from './how.ts';
import { addLoaders } from './loading.ts';
import { addNeighbours } from './neighbours.ts';
import { holdsLine, signsIn, verticesAt } from './places.ts';
import { readersOf } from './readers.ts';
import { fileOf, loadOf } from './vertices.ts';
import { isGlue } from './wiring.ts';

/** Whether a chain of imports leads from some test to a file. */
function isLoadedByTests(graph: Graph, start: number): boolean {
  const files = new Set([start]);
  for (const file of files) {
    if (graph.files[file]?.test === 'test' || isGlue(graph, file)) return true;
    addLoaders(graph, (vertex, how) => how === HOW.imports && files.add(sure(fileOf(graph, vertex))), file);
  }
  return false;
}

/**
 * Leads from what a framework finds by its decorator or name to the loading of its file. If no test imports that file, as
 * with a table of routes or a scanned controller, the framework loads it, and may do so for any test nearby.
 */
export function addRegistered(graph: Graph, add: Add, file: number, how: How = HOW.discovered): void {
  add(loadOf(graph, file), HOW.registered);
  const record = at(graph.files, file);
  const [{ packageFile }, folder] = [conventionsOf(record), folderOf(record.path)];
  const isScript = packageFile && ![folder, folderOf(folder.slice(0, -1))].some((one) => graph.file(one + packageFile));
  if (!isScript && !isLoadedByTests(graph, file)) addNeighbours(graph, add, file, how);
}

const usesAnyOf = (graph: Graph, path: string, file: number) =>
  graph.nodesIn(path).some((node) => graph.edgesFrom(node).some(({ to }) => graph.fileIndexOf(to) === file));

/** From a top-level symbol that nothing uses, if a framework may find it: a route, a setting or a plug-in. */
export function addUnused(graph: Graph, add: Add, symbol: GraphSymbol, held: boolean): void {
  const { node, kind, path, decorated } = symbol;
  const file = graph.fileIndexOf(node);
  const { test } = at(graph.files, file);
  const { plainObjects, namesInStrings, makesByName } = conventionsOf(at(graph.files, file));
  for (const { importer, names, reExport, typeOnly } of plainObjects ? graph.importersOf(path) : []) {
    // `import * as tags` in a file that names none of them is there for `tags[name]`.
    if (names.length > 0 || reExport || typeOnly || !symbol.exported || usesAnyOf(graph, importer, file)) continue;
    add(loadOf(graph, graph.fileIndex(importer)), HOW.registered);
  }
  if (kind === 'variable') {
    // A script's `result = run()` is no reason to think that tests load it, as a table of functions is.
    if (namesInStrings) addRegistered(graph, add, file, held ? HOW.discovered : HOW.hooks);
    else add(loadOf(graph, file), HOW.loads);
  } else if (test !== 'test') {
    const extendsAny = () => isOpen(graph, node) || (makesByName && ancestorsOf(graph, node).length > 0);
    const isPlugIn = kind === 'class' && graph.importersOf(path).length === 0 && extendsAny();
    if (decorated || isPlugIn || isGlue(graph, file)) addRegistered(graph, add, file);
    else if (test && !isLoadedByTests(graph, file)) addRegistered(graph, add, file, HOW.hooks);
  }
}

/**
 * Whether production code loads a class, and yet neither makes it nor offers it to others. Then it is made by its
 * name, as from a setting or in generated code.
 */
export function isMadeByName(graph: Graph, type: NodeId): boolean {
  const makes = ({ from, relation }: Edge) =>
    ['constructs', 'references'].includes(relation) && !graph.files[graph.fileIndexOf(from)]?.test;
  const { id, path, kind } = graph.symbol(type);
  const { makesByName, packageFile } = conventionsOf(at(graph.files, graph.fileIndexOf(type)));
  if (kind !== 'class' || !makesByName) return false;
  const importers = graph.importersOf(path).filter(({ importer }) => !graph.file(importer)?.test);
  const offered = importers.some(
    ({ names, importer }) =>
      names.some(({ to }) => to === id) || (names.length === 0 && importer === `${folderOf(importer)}${packageFile}`),
  );
  return (
    importers.length > 0 &&
    !offered &&
    ![type, ...descendantsOf(graph, type)].some((one) => graph.edgesTo(one).some(makes))
  );
}

/** From what a module offers, to the code that gets hold of the whole module: as a value, by its name, or by a glob. */
export function addModuleHolders(graph: Graph, add: Add, { path, decorated }: GraphSymbol, used: boolean): void {
  const module = graph.node(symbolId(path, MODULE));
  const holders = (module === undefined ? [] : graph.edgesTo(module)).flatMap(({ from, relation, line }) => {
    const file = graph.fileIndexOf(from);
    // A module's name in a string is as often a logger's. Only a lookup makes all of it reachable.
    const counts = !used || decorated || signsIn(graph, file, 'lookup').some((sign) => holdsLine(sign, line));
    return relation === 'references' && counts ? { file, line } : [];
  });
  const readers = readersOf(graph, path).filter(({ file, isPattern }) => isPattern || !graph.files[file]?.test);
  const lookups = used
    ? []
    : signsIn(graph, graph.fileIndex(path), 'lookup').filter(({ symbol, key }) => symbol !== MODULE && key !== 'self');
  for (const place of [...holders, ...readers, ...lookups]) {
    for (const vertex of verticesAt(graph, place)) add(vertex, HOW.named, place.line);
  }
}

/** A module's fallback runs for the names that the module lacks, which lazy packages hide from the graph. */
export function addFallback(graph: Graph, add: Add, path: string): void {
  add(loadOf(graph, graph.fileIndex(path)), HOW.hooks);
  const module = graph.node(symbolId(path, MODULE));
  for (const { importer, names } of graph.importersOf(path)) {
    if (names.some(({ to }) => to === undefined)) add(loadOf(graph, graph.fileIndex(importer)), HOW.guessed);
    for (const { from, line, owner } of graph.unresolvedIn(importer))
      if (owner === module) add(from, HOW.guessed, line);
  }
}
