import { remembered, rememberIn } from '../../model/derive/tables.ts';
import type { Graph, NodeId, Relation } from '../../model/graph.ts';
import { ownerName } from '../../model/symbol-id.ts';
import { folderOf } from '../../model/folder-of.ts';

const NONE: readonly NodeId[] = [];

/** Types, their members' overrides, and declarations. Each answer is worked out when first asked for. */
export interface Hierarchy {
  /** The other halves of this symbol: the declarations of a definition, and the definitions of a declaration. */
  twinsOf(node: NodeId): readonly NodeId[];
  /** The members that this one replaces or implements, at any distance. */
  basesOf(node: NodeId): readonly NodeId[];
  /** The members that replace or implement this one, at any distance. */
  overridersOf(node: NodeId): readonly NodeId[];
  /** The type that a member belongs to. */
  ownerOf(node: NodeId): NodeId | undefined;
  /** Whether a use of `base` on an object declared as `receiver` can land in `member`, one of its overriders. */
  canDispatch(receiver: NodeId, base: NodeId, member: NodeId): boolean;
}

export const hierarchyOf = remembered((graph: Graph): Hierarchy => {
  const along = (node: NodeId, wanted: Relation, side: 'visitEdgesTo' | 'visitEdgesFrom') => {
    if (!graph.hasRelation(node, wanted)) return NONE;
    const found: NodeId[] = [];
    graph[side](node, (other, relation) => {
      if (relation === wanted && other !== node) found.push(other);
    });
    return found;
  };

  const twins = rememberIn(graph, (node: NodeId): readonly NodeId[] => {
    return [...along(node, 'defines', 'visitEdgesFrom'), ...along(node, 'defines', 'visitEdgesTo')];
  });
  const twinsOf = (node: NodeId) => (graph.hasRelation(node, 'defines') ? twins(node) : NONE);

  /** All that `relation` leads to from `start`, with their twins, and without `start` and its own. */
  const closure = (start: NodeId, relation: Relation, side: 'visitEdgesTo' | 'visitEdgesFrom'): readonly NodeId[] => {
    const seen = new Set([start, ...twinsOf(start)]);
    const own = seen.size;
    for (const node of seen) {
      for (const next of along(node, relation, side)) for (const half of [next, ...twinsOf(next)]) seen.add(half);
    }
    return seen.size > own ? [...seen].slice(own) : NONE;
  };

  const distantOwner = rememberIn(graph, (node: NodeId): NodeId => {
    for (const half of [node, ...twinsOf(node)]) {
      const { path, name } = graph.symbol(half);
      const type = ownerName(name);
      if (type === undefined) continue;
      if (graph.outerOf(half) >= 0) return graph.outerOf(half);
      // A method may stand in another file than its type: the nearest namesake is the type.
      const folder = folderOf(path);
      const types = graph.named(type).filter((found) => graph.symbol(found).name === type);
      const near = types.length === 1 ? types[0] : types.find((found) => folderOf(graph.symbol(found).path) === folder);
      if (near !== undefined) return near;
    }
    return -1;
  });

  const owner = (node: NodeId): NodeId => {
    const outer = graph.outerOf(node);
    return outer >= 0 ? outer : distantOwner(node);
  };

  const overrides = (side: 'visitEdgesTo' | 'visitEdgesFrom') => {
    const closureOf = rememberIn(graph, (node: NodeId) => closure(node, 'overrides', side));
    return (node: NodeId) =>
      graph.hasRelation(node, 'overrides') || graph.hasRelation(node, 'defines') ? closureOf(node) : NONE;
  };

  const family = rememberIn(
    graph,
    (type: NodeId) => new Set([type, ...twinsOf(type), ...closure(type, 'inherits', 'visitEdgesTo')]),
  );

  return {
    twinsOf,
    basesOf: overrides('visitEdgesFrom'),
    overridersOf: overrides('visitEdgesTo'),
    ownerOf(node) {
      const type = owner(node);
      return type < 0 ? undefined : type;
    },
    canDispatch(receiver, base, member) {
      if (receiver < 0) return false;
      const type = owner(member);
      if (type < 0 || receiver === owner(base)) return true;
      // Where interfaces are met implicitly, no edge says which types meet this one.
      if (owner(base) < 0 || !family(owner(base)).has(type)) return true;
      // The receiver is a subtype of the base's type, so only an object that is of both types will do.
      return !family(receiver).isDisjointFrom(family(type));
    },
  };
});
