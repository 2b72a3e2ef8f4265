import type { Edge, EdgeVisitor, Graph, NodeId, Relation } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { hierarchyOf } from './hierarchy.ts';
import { guessedUses } from './unresolved.ts';

/** `overrides` and `defines` say what a symbol is. They run none of the code at their other end. */
export const isUse = (relation: Relation): boolean => relation !== 'overrides' && relation !== 'defines';

/** Every use of a symbol: its own, its declaration's, those that dispatch to it, and guesses. `to` is always `node`. */
export function callersOf(graph: Graph, node: NodeId): Edge[] {
  const hierarchy = hierarchyOf(graph);
  const edges = graph.edgesTo(node).filter(({ relation }) => isUse(relation));
  for (const twin of hierarchy.twinsOf(node)) {
    for (const edge of graph.edgesTo(twin)) if (isUse(edge.relation)) edges.push({ ...edge, to: node });
  }
  for (const base of hierarchy.basesOf(node)) {
    for (const edge of graph.edgesTo(base)) {
      if (hierarchy.canDispatch(edge.receiver ?? -1, base, node))
        edges.push({ ...edge, to: node, confidence: 'dispatch' });
    }
  }
  for (const { from, relation, line, call } of guessedUses(graph, node)) {
    edges.push({ from, to: node, relation, line, call, confidence: 'guessed' });
  }
  return edges;
}

/** The users in `callersOf` without the guesses and without allocation, for walks over much of the graph. */
export function visitCallers(
  graph: Graph,
  node: NodeId,
  visit: (caller: NodeId, relation: Relation, line: number) => void,
): void {
  const hierarchy = hierarchyOf(graph);
  const visitUse: EdgeVisitor = (caller, relation, _receiver, line) => {
    if (isUse(relation)) visit(caller, relation, line);
  };
  graph.visitEdgesTo(node, visitUse);
  for (const twin of hierarchy.twinsOf(node)) graph.visitEdgesTo(twin, visitUse);
  for (const base of hierarchy.basesOf(node)) {
    graph.visitEdgesTo(base, (caller, relation, receiver, line) => {
      if (hierarchy.canDispatch(receiver, base, node)) visit(caller, relation, line);
    });
  }
}

/** The mirror of `callersOf`: all that a symbol uses. `from` is always `node`. */
export function calleesOf(graph: Graph, node: NodeId): Edge[] {
  const hierarchy = hierarchyOf(graph);
  const edges: Edge[] = [];
  for (const edge of graph.edgesFrom(node)) {
    if (!isUse(edge.relation)) continue;
    edges.push(edge);
    for (const twin of hierarchy.twinsOf(edge.to)) edges.push({ ...edge, to: twin });
    if (edge.receiver === undefined) continue;
    for (const member of hierarchy.overridersOf(edge.to)) {
      if (hierarchy.canDispatch(edge.receiver, edge.to, member))
        edges.push({ ...edge, to: member, confidence: 'dispatch' });
    }
  }
  for (const use of graph.unresolvedIn(graph.symbol(node).path)) {
    if (use.from !== node || !use.member) continue;
    for (const to of graph.named(lastWord(use.name))) {
      if (!guessedUses(graph, to).some(({ from, line }) => from === node && line === use.line)) continue;
      edges.push({ from: node, to, relation: use.relation, line: use.line, call: use.call, confidence: 'guessed' });
    }
  }
  return edges;
}
