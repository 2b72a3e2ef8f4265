import { derived } from '../../model/derived.ts';
import type { FileRecord, Graph, NodeId } from '../../model/graph.ts';
import { ownerName, symbolId } from '../../model/symbol-id.ts';
import { calleesOf, callersOf, isUse } from '../graph/callers.ts';
import {
  entriesOf,
  entryOf,
  groupNode,
  groupOfEach,
  isTest,
  openFolders,
  symbolNode,
  withShortLabels,
} from './groups.ts';
import { linkTally, strongest } from './links.ts';
import { type GraphView, VIEW_RELATIONS, type ViewLink, type ViewNode, type ViewRelation } from './shapes.ts';
import { targetOf } from './target.ts';

// About what a laptop's screen holds with every label readable.
const MOST_INSIDE = 60;
const MOST_OUTSIDE = 10;
const LINKS_PER_NODE = 2.5;
/** A folder with fewer entries than this is shown with its largest subfolders open. */
const FEW_ENTRIES = 8;
const MOST_OPENED = 36;

interface Filter {
  shows: (file: FileRecord | undefined) => boolean;
  follows: (relation: ViewRelation) => boolean;
}

interface Candidates {
  nodes: ViewNode[];
  links: ViewLink[];
}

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

function folderView(graph: Graph, folder: string, { shows, follows }: Filter): Candidates {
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
      if (followed[key % followed.length] && (inside.has(from ?? '') || inside.has(to ?? '')))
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

function fileView(graph: Graph, path: string, { shows, follows }: Filter): Candidates {
  const others = new Set<string>();
  const idOf = (node: NodeId) => {
    const symbol = graph.symbol(node);
    if (symbol.path === path) return symbol.id;
    if (!shows(graph.file(symbol.path))) return undefined;
    others.add(symbol.path);
    return symbol.path;
  };
  const own = graph.nodesIn(path);
  const tally = linkTally();
  for (const node of own) {
    const incoming = [...callersOf(graph, node), ...graph.edgesTo(node).filter(({ relation }) => !isUse(relation))];
    const outgoing = [...calleesOf(graph, node), ...graph.edgesFrom(node).filter(({ relation }) => !isUse(relation))];
    for (const edge of [...incoming, ...outgoing.filter(({ to }) => graph.symbol(to).path !== path)]) {
      if (follows(edge.relation)) tally.add(idOf(edge.from), idOf(edge.to), 1, edge.confidence);
    }
  }
  const members = own.flatMap((node): ViewLink | [] => {
    const { id, name } = graph.symbol(node);
    const owner = ownerName(name);
    return owner === undefined ? [] : { from: symbolId(path, owner), to: id, kind: 'contains', weight: 0 };
  });
  const links = [...tally.all(), ...members];
  const hasUses = new Set(tally.all().flatMap(({ from, to }) => [from, to]));
  const symbols = own.filter((node) => graph.kindOf(node) !== 'module' || hasUses.has(graph.symbol(node).id));
  const files = [...others].map((other) => ({ ...groupNode(graph, other, [other]), outside: true }));
  return { nodes: [...symbols.map((node) => symbolNode(graph, node)), ...files], links };
}

function readable(at: string, { nodes, links }: Candidates): GraphView {
  const weights = new Map<string, number>();
  for (const { from, to, weight } of links) {
    // The root of the weight favours a node with many neighbours over one with a single busy link.
    for (const id of [from, to])
      weights.set(id, (weights.get(id) ?? 0) + Math.sqrt(weight) + (from === at || to === at ? 1e6 : 0));
  }
  const weightOf = ({ id, test }: ViewNode) =>
    id === at ? Number.MAX_VALUE : (weights.get(id) ?? 0) * (test ? 0.25 : 1);
  const ranked = nodes.toSorted((a, b) => weightOf(b) - weightOf(a));
  const inside = ranked.filter((node) => !node.outside);
  const outside = ranked.filter((node) => node.outside && weights.has(node.id));
  const shown = [...inside.slice(0, MOST_INSIDE), ...outside.slice(0, MOST_OUTSIDE)];

  const ids = new Set(shown.map(({ id }) => id));
  const between = links.filter(({ from, to }) => ids.has(from) && ids.has(to));
  const fixed = between.filter(({ kind, from, to }) => kind === 'contains' || from === at || to === at);
  const kept = [...new Set([...fixed, ...strongest(between, shown.length * LINKS_PER_NODE)])];
  return {
    at,
    nodes: withShortLabels(shown),
    links: kept,
    hidden: { nodes: inside.length + outside.length - shown.length, links: between.length - kept.length },
  };
}

/** One level of a repository: a folder's entries or a file's symbols, with the parts outside that they link to. */
export function explore(
  graph: Graph,
  at: string,
  options: { relations?: readonly ViewRelation[]; tests: boolean },
): GraphView {
  const target = targetOf(graph, at);
  const tests = options.tests || target.paths.every((path) => isTest(graph, path));
  const filter: Filter = {
    shows: (file) =>
      file?.language !== undefined && file.status !== 'vendored' && file.status !== 'minified' && (tests || !file.test),
    follows: (relation) => options.relations?.includes(relation) ?? true,
  };
  return readable(
    target.id,
    target.kind === 'package' ? folderView(graph, target.id, filter) : fileView(graph, target.paths[0], filter),
  );
}
