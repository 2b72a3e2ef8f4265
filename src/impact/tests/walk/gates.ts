import { isConfigScript, isToolSetting, standsApart } from '../../../languages/file-kinds.ts';
import { conventionsOf } from '../../../languages/paths.ts';
import { remembered, rememberIn } from '../../../model/derive/tables.ts';
import type { Graph, NodeId } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { descendantsOf } from '../../graph/family.ts';
import { hierarchyOf } from '../../graph/hierarchy.ts';
import { makesObjects } from './places.ts';
import { conditionOf, loadOf, nodeOf } from './vertices.ts';

/** The loading of a file that is no part of the product. The product finds its code by name only for those who load it. */
export function asideGate(graph: Graph, file: number): number | undefined {
  const record = at(graph.files, file);
  const { path, test } = record;
  const isImported = () => graph.importersOf(path).length > 0;
  const isAside = test
    ? test === 'test' || isImported()
    : isToolSetting(path) || (isConfigScript(path) && !isImported());
  return conventionsOf(record).loadsByImport && (isAside || standsApart(path)) ? loadOf(graph, file) : undefined;
}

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
    if (node === undefined || vertex >= conditionOf(graph, 0)) return undefined;
    const type = hierarchyOf(graph).ownerOf(node);
    if (type !== undefined && isGate(type)) return type;
    const [file, record] = [graph.fileIndexOf(node), recordOf(node)];
    const loadIsVisible =
      type === undefined && conventionsOf(record).loadsByImport && importedByProduction(record.path);
    return loadIsVisible ? loadOf(graph, file) : asideGate(graph, file);
  };
});
