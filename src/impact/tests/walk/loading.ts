import { conventionsOf, familyOf } from '../../../languages/paths.ts';
import { folderOf } from '../../../model/folder-of.ts';
import { type Graph, MODULE } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { symbolAt } from '../../../search/find-symbol.ts';
import { filesBelow, packageOf } from '../../graph/projects.ts';
import { type Add, HOW } from './how.ts';
import { launchesOf } from './launches.ts';
import { holdsLine, signsIn, verticesAt } from './places.ts';
import { likelyReadersOf } from './readers.ts';
import { loadOf } from './vertices.ts';

/** The files for which the language or the runner loads this one unasked. */
function audienceOf(graph: Graph, file: number): number[] {
  const record = at(graph.files, file);
  const { path, test, language } = record;
  const { within, onlyTests, unlessImported } = conventionsOf(record).audienceOf?.(path, test) ?? {};
  if (!within) return [];
  if (unlessImported && graph.importersOf(path).some(({ importer }) => graph.file(importer)?.test === 'test'))
    return [];
  const folder = within === 'project' ? packageOf(graph, record) : folderOf(path);
  return filesBelow(graph, folder).filter((index) => {
    const other = at(graph.files, index);
    if (familyOf(other.language) !== familyOf(language) || (onlyTests && other.test !== 'test')) return false;
    return within !== 'folder' || folderOf(other.path) === folder;
  });
}

/** From the loading of a file to all that brings it in. */
export function addLoaders(graph: Graph, add: Add, file: number): void {
  for (const { importer, typeOnly, deferred, line } of graph.importersOf(at(graph.files, file).path)) {
    const inside = deferred ? symbolAt(graph, importer, line) : undefined;
    if (isInProgram(graph, graph.fileIndex(importer), line)) addProgram(graph, add, graph.fileIndex(importer));
    else if (inside !== undefined && !typeOnly) add(inside, HOW.imports, line);
    else add(loadOf(graph, graph.fileIndex(importer)), typeOnly ? HOW.annotates : HOW.imports);
  }
  for (const other of audienceOf(graph, file)) add(loadOf(graph, other), HOW.imports);
}

/** From a file to the places that start it as a program, or hold its path. Tells whether there are any. */
export function addStarters(graph: Graph, add: Add, file: number): boolean {
  const { language } = at(graph.files, file);
  const places = [...likelyReadersOf(graph, file), ...(launchesOf(graph).byProgram.get(file) ?? [])];
  for (const place of places) {
    for (const vertex of verticesAt(graph, place)) add(vertex, language ? HOW.started : HOW.handsOn, place.line);
  }
  return places.length > 0;
}

/** Whether a line runs only when its file is the program. A test file may well be run that way. */
export const isInProgram = (graph: Graph, file: number, line: number): boolean =>
  graph.files[file]?.test !== 'test' && signsIn(graph, file, 'program').some((sign) => holdsLine(sign, line));

/** From such a line to the places that may start the file, by its path or by the name of its module. */
export function addProgram(graph: Graph, add: Add, file: number): void {
  addStarters(graph, add, file);
  const module = graph.node(symbolId(at(graph.files, file).path, MODULE));
  for (const { from, relation, line } of module === undefined ? [] : graph.edgesTo(module))
    if (relation === 'references' && graph.files[graph.fileIndexOf(from)]?.test) add(from, HOW.started, line);
}
