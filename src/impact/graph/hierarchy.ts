import { derived } from '../../model/derived.ts';
import type { Graph, NodeId, Relation } from '../../model/graph.ts';
import { ownerName, symbolId } from '../../model/symbol-id.ts';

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

function remembered<Value>(compute: (node: NodeId) => Value): (node: NodeId) => Value {
  const known = new Map<NodeId, Value>();
  return (node) => {
    let value = known.get(node);
    if (value === undefined) known.set(node, (value = compute(node)));
    return value;
  };
}

export const hierarchyOf = derived((graph: Graph): Hierarchy => {
  const along = (node: NodeId, wanted: Relation, side: 'visitEdgesTo' | 'visitEdgesFrom') => {
    const found: NodeId[] = [];
    graph[side](node, (other, relation) => {
      if (relation === wanted && other !== node) found.push(other);
    });
    return found;
  };

  const twinsOf = remembered((node): readonly NodeId[] => {
    const twins = [...along(node, 'defines', 'visitEdgesFrom'), ...along(node, 'defines', 'visitEdgesTo')];
    return twins.length > 0 ? twins : NONE;
  });

  /** All that `relation` leads to from `start`, with their twins, and without `start` and its own. */
  const closure = (start: NodeId, relation: Relation, side: 'visitEdgesTo' | 'visitEdgesFrom'): readonly NodeId[] => {
    const seen = new Set([start, ...twinsOf(start)]);
    const own = seen.size;
    for (const node of seen) {
      for (const next of along(node, relation, side)) for (const half of [next, ...twinsOf(next)]) seen.add(half);
    }
    return seen.size > own ? [...seen].slice(own) : NONE;
  };

  const owner = remembered((node): NodeId => {
    for (const half of [node, ...twinsOf(node)]) {
      const { path, name } = graph.symbol(half);
      const type = ownerName(name);
      if (type === undefined) continue;
      const beside = graph.node(symbolId(path, type));
      if (beside !== undefined) return beside;
      // A Go method or a Rust impl may stand in another file than its type: the nearest namesake is the type.
      const folder = path.slice(0, path.lastIndexOf('/') + 1);
      const types = graph.named(type).filter((found) => graph.symbol(found).name === type);
      const near =
        types.length === 1
          ? types[0]
          : types.find((found) => graph.symbol(found).path.replace(/[^/]*$/, '') === folder);
      if (near !== undefined) return near;
    }
    return -1;
  });

  const family = remembered((type) => new Set([type, ...twinsOf(type), ...closure(type, 'inherits', 'visitEdgesTo')]));

  return {
    twinsOf,
    basesOf: remembered((node) => closure(node, 'overrides', 'visitEdgesFrom')),
    overridersOf: remembered((node) => closure(node, 'overrides', 'visitEdgesTo')),
    ownerOf: (node) => (owner(node) < 0 ? undefined : owner(node)),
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
