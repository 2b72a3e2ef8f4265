import { conventionsOf } from '../../../languages/paths.ts';
import { remembered, rememberIn } from '../../../model/derive/tables.ts';
import type { Graph, NodeId } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { descendantsOf } from '../../graph/family.ts';
import { hierarchyOf } from '../../graph/hierarchy.ts';
import { loadOf, nodeOf } from './vertices.ts';
import { makesObjects } from './wiring.ts';

/**
 * A call through a base type, or by name alone, lands in a method only if an object of its class exists, and in a
 * function only if its file is loaded. This gives that class or that loading, where the graph can be trusted to show who
 * brings it about.
 */
export const gateOf = remembered((graph: Graph): ((vertex: number) => number | undefined) => {
  const recordOf = (node: NodeId) => at(graph.files, graph.fileIndexOf(node));
  const importedByProduction = (path: string) =>
    graph.importersOf(path).some(({ importer }) => !graph.file(importer)?.test);

  /** A framework may make the objects of a class that is decorated or unused, or that only tests name. */
  function makersAreVisible(type: NodeId): boolean {
    const [{ decorated, kind, line }, file] = [graph.symbol(type), recordOf(type)];
    if (kind !== 'class') return false;
    if (file.test === 'test') return true;
    const users = graph
      .edgesTo(type)
      .filter(({ relation }) => ['constructs', 'references', 'inherits'].includes(relation));
    if (users.length === 0 || decorated || makesObjects(graph, type, line)) return false;
    if (file.test || conventionsOf(file).namesInStrings) return true;
    return users.some(({ from }) => !recordOf(from).test) || importedByProduction(file.path);
  }

  const isGate = rememberIn(graph, (type: NodeId) => [type, ...descendantsOf(graph, type)].every(makersAreVisible));

  return (vertex) => {
    const node = nodeOf(graph, vertex);
    if (node === undefined) return undefined;
    const type = hierarchyOf(graph).ownerOf(node);
    if (type !== undefined) return isGate(type) ? type : undefined;
    const file = recordOf(node);
    const loadIsVisible =
      conventionsOf(file).loadsByImport && (file.test === 'test' || importedByProduction(file.path));
    return loadIsVisible ? loadOf(graph, graph.fileIndexOf(node)) : undefined;
  };
});
