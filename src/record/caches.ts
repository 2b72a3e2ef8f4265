// Tests that share a process may get from memory what an earlier one computed. This finds the caches that nothing announces.
import type { Graph, NodeId } from '../model/graph.ts';
import { at } from '../model/sure.ts';
import { addWork, type Process, type Unit } from './units.ts';

type Credit = [keys: Set<string>, units: readonly Unit[]];

const CACHE_NAME = /cache|memo(?!ry)|lazy|singleton/i;

/** What the tests of one process ran. Each list of units is in the order of their running. */
function viewOf(graph: Graph, units: readonly Unit[]) {
  const byKey = new Map<string, Unit[]>();
  for (const unit of units) for (const key of unit.keys) (byKey.get(key) ?? byKey.set(key, []).get(key))?.push(unit);
  const users = new Map<NodeId, Unit[]>();
  for (const [key, own] of byKey) {
    const node = graph.node(key);
    if (node !== undefined) users.set(node, own);
  }
  const members = Map.groupBy(users.keys(), (node) => graph.outerOf(node));

  /** Those of a unit's symbols that the graph leads to from this one, without leaving the unit. */
  function calledFrom(start: NodeId, { keys }: Unit): Set<string> {
    const [nodes, ids] = [new Set<NodeId>(), new Set<string>()];
    function visit(node: NodeId): void {
      const { id, kind } = graph.symbol(node);
      if (keys.has(id)) ids.add(id);
      if (keys.has(id) || kind === 'class' || kind === 'variable') nodes.add(node);
    }
    visit(start);
    for (const node of nodes) {
      graph.visitEdgesFrom(node, (other, relation) => relation !== 'annotates' && visit(other));
      for (const member of members.get(node) ?? [])
        if (graph.kindOf(member) === 'constructor' || graph.symbol(member).implicit) visit(member);
    }
    return ids;
  }
  return { graph, units, users, members, calledFrom };
}

type View = ReturnType<typeof viewOf>;

/** Only one test ran this function, and it was the first to run the function's caller. */
function ranOnce({ graph, users, calledFrom }: View, node: NodeId, only: Unit): Credit[] {
  const credits: Credit[] = [];
  graph.visitEdgesTo(node, (caller, relation) => {
    const later = relation === 'annotates' || graph.kindOf(caller) === 'module' ? [] : (users.get(caller) ?? []);
    if (later[0] === only && later.length > 1) credits.push([calledFrom(node, only), later]);
  });
  return credits;
}

/** Each taker depends on all that the givers before it ran from this symbol, since it may have got the result of any. */
function handedOn({ units, calledFrom }: View, node: NodeId, givers: Set<Unit>, takers: Set<Unit>): Credit[] {
  let kept = new Set<string>();
  return units.flatMap((unit): Credit[] => {
    if (givers.has(unit)) kept = kept.union(calledFrom(node, unit));
    return takers.has(unit) ? [[kept, [unit]]] : [];
  });
}

/** A cache with keys is filled by several tests, so only its name, or that of its variable, gives it away. */
function isNamedCache(graph: Graph, node: NodeId): boolean {
  const names = [graph.symbol(node).name];
  graph.visitEdgesFrom(node, (other) => graph.kindOf(other) === 'variable' && names.push(graph.symbol(other).name));
  return !graph.files[graph.fileIndexOf(node)]?.test && names.some((name) => CACHE_NAME.test(name));
}

/** A test that ran a method of a class, and not its constructor, has an object that an earlier test made. */
function keptObjects(view: View, constructor: NodeId, makers: Set<Unit>): Credit[] {
  const type = view.graph.outerOf(constructor);
  const members = type < 0 ? [] : (view.members.get(type) ?? []);
  const takers = new Set(members.flatMap((member) => view.users.get(member) ?? [])).difference(makers);
  return takers.size > 0 ? handedOn(view, type, makers, takers) : [];
}

export function creditCaches(graph: Graph, { units, loads }: Process, knowsLoads: boolean): void {
  const view = viewOf(graph, units);
  const credits = [...view.users].flatMap(([node, own]) => {
    const [{ kind, path }, first] = [graph.symbol(node), at(own, 0)];
    if (kind === 'module') {
      // Where the probe does not tell imports apart, the one test that ran a module's top level loaded it.
      if (own.length === 1 && !knowsLoads && path !== first.path) loads.set(path, view.calledFrom(node, first));
      return [];
    }
    return [
      ...(own.length === 1 ? ranOnce(view, node, first) : []),
      ...(isNamedCache(graph, node) ? handedOn(view, node, new Set(own), new Set(own)) : []),
      ...(kind === 'constructor' ? keptObjects(view, node, new Set(own)) : []),
    ];
  });
  for (const [keys, takers] of credits) for (const unit of takers) addWork(unit, { keys, blind: false });
}
