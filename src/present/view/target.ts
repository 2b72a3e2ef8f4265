import type { Graph, NodeId } from '../../model/graph.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import { filesUnder, findFile, normalizePath, requireFile } from '../../search/find-file.ts';
import { requireSymbol } from '../../search/find-symbol.ts';

export type Target =
  | { kind: 'package'; id: string; paths: string[] }
  | { kind: 'file'; id: string; paths: [string] }
  | { kind: 'symbol'; id: string; paths: [string]; node: NodeId };

/** The folder, file or symbol that a view is about. The root is the empty string. */
export function targetOf(graph: Graph, at: string): Target {
  const file = findFile(graph, at);
  if (file !== undefined) return { kind: 'file', id: file, paths: [file] };

  const folder = at === '' ? './' : normalizePath(`${at}/`);
  const paths = filesUnder(graph, folder);
  if (folder === './' || paths.length > 0) return { kind: 'package', id: folder === './' ? '' : folder, paths };

  if (!splitSymbolId(at).path && at.includes('/')) requireFile(graph, at);
  const node = requireSymbol(graph, at);
  const { id, path } = graph.symbol(node);
  return { kind: 'symbol', id, paths: [path], node };
}
