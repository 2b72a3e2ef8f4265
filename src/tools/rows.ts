import { z } from 'zod';
import type { Step } from '../navigate/walk.ts';
import { AftershockError, type Warning } from '../model/errors.ts';
import { CONFIDENCES, type Graph, type NodeId, RELATIONS, SYMBOL_KINDS } from '../model/graph.ts';
import { requireFile } from '../search/find-file.ts';
import { requireSymbol } from '../search/find-symbol.ts';

export const SymbolRow = z.object({
  id: z.string(),
  file: z.string(),
  symbol: z.string(),
  kind: z.enum(SYMBOL_KINDS),
  line: z.int(),
  endLine: z.int(),
});

export function symbolRow(graph: Graph, node: NodeId): z.output<typeof SymbolRow> {
  const { id, path, name, kind, line, endLine } = graph.symbol(node);
  return { id, file: path, symbol: name, kind, line, endLine };
}

export const UseRow = z.object({
  file: z.string(),
  symbol: z.string(),
  line: z.int().describe('A line of `file`: the use for a caller, the definition for a callee.'),
  depth: z.int(),
  relation: z.enum(RELATIONS),
  confidence: z.enum(CONFIDENCES).describe('That of the least sure step on the way.'),
  via: z.string().optional().describe('Beyond depth 1, the symbol one step nearer.'),
});

export function useRow(graph: Graph, { node, via, depth, edge, confidence }: Step): z.output<typeof UseRow> {
  const { path, name, line } = graph.symbol(node);
  return {
    file: path,
    symbol: name,
    line: edge.from === node ? edge.line : line,
    depth,
    relation: edge.relation,
    confidence,
    ...(depth > 1 && { via: graph.symbol(via).id }),
  };
}

export const LooseRow = z.object({ file: z.string(), symbol: z.string(), line: z.int(), name: z.string() });

/** For a tool that takes a symbol or a file. */
export function placeOf(graph: Graph, { symbol, file }: { symbol?: string; file?: string }, root?: string) {
  if (file !== undefined && symbol === undefined) return { path: requireFile(graph, file, root) };
  if (symbol === undefined || file !== undefined) {
    throw new AftershockError('invalid_request', 'Give either symbol or file, and not both.');
  }
  const found = graph.symbol(requireSymbol(graph, symbol, root));
  return { path: found.path, symbol: found };
}

/** Says so if the graph does not hold all of this file. */
export function blindFile(graph: Graph, path: string): Warning | undefined {
  const status = graph.file(path)?.status;
  if (status === 'parsed') return undefined;
  const cause = status === 'text' ? 'not source' : status === 'partial' ? 'syntax errors' : status?.replace('_', ' ');
  return {
    code: 'blind_spot',
    message: `The graph cannot see all of ${path} (${cause}). A search of the text finds mentions of it.`,
  };
}
