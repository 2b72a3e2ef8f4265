import type { Graph } from '../../model/graph.ts';
import { folderOf } from '../../model/folder-of.ts';
import { symbolAt } from '../../search/find-symbol.ts';
import { type Add, How } from './link.ts';
import { loadOf } from './vertices.ts';

/** Positions in `graph.files` of all files below a folder, which ends in `/` or is empty. */
export function filesBelow(graph: Graph, folder: string): number[] {
  const { files } = graph;
  let [low, high] = [0, files.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((files[middle]?.path ?? '') < folder) low = middle + 1;
    else high = middle;
  }
  const found: number[] = [];
  for (; files[low]?.path.startsWith(folder); low += 1) found.push(low);
  return found;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** A runner's configuration names these, so no test imports them. */
const SET_UP_FILE =
  /(?:set-?up|bootstrap|preload|teardown|polyfills?|spec_helper|test_helper)[^/]*\.(?:[cm]?[jt]sx?|rb|php)$/i;
const NEAR_TESTS = /test|spec|jest|mocha/i;
const MANIFESTS = ['package.json', 'Gemfile', 'composer.json'];

function packageOf(graph: Graph, path: string): string {
  let folder = folderOf(path);
  while (folder !== '' && !MANIFESTS.some((name) => graph.file(folder + name))) folder = folderOf(folder.slice(0, -1));
  return folder;
}

/** The test files for which the runner loads this file unasked. */
function scopeOf(graph: Graph, file: number): number[] {
  const { path = '', language } = graph.files[file] ?? {};
  const testsBelow = (folder: string, fits: (path: string) => boolean) =>
    filesBelow(graph, folder).filter((at) => graph.files[at]?.test === 'test' && fits(graph.files[at].path));
  if (/(?:^|\/)conftest\.py$/.test(path)) return testsBelow(folderOf(path), (test) => test.endsWith('.py'));
  if (language === 'go') return testsBelow(folderOf(path), (test) => folderOf(test) === folderOf(path));
  const mock = /(?:^|\/)__mocks__\//.test(path);
  if (graph.files[file]?.test === 'test' || !(mock || (SET_UP_FILE.test(path) && NEAR_TESTS.test(path)))) return [];
  if (!mock && graph.importersOf(path).some(({ importer }) => graph.file(importer)?.test === 'test')) return [];
  const ending = path.slice(path.lastIndexOf('.'));
  return testsBelow(packageOf(graph, path), (test) => (SCRIPT.test(path) ? SCRIPT.test(test) : test.endsWith(ending)));
}

/** Links a top-level set-up function, such as an autouse fixture, to the tests that it runs for. */
export function linkSetUp(graph: Graph, add: Add, file: number): void {
  const scope = scopeOf(graph, file);
  for (const test of scope.length > 0 ? scope : [file]) add(loadOf(graph, test), How.setsUp, 0);
}

/** Links the loading of a file to the loading of all that brings it in. */
export function linkLoad(graph: Graph, add: Add, file: number): void {
  const record = graph.files[file];
  if (!record) return;
  for (const { importer, typeOnly, deferred, line } of graph.importersOf(record.path)) {
    const inside = deferred ? symbolAt(graph, importer, line) : undefined;
    if (inside !== undefined && !typeOnly) add(inside, How.imports, line);
    else add(loadOf(graph, graph.fileIndex(importer)), typeOnly ? How.annotates : How.imports, 0);
  }
  for (const test of scopeOf(graph, file)) add(loadOf(graph, test), How.imports, 0);

  // Python runs a package's __init__.py before any module in it, and Go loads a package as one.
  const folder = folderOf(record.path);
  const isInit = record.path === `${folder}__init__.py`;
  if (!isInit && (record.language !== 'go' || record.test)) return;
  for (const at of filesBelow(graph, folder)) {
    const other = graph.files[at];
    if (other && other.language === record.language && (isInit || folderOf(other.path) === folder)) {
      add(loadOf(graph, at), How.imports, 0);
    }
  }
}
