import { isApart } from '../../../languages/file-kinds.ts';
import { familyOf } from '../../../languages/paths.ts';
import { derived } from '../../../model/derived.ts';
import { folderOf } from '../../../model/folder-of.ts';
import type { Graph } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { filesBelow, packageOf } from '../../graph/projects.ts';
import { type Add, HOW, type How } from './how.ts';
import { isTestFile } from './test-cases.ts';
import { neighboursOf } from './vertices.ts';

/** `folder`: the nearest folder with tests. `project`: the nearest one from the file's manifest up. */
export type Radius = 'folder' | 'project';

interface Surroundings {
  folder: string;
  tests: number[];
  vertex: number;
}

const ALL_TESTS = /(?:^|(?:^|\/)(?:tests?|spec)\/)$/;

const known = derived((_: Graph) => ({
  byFolder: new Map<string, Surroundings | undefined>(),
  byVertex: new Map<number, number[]>(),
}));

/** A new vertex that stands for these test files. */
export function vertexOfTests(graph: Graph, tests: number[]): number {
  const { byVertex } = known(graph);
  const vertex = neighboursOf(graph, byVertex.size);
  byVertex.set(vertex, tests);
  return vertex;
}

/**
 * The tests around a path, in its family of languages if it is source. Examples and scripts have only their own. The path
 * need not be in the index.
 */
export function surroundingsOf(
  graph: Graph,
  file: { path: string; language?: string },
  radius: Radius,
): Surroundings | undefined {
  const { byFolder } = known(graph);
  const family = familyOf(file.language);
  const fits = (other: number) => {
    const { language } = at(graph.files, other);
    return isTestFile(graph, other) && (!family || !language || familyOf(language) === family);
  };
  const least = radius === 'project' ? packageOf(graph, file).length : Infinity;
  for (let folder = folderOf(file.path); ; folder = folderOf(folder.slice(0, -1))) {
    const isLast = folder === '' || isApart(folder);
    if (folder.length > least && !isLast) continue;
    const key = `${family} ${folder}`;
    if (!byFolder.has(key)) {
      const tests = filesBelow(graph, folder).filter(fits);
      byFolder.set(key, tests.length > 0 ? { folder, tests, vertex: vertexOfTests(graph, tests) } : undefined);
    }
    if (byFolder.get(key) || isLast) return byFolder.get(key);
  }
}

/** The tests that a vertex of neighbours stands for. */
export const testsAround = (graph: Graph, vertex: number): readonly number[] => known(graph).byVertex.get(vertex) ?? [];

/** To all the tests around a file. */
export function addNeighbours(graph: Graph, add: Add, file: number, how: How, radius: Radius = 'folder'): void {
  const record = at(graph.files, file);
  const near = surroundingsOf(graph, record, radius);
  if (!near) return;
  // A sample project among the tests serves some few of them, so what it uses does not count for the whole suite.
  const isSample = record.test === 'support' && ALL_TESTS.test(surroundingsOf(graph, record, 'folder')?.folder ?? '');
  add(near.vertex, isSample ? HOW.hooks : how);
}
