import { isApart } from '../../../languages/file-kinds.ts';
import { familyOf } from '../../../languages/paths.ts';
import { remembered } from '../../../model/derive/tables.ts';
import { folderOf } from '../../../model/folder-of.ts';
import type { Graph } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { filesBelow, packageOf } from '../../graph/projects.ts';
import { groupAt, numberOfGroup } from './groups.ts';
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

export const testsOfGroup = remembered((graph, group: number): number[] => {
  const { folder, family } = groupAt(graph, group);
  return filesBelow(graph, folder).filter((file) => {
    const { language } = at(graph.files, file);
    return isTestFile(graph, file) && (!family || !language || familyOf(language) === family);
  });
});

/**
 * The tests around a path, in its family of languages if it is source. Examples and scripts have only their own. The path
 * need not be in the index.
 */
export function surroundingsOf(
  graph: Graph,
  file: { path: string; language?: string },
  radius: Radius,
): Surroundings | undefined {
  const family = familyOf(file.language);
  const least = radius === 'project' ? packageOf(graph, file).length : Infinity;
  for (let folder = folderOf(file.path); ; folder = folderOf(folder.slice(0, -1))) {
    const isLast = folder === '' || isApart(folder);
    if (folder.length > least && !isLast) continue;
    const group = numberOfGroup(graph, { folder, family });
    const tests = group === undefined ? [] : testsOfGroup(graph, group);
    if (group !== undefined && tests.length > 0) return { folder, tests, vertex: neighboursOf(graph, group) };
    if (isLast) return undefined;
  }
}

/** To all the tests around a file. */
export function addNeighbours(graph: Graph, add: Add, file: number, how: How, radius: Radius = 'folder'): void {
  const record = at(graph.files, file);
  const near = surroundingsOf(graph, record, radius);
  if (!near) return;
  // A sample project among the tests serves some few of them, so what it uses does not count for the whole suite.
  const isSample = record.test === 'support' && ALL_TESTS.test(surroundingsOf(graph, record, 'folder')?.folder ?? '');
  add(near.vertex, isSample ? HOW.hooks : how);
}
