import type { Graph, GraphSymbol, NodeId } from '../../model/graph.ts';
import { sure } from '../../model/sure.ts';
import { ownerName, symbolId } from '../../model/symbol-id.ts';
import { calleesOf, callersOf, isUse } from '../../impact/graph/callers.ts';
import { groupNode, symbolNode } from './groups.ts';
import { linkTally } from './link-tally.ts';
import type { Filter, Level, ViewLink, ViewNode } from './shapes.ts';

/** A file with more symbols than this shows each class as one node, which opens into its members. */
const MOST_UNFOLDED = 24;

/** The top-level symbol that holds this one, or else itself. */
const topOf = (graph: Graph, { node, path, name }: GraphSymbol) =>
  graph.node(symbolId(path, name.replace(/\..*/s, ''))) ?? node;

/** The nodes for a file's symbols, and which of them stands for each symbol. */
function drawnSymbols(graph: Graph, path: string, chosen: NodeId | undefined) {
  const own = graph.nodesIn(path);
  if (own.length <= MOST_UNFOLDED) return new Map(own.map((node) => [node, symbolNode(graph, node)]));

  const families = Map.groupBy(own, (node) => topOf(graph, graph.symbol(node)));
  const opens = (top: NodeId) => sure(families.get(top)).length > 1 && graph.kindOf(top) !== 'function';
  const chosenTop = chosen === undefined ? undefined : topOf(graph, graph.symbol(chosen));
  const opened = chosenTop !== undefined && (chosenTop !== chosen || opens(chosenTop)) ? chosenTop : undefined;
  const drawn = new Map<NodeId, ViewNode>();
  for (const [top, family] of families) {
    const whole: ViewNode = {
      ...symbolNode(graph, top),
      ...(opens(top) && { members: family.length - 1 }),
      ...(opened !== undefined && top !== opened && { outside: true }),
    };
    for (const node of family) {
      const member = top === opened && node !== top && symbolNode(graph, node);
      drawn.set(node, member ? { ...member, label: member.label.slice(whole.label.length + 1) } : whole);
    }
  }
  return drawn;
}

/** A file's symbols, or the members of the class that `chosen` is or lies in, and the files that they link to. */
export function fileView(graph: Graph, path: string, { shows, follows }: Filter, chosen?: NodeId): Level {
  const drawn = drawnSymbols(graph, path, chosen);
  const files = new Set<string>();
  const idOf = (node: NodeId) => {
    const other = graph.files[graph.fileIndexOf(node)];
    if (drawn.has(node) || !other || !shows(other)) return drawn.get(node)?.id;
    files.add(other.path);
    return other.path;
  };
  const inside = new Set([...drawn].flatMap(([node, { outside }]) => (outside ? [] : node)));
  const tally = linkTally();
  for (const node of inside) {
    const incoming = [...callersOf(graph, node), ...graph.edgesTo(node).filter(({ relation }) => !isUse(relation))];
    const outgoing = [...calleesOf(graph, node), ...graph.edgesFrom(node).filter(({ relation }) => !isUse(relation))];
    for (const edge of [...incoming, ...outgoing.filter(({ to }) => !inside.has(to))]) {
      if (follows(edge.relation)) tally.add(idOf(edge.from), idOf(edge.to), 1, edge.confidence);
    }
  }
  const linked = new Set(tally.all().flatMap(({ from, to }) => [from, to]));
  const symbols = [...drawn].flatMap(([node, view]) =>
    graph.kindOf(node) === 'module' && !linked.has(view.id) ? [] : view,
  );
  // A label that names its owner is that of a member drawn beside it.
  const members = symbols.flatMap(({ id, label }): ViewLink | [] => {
    const owner = id === symbolId(path, label) && ownerName(label);
    return owner ? { from: symbolId(path, owner), to: id, kind: 'contains', weight: 0 } : [];
  });
  return {
    nodes: [...new Set(symbols), ...[...files].map((file) => ({ ...groupNode(graph, file, [file]), outside: true }))],
    links: [...tally.all(), ...members],
  };
}
