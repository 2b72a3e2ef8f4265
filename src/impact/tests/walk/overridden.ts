// A call on an object lands in a base class's method only if the object's class has not replaced that method.
import { conventionsOf } from '../../../languages/paths.ts';
import type { Graph, NodeId } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { hierarchyOf } from '../../graph/hierarchy.ts';
import { gateOf } from './gates.ts';
import { type Add, HOW } from './how.ts';
import { holdingOf } from './vertices.ts';

/** The gate of the calls of a method on objects: having an object with this very method. Most methods need none. */
export function unreplacedGate(graph: Graph, method: NodeId): number | undefined {
  // The holding of a decorator means something else.
  if (graph.kindOf(method) !== 'method' || graph.hasRelation(method, 'decorates')) return undefined;
  const [hierarchy, file] = [hierarchyOf(graph), at(graph.files, graph.fileIndexOf(method))];
  if (!conventionsOf(file).bindsLate || file.test || hierarchy.overridersOf(method).length === 0) return undefined;
  // An abstract method never runs, and yet says what its callers may expect.
  const isSeen = !graph.symbol(method).abstract && gateOf(graph)(method) === hierarchy.ownerOf(method);
  return isSeen ? holdingOf(graph, method) : undefined;
}

/** Makes the steps of that gate from those of the class, without the heirs that replace the method. */
export function withoutReplacers(graph: Graph, add: Add, method: NodeId, type: NodeId): Add {
  const hierarchy = hierarchyOf(graph);
  const heirs = new Set(
    hierarchy
      .overridersOf(method)
      .flatMap((other) => (graph.kindOf(other) === 'method' ? hierarchy.ownerOf(other) : [])),
  );
  const sites = Map.groupBy(graph.edgesTo(type), ({ from, line }) => `${from} ${line}`);
  // `kind()` makes an object of the class that was handed there, and handing it is a use of its own.
  const isIndirect = (user: number, line?: number) =>
    sites
      .get(`${user} ${line}`)
      ?.every(({ relation, confidence }) => relation === 'constructs' && confidence === 'typed');
  return (to, how, line, gate) => {
    if (how !== HOW.uses || !(heirs.has(to) || isIndirect(to, line))) add(to, how, line, gate);
  };
}
