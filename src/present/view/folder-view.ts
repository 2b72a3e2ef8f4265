import { derived } from '../../model/derived.ts';
import type { Graph } from '../../model/graph.ts';
import { entriesOf, entryOf, groupNode, groupOfEach, openFolders } from './groups.ts';
import { linkTally } from './link-tally.ts';
import { type Filter, type Level, VIEW_RELATIONS, type ViewRelation } from './shapes.ts';

/** A folder with fewer entries than this is shown with its largest subfolders open. */
const FEW_ENTRIES = 8;
const MOST_OPENED = 36;

/** For each file, its uses of other files, counted by `target file * relations + relation`. */
const usesBetweenFiles = derived((graph: Graph) =>
  graph.files.map(({ path }, own) => {
    const counts = new Map<number, number>();
    const count = (file: number, relation: ViewRelation) => {
      const key = file * VIEW_RELATIONS.length + VIEW_RELATIONS.indexOf(relation);
      if (file !== own && file >= 0) counts.set(key, (counts.get(key) ?? 0) + 1);
    };
    for (const record of graph.importsOf(path)) count(graph.fileIndex(record.path), 'imports');
    for (const node of graph.nodesIn(path))
      graph.visitEdgesFrom(node, (to, relation) => count(graph.fileIndexOf(to), relation));
    return counts;
  }),
);

/** The largest folder that holds `path` and not `folder`. */
function branchOf(folder: string, path: string): string {
  let branch = entryOf('', path);
  while (folder.startsWith(branch) && branch !== path) branch = entryOf(branch, path);
  return branch;
}

/** A folder's entries, and the largest folders and files outside it. */
export function folderView(graph: Graph, folder: string, { shows, follows }: Filter): Level {
  const shown = graph.files.filter(shows).map(({ path }) => path);
  const entries = entriesOf(
    folder,
    shown.filter((path) => path.startsWith(folder)),
  );
  const inside = openFolders(graph, entries, FEW_ENTRIES, MOST_OPENED);
  const outside = Map.groupBy(
    shown.filter((path) => !path.startsWith(folder)),
    (path) => branchOf(folder, path),
  );
  const groupOf = groupOfEach(new Map([...inside, ...outside]));
  const groups = graph.files.map(({ path }) => groupOf.get(path));
  const followed = VIEW_RELATIONS.map(follows);

  const tally = linkTally();
  for (const [file, counts] of usesBetweenFiles(graph).entries()) {
    const from = groups[file];
    for (const [key, count] of counts) {
      const to = groups[Math.floor(key / followed.length)];
      if (from && to && followed[key % followed.length] && (inside.has(from) || inside.has(to)))
        tally.add(from, to, count);
    }
  }
  return {
    nodes: [...inside, ...outside].map(([id, paths]) => ({
      ...groupNode(graph, id, paths),
      ...(outside.has(id) && { outside: true }),
    })),
    links: tally.all(),
  };
}
