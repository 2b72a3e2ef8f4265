import { isApart } from '../../../languages/file-kinds.ts';
import { conventionsOf, familyOf } from '../../../languages/paths.ts';
import { derived } from '../../../model/derived.ts';
import { folderOf } from '../../../model/folder-of.ts';
import { type Edge, type Graph, type GraphSymbol, MODULE, type NodeId } from '../../../model/graph.ts';
import { at, sure } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { ancestorsOf, descendantsOf, isOpen } from '../../graph/family.ts';
import { filesBelow } from '../../graph/projects.ts';
import { type Add, HOW, type How } from './how.ts';
import { addLoaders } from './loading.ts';
import { fileOf, loadOf, neighboursOf } from './vertices.ts';

const ALL_TESTS = /(?:^|(?:^|\/)(?:tests?|spec)\/)$/;

interface Surroundings {
  folder: string;
  /** The first file that was asked about, which stands for all with these tests. */
  first: number;
  tests: number[];
}

/** The nearest folder above a file that holds tests in its language, and those tests. */
const surroundingsOf = derived((graph: Graph) => {
  const known = new Map<string, Surroundings | undefined>();
  const familyAt = (file: number) => familyOf(graph.files[file]?.language);
  function search(file: number, folder: string): Surroundings | undefined {
    const key = `${familyAt(file)} ${folder}`;
    if (!known.has(key)) {
      const tests = filesBelow(graph, folder).filter(
        (other) => graph.files[other]?.test === 'test' && familyAt(other) === familyAt(file),
      );
      const above = () => (folder === '' || isApart(folder) ? undefined : search(file, folderOf(folder.slice(0, -1))));
      known.set(key, tests.length > 0 ? { folder, first: file, tests } : above());
    }
    return known.get(key);
  }
  return (file: number) => search(file, folderOf(at(graph.files, file).path));
});

export function addNeighbours(graph: Graph, add: Add, file: number): void {
  for (const test of surroundingsOf(graph)(file)?.tests ?? []) add(loadOf(graph, test), HOW.uses);
}

/** Whether a chain of imports leads from some test to a file. */
function isLoadedByTests(graph: Graph, start: number): boolean {
  const files = new Set([start]);
  for (const file of files) {
    if (graph.files[file]?.test === 'test') return true;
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
  const near = isScript || isLoadedByTests(graph, file) ? undefined : surroundingsOf(graph)(file);
  if (!near) return;
  // A sample project among the tests serves some few of them, so what it uses does not count for the whole suite.
  const isSample = graph.files[file]?.test === 'support' && ALL_TESTS.test(near.folder);
  add(neighboursOf(graph, near.first), isSample ? HOW.hooks : how);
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
    else add(loadOf(graph, file), HOW.registered);
  } else if (test !== 'test') {
    const extendsAny = () => isOpen(graph, node) || (makesByName && ancestorsOf(graph, node).length > 0);
    const isPlugIn = kind === 'class' && graph.importersOf(path).length === 0 && extendsAny();
    if (decorated || isPlugIn) addRegistered(graph, add, file);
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
