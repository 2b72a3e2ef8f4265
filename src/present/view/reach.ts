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
import { doubtOf, linkTally } from './link-tally.ts';
import type { Drawing, ViewLink, ViewNode } from './shapes.ts';
import { type Target, targetOf } from './target.ts';

/** Up to this many production symbols are drawn one by one. More are gathered into files, then into folders. */
const MOST_SYMBOLS = 36;
const MOST_NODES = 56;
const MOST_CO_CHANGED = 12;

interface Arrival {
  node: NodeId;
  via: NodeId;
  depth: number;
  /** That of the step from `via`. */
  link: Confidence;
  /** That of the least sure step on the whole way. */
  confidence: Confidence;
}

function arrivalsAt(graph: Graph, target: Target, hops: number): Arrival[] {
  const symbol = target.kind === 'symbol' ? graph.symbol(target.node) : undefined;
  const whole = !symbol || symbol.name === MODULE;
  // A change to a class is a change to its members.
  const within = (node: NodeId) => whole || `${graph.symbol(node).name}.`.startsWith(`${symbol.name}.`);
  const starts = new Set(target.paths.flatMap((path) => graph.nodesIn(path)).filter(within));
  const uses = walk(graph, [...starts], 'callers', hops).map((step) => ({ ...step, link: step.edge.confidence }));
  const imports = (whole ? target.paths : []).flatMap((path) =>
    graph.importersOf(path).flatMap(({ importer }): Arrival | [] => {
      const [[node], [via]] = [graph.nodesIn(importer), graph.nodesIn(path)];
      return node === undefined || via === undefined ? [] : { node, via, depth: 1, link: 'exact', confidence: 'exact' };
    }),
  );
  return [...uses, ...imports]
    .filter(({ node }) => !starts.has(node))
    .sort((a, b) => a.depth - b.depth || doubtOf(a) - doubtOf(b));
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

/** Every file that changes with the target's own. Those in which the walk arrived say how far they are. */
function historyOf(snapshot: Snapshot, file: string, minCount: number, reached: ReadonlyMap<string, ViewNode>) {
  const { commits, neighbors } = coChangeNeighbors(snapshot, file);
  const files = neighbors
    .filter((neighbor) => neighbor.commits.length >= minCount)
    .map(({ path, commits: shared }) => ({
      ...(reached.get(path) ?? groupNode(snapshot.graph, path, [path])),
      commits: shared.length,
    }));
  return { file, commits, files };
}

/** What a change to `at` reaches, by distance, and what changes with it in history. */
export function reach(snapshot: Snapshot, at: string, options: { hops: number; minCount: number }): Drawing {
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
  const files = new Map<string, ViewNode>();
  for (const { node, via, depth, link, confidence } of arrivals) {
    const path = pathOf(node);
    if (!files.has(path)) files.set(path, { ...groupNode(graph, path, [path]), distance: depth, confidence });
    const [id, nearer] = [idOf(node), idOf(via)];
    if (id === undefined) continue;
    const drawn = nodes.get(id) ?? {
      ...(single.has(node) ? symbolNode(graph, node) : groupNode(graph, id, sure(groups.get(id)))),
      distance: depth,
      confidence,
    };
    nodes.set(id, drawn);
    // Only the shortest ways are drawn, so that each link explains its node's distance.
    if (drawn.distance === depth) tally.add(id, nearer, 1, link);
  }

  const history = target.kind === 'package' ? undefined : historyOf(snapshot, target.paths[0], options.minCount, files);
  // A file that is drawn for its uses, under whatever node, is not drawn again as if only history joined it.
  const unreached = history?.files.filter(({ id }) => !files.has(id)) ?? [];
  const together = unreached.slice(0, MOST_CO_CHANGED);
  const dotted = together.map(({ id, commits }): ViewLink => ({
    from: id,
    to: target.id,
    kind: 'co_change',
    weight: sure(commits),
  }));
  const labelled = (all: ViewNode[]) => withShortLabels(all, () => true);
  return {
    at: target.id,
    nodes: labelled([...nodes.values(), ...together]),
    links: [...tally.all(), ...dotted],
    hidden: { nodes: left + unreached.length - together.length, links: 0 },
    undrawn: labelled([...paths].flatMap((path) => (nodes.has(path) ? [] : sure(files.get(path))))),
    history: history && { ...history, files: labelled(history.files) },
    ...(target.kind === 'symbol' && { unresolved: possibleUses(graph, target.node).length }),
  };
}
