import type { Graph } from '../../model/graph.ts';
import { possibleUses } from '../../impact/graph/unresolved.ts';
import { fileView } from './file-view.ts';
import { folderView } from './folder-view.ts';
import { isTest, withShortLabels } from './groups.ts';
import { levelNeighbours, symbolNeighbours } from './neighbours.ts';
import type { Drawing, Filter, Level, ViewLink, ViewNode, ViewRelation } from './shapes.ts';
import { targetOf } from './target.ts';

// About what a laptop's screen holds with every label readable.
const MOST_INSIDE = 50;
const MOST_OUTSIDE = 8;
/** What links to a chosen symbol gets more places, and its users get them first. */
const MOST_AROUND_CHOSEN = 20;
const LINKS_PER_NODE = 1.8;
const MOST_WEAK_LINKS = 600;

/** Tests use everything, and would crowd out the links that show how the code is built. */
const interestIn = (node: ViewNode | undefined) => (node?.test ? 0.25 : 1) * (node?.outside ? 0.4 : 1);

/** The strongest link of every node, then the strongest of the rest up to `most`. More would be a hairball. */
function strongest(links: readonly ViewLink[], most: number, strength: (link: ViewLink) => number): ViewLink[] {
  const sorted = links.toSorted((a, b) => strength(b) - strength(a));
  const linked = new Set<string>();
  const kept = new Set<ViewLink>();
  for (const link of sorted) {
    if (!linked.has(link.from) || !linked.has(link.to)) kept.add(link);
    linked.add(link.from).add(link.to);
  }
  for (const link of sorted) if (kept.size < most) kept.add(link);
  return [...kept];
}

function readable(at: string, { nodes, links }: Level): Drawing {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const strength = ({ from, to, weight }: ViewLink) =>
    Math.log2(1 + weight) * interestIn(byId.get(from)) * interestIn(byId.get(to));
  const chosen = byId.get(at)?.members ? undefined : at;
  const touches = ({ from, to }: ViewLink) => from === chosen || to === chosen;
  const weights = new Map<string, number>();
  for (const link of links) {
    for (const id of [link.from, link.to])
      weights.set(
        id,
        (weights.get(id) ?? 0) + strength(link) + (link.to === chosen ? 1e9 : Number(touches(link)) * 1e6),
      );
  }
  const weightOf = ({ id }: ViewNode) => (id === at ? Number.MAX_VALUE : (weights.get(id) ?? 0));
  const ranked = nodes.toSorted((a, b) => weightOf(b) - weightOf(a));
  const inside = ranked.filter((node) => !node.outside);
  const outside = ranked.filter((node) => node.outside && weights.has(node.id));
  const around = outside.filter((node) => weightOf(node) >= 1e6).length;
  const places = Math.min(MOST_AROUND_CHOSEN, Math.max(MOST_OUTSIDE, around));
  const shown = [...inside.slice(0, MOST_INSIDE), ...outside.slice(0, places)];

  const ids = new Set(shown.map(({ id }) => id));
  const between = links.filter(({ from, to }) => ids.has(from) && ids.has(to));
  const fixed = between.filter((link) => link.kind === 'contains' || touches(link));
  const strong = new Set([...fixed, ...strongest(between, shown.length * LINKS_PER_NODE, strength)]);
  const weak = between.filter((link) => !strong.has(link)).sort((a, b) => strength(b) - strength(a));
  const labelled = withShortLabels(
    [...shown, ...inside.slice(MOST_INSIDE), ...outside.slice(places)],
    (node) => node.outside,
  );
  return {
    at,
    nodes: labelled.slice(0, shown.length),
    links: [...strong, ...weak.slice(0, MOST_WEAK_LINKS).map((link) => ({ ...link, weak: true }))],
    hidden: { nodes: inside.length + outside.length - shown.length, links: Math.max(0, weak.length - MOST_WEAK_LINKS) },
    undrawn: labelled.slice(shown.length),
  };
}

/** One level of a repository: what a folder, a file or a class holds, with the parts outside that they link to. */
export function explore(
  graph: Graph,
  at: string,
  options: { relations?: readonly ViewRelation[]; tests: boolean },
): Drawing {
  const target = targetOf(graph, at);
  const tests = options.tests || target.paths.every((path) => isTest(graph, path));
  const filter: Filter = {
    shows: (file) =>
      file?.language !== undefined && file.status !== 'vendored' && file.status !== 'minified' && (tests || !file.test),
    follows: (relation) => options.relations?.includes(relation) ?? true,
  };
  if (target.kind === 'symbol') {
    const { id, node, paths } = target;
    const drawing = readable(id, fileView(graph, paths[0], filter, node));
    return { ...drawing, ...symbolNeighbours(graph, node), unresolved: possibleUses(graph, node).length };
  }
  const level = target.kind === 'file' ? fileView(graph, target.id, filter) : folderView(graph, target.id, filter);
  return { ...readable(target.id, level), ...levelNeighbours(level) };
}
