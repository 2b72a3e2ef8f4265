import { derived } from '../../model/derived.ts';
import type { Graph, NodeId } from '../../model/graph.ts';
import { descendantsOf } from '../graph/family.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { loadOf, nodeOf } from './vertices.ts';

/** Here a file's code is out of reach until something imports it. */
const BY_IMPORT = /\.(?:pyi?|[cm]?[jt]sx?|vue|svelte)$/;

/**
 * A call through a base type, or by name alone, lands in a method only if an object of its class exists, and in a
 * function only if its file is loaded. This gives that class or that loading, where the graph can be trusted to show who
 * brings it about, and otherwise -1.
 */
export const gateOf = derived((graph: Graph): ((vertex: number) => number) => {
  const known = new Map<NodeId, boolean>();
  const importedByProduction = (path: string) =>
    graph.importersOf(path).some(({ importer }) => !graph.file(importer)?.test);

  /** A framework may make the objects of a class that is decorated or unused, or that only tests name. */
  function makersAreVisible(type: NodeId): boolean {
    const { path, decorated, kind } = graph.symbol(type);
    const { test, language } = graph.file(path) ?? {};
    if (kind !== 'class') return false;
    if (test === 'test') return true;
    let [used, byProduction] = [false, false];
    graph.visitEdgesTo(type, (user, relation) => {
      if (relation !== 'constructs' && relation !== 'references' && relation !== 'inherits') return;
      used = true;
      byProduction ||= !graph.files[graph.fileIndexOf(user)]?.test;
    });
    // In Python the graph also holds the strings that name a class.
    return used && !decorated && (byProduction || !!test || language === 'python' || importedByProduction(path));
  }

  return (vertex) => {
    const node = nodeOf(graph, vertex);
    if (node === undefined) return -1;
    const type = hierarchyOf(graph).ownerOf(node);
    if (type !== undefined) {
      if (!known.has(type))
        known.set(type, makersAreVisible(type) && descendantsOf(graph, type).every(makersAreVisible));
      if (known.get(type)) return type;
    }
    const file = graph.fileIndexOf(node);
    const { path = '', test } = graph.files[file] ?? {};
    const loadIsVisible = BY_IMPORT.test(path) && (test === 'test' || importedByProduction(path));
    return loadIsVisible && type === undefined ? loadOf(graph, file) : -1;
  };
});
