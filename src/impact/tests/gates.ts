import { derived } from '../../model/derived.ts';
import type { Graph, NodeId } from '../../model/graph.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';

/**
 * A call through a base type, or by name alone, lands in a method only if an object of its class exists. This gives
 * that class where the graph can be trusted to show who makes one, and -1 where a framework may make it: the class is
 * decorated or extends an outside one, nothing constructs it, or no production code imports its file.
 */
export const makerGateOf = derived((graph: Graph): ((member: NodeId) => NodeId) => {
  const known = new Map<NodeId, boolean>();

  function makersAreVisible(type: NodeId): boolean {
    const { path, decorated, kind } = graph.symbol(type);
    if (decorated || kind !== 'class') return false;
    let [used, byProduction] = [false, false];
    graph.visitEdgesTo(type, (user, relation) => {
      if (relation !== 'constructs' && relation !== 'references' && relation !== 'inherits') return;
      used = true;
      byProduction ||= !graph.files[graph.fileIndexOf(user)]?.test;
    });
    if (!used) return false;
    if (graph.file(path)?.test) return true;
    return byProduction || graph.importersOf(path).some(({ importer }) => !graph.file(importer)?.test);
  }

  return (member) => {
    const type = hierarchyOf(graph).ownerOf(member);
    if (type === undefined) return -1;
    if (!known.has(type)) known.set(type, makersAreVisible(type));
    return known.get(type) ? type : -1;
  };
});
