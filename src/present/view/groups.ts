import { type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import { sure } from '../../model/sure.ts';
import type { ViewNode } from './shapes.ts';

/** Files by the id of the folder or file that stands for them. */
export type Groups = Map<string, string[]>;

export const isFolder = (id: string) => id === '' || id.endsWith('/');
export const isTest = (graph: Graph, path: string) => graph.file(path)?.test !== undefined;

/** The entry of `folder` that holds `path`. */
export const entryOf = (folder: string, path: string) =>
  path.slice(0, path.indexOf('/', folder.length) + 1 || undefined);

/** A folder's entries. One that holds only one other, as in `src/main/java/`, gives way to it. */
export function entriesOf(folder: string, paths: readonly string[]): Groups {
  const entries = [...Map.groupBy(paths, (path) => entryOf(folder, path))];
  return new Map(
    entries.map(([id, members]) => {
      const inner = isFolder(id) ? [...entriesOf(id, members)] : [];
      return inner.length === 1 && inner[0] ? inner[0] : [id, members];
    }),
  );
}

/** Opens folders, those with the most production code first, until there are `enough` groups, and never past `most`. */
export function openFolders(graph: Graph, groups: Groups, enough: number, most: number): Groups {
  const opened = new Map(groups);
  const tried = new Set<string>();
  const weight = (paths: string[]) => paths.reduce((sum, path) => sum + (isTest(graph, path) ? 1e-6 : 1), 0);
  while (opened.size < enough) {
    const closed = [...opened].flatMap(([id, paths]) =>
      isFolder(id) && !tried.has(id) ? { id, paths, weight: weight(paths) } : [],
    );
    const [next] = closed.sort((a, b) => b.weight - a.weight);
    if (!next) break;
    tried.add(next.id);
    const entries = entriesOf(next.id, next.paths);
    if (opened.size - 1 + entries.size > most) continue;
    opened.delete(next.id);
    for (const [id, paths] of entries) opened.set(id, paths);
  }
  return opened;
}

export const groupOfEach = (groups: Groups) =>
  new Map([...groups].flatMap(([id, paths]) => paths.map((path) => [path, id])));

export function groupNode(graph: Graph, id: string, paths: readonly string[]): ViewNode {
  const test = paths.every((path) => isTest(graph, path));
  if (isFolder(id)) return { id, label: id, kind: 'package', size: paths.length, test };
  return { id, label: id, kind: 'file', size: sure(graph.file(id)).lines, test };
}

export function symbolNode(graph: Graph, node: NodeId): ViewNode {
  const { id, path, name, line, endLine } = graph.symbol(node);
  const label = name === MODULE ? `${path.slice(path.lastIndexOf('/') + 1)} (top level)` : name;
  return { id, label, kind: 'symbol', size: endLine - line + 1, test: isTest(graph, path) };
}

const endOf = (id: string, parts: number) =>
  id
    .split('/')
    .slice(-parts - Number(isFolder(id)))
    .join('/');

/** Labels each path by its shortest end that no other path in the view has. One from afar keeps its folder. */
export function withShortLabels(nodes: ViewNode[], isFromAfar: (node: ViewNode) => unknown): ViewNode[] {
  const namesakes = Map.groupBy(nodes, ({ id }) => endOf(id, 1));
  return nodes.map((node) => {
    if (node.kind === 'symbol') return node;
    // `index.ts` and its like say nothing without their folder.
    let parts =
      (isFromAfar(node) && endOf(node.id, 2) !== node.id) || /(^|\/)(__init__|index|mod|tests?)\.\w+$/.test(node.id)
        ? 2
        : 1;
    const others = namesakes.get(endOf(node.id, 1))?.filter((other) => other !== node) ?? [];
    const shared = () => others.some(({ id }) => endOf(id, parts) === endOf(node.id, parts));
    while (endOf(node.id, parts) !== node.id && shared()) parts++;
    return { ...node, label: endOf(node.id, parts) };
  });
}
