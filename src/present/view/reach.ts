import { type Confidence, type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { at as itemAt, sure } from '../../model/sure.ts';
import { possibleUses } from '../../impact/graph/unresolved.ts';
import { walk } from '../../navigate/walk.ts';
import { coChangeNeighbors } from '../../history/co-change-neighbors.ts';
import {
  entriesOf,
  groupNode,
  groupOfEach,
  isFolder,
  isTest,
  openFolders,
  symbolNode,
  withShortLabels,
} from './groups.ts';
import { linkTally } from './link-tally.ts';
import type { GraphView, ViewLink, ViewNode } from './shapes.ts';
import { type Target, targetOf } from './target.ts';

/** Up to this many production symbols are drawn one by one. More are gathered into files, then into folders. */
const MOST_SYMBOLS = 36;
const MOST_NODES = 56;
const MOST_CO_CHANGED = 12;

interface Arrival {
  node: NodeId;
  via: NodeId;
  depth: number;
  confidence: Confidence;
}

function arrivalsAt(graph: Graph, target: Target, hops: number): Arrival[] {
  const symbol = target.kind === 'symbol' ? graph.symbol(target.node) : undefined;
  const whole = !symbol || symbol.name === MODULE;
  // A change to a class is a change to its members.
  const within = (node: NodeId) => whole || `${graph.symbol(node).name}.`.startsWith(`${symbol.name}.`);
  const starts = new Set(target.paths.flatMap((path) => graph.nodesIn(path)).filter(within));
  const uses = walk(graph, [...starts], 'callers', hops).map(({ node, via, depth, edge }) => ({
    node,
    via,
    depth,
    confidence: edge.confidence,
  }));
  const imports = (whole ? target.paths : []).flatMap((path) =>
    graph.importersOf(path).flatMap(({ importer }): Arrival | [] => {
      const [[node], [via]] = [graph.nodesIn(importer), graph.nodesIn(path)];
      return node === undefined || via === undefined ? [] : { node, via, depth: 1, confidence: 'exact' };
    }),
  );
  return [...uses, ...imports].filter(({ node }) => !starts.has(node)).sort((a, b) => a.depth - b.depth);
}

/** Every file in at most `room` groups. Room that no whole folder fits goes to the nearest files, which come first. */
function gather(graph: Graph, paths: readonly string[], room: number) {
  const entries = entriesOf('', paths);
  const groups = openFolders(graph, new Map([...entries].slice(0, room)), room, room);
  const groupOf = groupOfEach(groups);
  for (const path of paths) {
    const id = groupOf.get(path);
    if (groups.size >= room) break;
    if (id === undefined) continue;
    const rest = sure(groups.get(id));
    if (isFolder(id) && rest.length > 2)
      groups
        .set(
          id,
          rest.filter((other) => other !== path),
        )
        .set(path, [path]);
  }
  return { groups, left: Math.max(0, entries.size - room) };
}

function addCoChange(snapshot: Snapshot, target: Target, minCount: number, nodes: Map<string, ViewNode>) {
  const all = target.kind === 'package' ? [] : coChangeNeighbors(snapshot, target.paths[0]).neighbors;
  const frequent = all.filter(({ commits }) => commits.length >= minCount);
  const links = frequent.slice(0, MOST_CO_CHANGED).map(({ path, commits }): ViewLink => {
    nodes.set(path, { ...(nodes.get(path) ?? groupNode(snapshot.graph, path, [path])), commits: commits.length });
    return { from: path, to: target.id, kind: 'co_change', weight: commits.length };
  });
  return { links, left: frequent.length - links.length };
}

/** What a change to `at` reaches, by distance, and what changes with it in history. */
export function reach(snapshot: Snapshot, at: string, options: { hops: number; minCount: number }): GraphView {
  const { graph } = snapshot;
  const target = targetOf(graph, at);
  const arrivals = arrivalsAt(graph, target, options.hops);
  const pathOf = (node: NodeId) => itemAt(graph.files, graph.fileIndexOf(node)).path;
  const reached = new Set(arrivals.map(({ node }) => node));

  const production = [...reached].filter((node) => !isTest(graph, pathOf(node)));
  const single = new Set(target.kind === 'symbol' && production.length <= MOST_SYMBOLS ? production : []);
  const paths = new Set([...reached].filter((node) => !single.has(node)).map(pathOf));
  const { groups, left } = gather(graph, [...paths], MOST_NODES - single.size);
  const groupOf = groupOfEach(groups);
  const idOf = (node: NodeId) => {
    if (!reached.has(node)) return target.id;
    return single.has(node) ? graph.symbol(node).id : groupOf.get(pathOf(node));
  };

  const centre = target.kind === 'symbol' ? symbolNode(graph, target.node) : groupNode(graph, target.id, target.paths);
  const nodes = new Map<string, ViewNode>([[target.id, { ...centre, distance: 0 }]]);
  const tally = linkTally();
  for (const { node, via, depth, confidence } of arrivals) {
    const [id, nearer] = [idOf(node), idOf(via)];
    if (id === undefined) continue;
    const drawn = nodes.get(id) ?? {
      ...(single.has(node) ? symbolNode(graph, node) : groupNode(graph, id, sure(groups.get(id)))),
      distance: depth,
    };
    nodes.set(id, drawn);
    // Only the shortest ways are drawn, so that each link explains its node's distance.
    if (drawn.distance === depth) tally.add(id, nearer, 1, confidence);
  }
  const history = addCoChange(snapshot, target, options.minCount, nodes);
  return {
    at: target.id,
    nodes: withShortLabels([...nodes.values()], () => true),
    links: [...tally.all(), ...history.links],
    hidden: { nodes: left + history.left, links: 0 },
    ...(target.kind === 'symbol' && { unresolved: possibleUses(graph, target.node).length }),
  };
}
