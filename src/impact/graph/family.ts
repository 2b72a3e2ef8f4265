import { conventionsOf, languageOf } from '../../languages/paths.ts';
import type { Graph, NodeId } from '../../model/graph.ts';
import { ownerName, symbolId } from '../../model/symbol-id.ts';
import { folderOf } from '../../model/folder-of.ts';
import { hierarchyOf } from './hierarchy.ts';

function along(graph: Graph, type: NodeId, side: 'visitEdgesFrom' | 'visitEdgesTo'): NodeId[] {
  if (!graph.hasRelation(type, 'inherits')) return [];
  const found = new Set([type]);
  for (const node of found) {
    graph[side](node, (other, relation) => {
      if (relation === 'inherits') found.add(other);
    });
  }
  return [...found].slice(1);
}

/** Nearest first. */
export const ancestorsOf = (graph: Graph, type: NodeId): NodeId[] => along(graph, type, 'visitEdgesFrom');
export const descendantsOf = (graph: Graph, type: NodeId): NodeId[] => along(graph, type, 'visitEdgesTo');

/** Code that the graph does not hold may call the methods of this type. */
export const isOpen = (graph: Graph, type: NodeId): boolean =>
  [type, ...ancestorsOf(graph, type)].some((node) => graph.symbol(node).extendsOutside);

export function memberOf(graph: Graph, type: NodeId, word: string): NodeId | undefined {
  const { id } = graph.symbol(type);
  return graph.node(`${id}.${word}`) ?? graph.named(word).find((node) => hierarchyOf(graph).ownerOf(node) === type);
}

/** The members of this name that a type's ancestors have, nearest first. */
export const inheritedAs = (graph: Graph, type: NodeId, word: string): NodeId[] =>
  ancestorsOf(graph, type).flatMap((ancestor) => memberOf(graph, ancestor, word) ?? []);

/** The files that use these types, or use what does: where a value can be of such a type without naming it. */
export function usersAround(graph: Graph, types: readonly NodeId[]): Set<string> {
  const users = new Set(types);
  for (let hop = 0; hop < 2; hop++)
    for (const node of Array.from(users)) graph.visitEdgesTo(node, (user) => users.add(user));
  return new Set([...users].map((node) => graph.symbol(node).path));
}

/** The indexed type or function that holds a symbol of this file, whether or not the index has the symbol. */
export function holderOf(graph: Graph, file: { path: string }, name: string): NodeId | undefined {
  const owner = ownerName(name);
  if (owner === undefined) return undefined;
  const nearby = () =>
    graph
      .named(owner)
      .find((node) => graph.symbol(node).name === owner && folderOf(graph.symbol(node).path) === folderOf(file.path));
  return (
    graph.node(symbolId(file.path, owner)) ??
    (conventionsOf({ language: languageOf(file.path) }).splitTypes ? nearby() : undefined)
  );
}
