import { historyTable } from '../history/history-table.ts';
import { calleesOf, callersOf, isUse } from '../impact/graph/callers.ts';
import { hierarchyOf } from '../impact/graph/hierarchy.ts';
import { possibleUses } from '../impact/graph/unresolved.ts';
import { stepRowsOf } from '../impact/tests/walk/step-rows.ts';
import { derived } from '../model/derived.ts';
import {
  CONFIDENCES,
  type Edge,
  type Graph,
  type LooseEnd,
  type LooseUse,
  type NodeId,
  RELATIONS,
  type SymbolNotes,
} from '../model/graph.ts';
import type { Commit } from '../model/history.ts';
import type { Chart } from '../model/survey.ts';

// The walks read a graph through these functions. In memory they derive what they give; a part of a property graph has it stored.

const FIRST_POSSIBLE = 20;

/** Surest first, in an order that does not depend on the store, and each once. */
function ordered(edges: Edge[]): Edge[] {
  const compare = (a: Edge, b: Edge) =>
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
    a.from - b.from ||
    a.line - b.line ||
    a.to - b.to ||
    RELATIONS.indexOf(a.relation) - RELATIONS.indexOf(b.relation);
  return edges.sort(compare).filter((edge, at) => compare(edge, edges[at - 1] ?? { ...edge, line: -1 }) !== 0);
}

const ties = (edges: Edge[]) => edges.filter(({ relation }) => !isUse(relation));

/** Every edge to a symbol: its uses of any confidence, and what overrides or defines it. */
export const allEdgesTo = (graph: Graph, node: NodeId): Edge[] =>
  ordered(graph.charted ? graph.edgesTo(node) : [...callersOf(graph, node), ...ties(graph.edgesTo(node))]);

export const allEdgesFrom = (graph: Graph, node: NodeId): Edge[] =>
  ordered(graph.charted ? graph.edgesFrom(node) : [...calleesOf(graph, node), ...ties(graph.edgesFrom(node))]);

export const usesOf = (graph: Graph, node: NodeId, direction: 'callers' | 'callees'): Edge[] =>
  (direction === 'callers' ? allEdgesTo : allEdgesFrom)(graph, node).filter(({ relation }) => isUse(relation));

/** Each file's unresolved uses of known names, by user. */
const looseEndsOf = derived((graph: Graph) => {
  let last: { path: string; ends: Map<NodeId, LooseEnd[]> } | undefined;
  return (node: NodeId) => {
    const { path } = graph.symbol(node);
    if (last?.path !== path) {
      const known = graph.unresolvedIn(path).filter(({ name }) => graph.named(name).length > 0);
      last = { path, ends: Map.groupBy(known, ({ from }) => from) };
    }
    return last.ends.get(node) ?? [];
  };
});

export function notesOf(graph: Graph, node: NodeId): SymbolNotes {
  if (graph.charted) return graph.charted.notesOf(node);
  const placed = ({ from, line, name }: LooseEnd): LooseUse => {
    const user = graph.symbol(from);
    return { file: user.path, symbol: user.name, line, name };
  };
  const possible = possibleUses(graph, node);
  return {
    overriddenBy: hierarchyOf(graph)
      .overridersOf(node)
      .map((member) => graph.symbol(member).id),
    possibleUses: possible.length,
    firstPossible: possible.slice(0, FIRST_POSSIBLE).map(placed),
    unresolved: looseEndsOf(graph)(node).map(placed),
  };
}

export const chartOf = (graph: Graph, commits: readonly Commit[]): Chart => ({
  graph,
  edgesTo: (node) => allEdgesTo(graph, node),
  notesOf: (node) => notesOf(graph, node),
  walkRows: () => stepRowsOf(graph),
  counted: new Set(historyTable({ graph, commits }).commits.map(({ commit }) => commit.sha)),
});
