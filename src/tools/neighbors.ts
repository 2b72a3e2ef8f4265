import { z } from 'zod';
import { allEdgesFrom, allEdgesTo } from '../navigate/chart.ts';
import { requireSymbol } from '../search/find-symbol.ts';
import { CONFIDENCES, type Confidence, type Graph, MODULE, type NodeId, RELATIONS } from '../model/graph.ts';
import { ownerName, symbolId } from '../model/symbol-id.ts';
import { counted, defineRepositoryTool, limited, limitField, listFields, symbolField } from './repository-tool.ts';
import { SymbolRow, symbolRow } from './rows.ts';

const HOPS = [...RELATIONS, 'contains', 'imports'] as const;

interface Hop {
  node: NodeId | undefined;
  relation: (typeof HOPS)[number];
  confidence?: Confidence;
  line?: number;
}

const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));

function incoming(graph: Graph, node: NodeId): Hop[] {
  const { path, name } = graph.symbol(node);
  const edges = allEdgesTo(graph, node);
  const hops: Hop[] = edges.map((edge) => ({ ...edge, node: edge.from }));
  if (name !== MODULE)
    return [...hops, { node: graph.node(symbolId(path, ownerName(name) ?? MODULE)), relation: 'contains' }];
  const importers = graph.importersOf(path).toSorted((a, b) => byText(a.importer, b.importer) || a.line - b.line);
  return [
    ...hops,
    ...importers.map(({ importer, line }): Hop => ({ node: graph.nodesIn(importer)[0], relation: 'imports', line })),
  ];
}

function outgoing(graph: Graph, node: NodeId): Hop[] {
  const { path, name } = graph.symbol(node);
  const edges = allEdgesFrom(graph, node);
  const members = graph
    .nodesIn(path)
    .filter((other) => other !== node && (ownerName(graph.symbol(other).name) ?? MODULE) === name);
  const imports =
    name === MODULE ? graph.importsOf(path).toSorted((a, b) => a.line - b.line || byText(a.path, b.path)) : [];
  return [
    ...edges.map((edge) => ({ ...edge, node: edge.to })),
    ...members.map((member): Hop => ({ node: member, relation: 'contains' })),
    ...imports.map((record): Hop => ({ node: graph.nodesIn(record.path)[0], relation: 'imports', line: record.line })),
  ];
}

export const neighbors = defineRepositoryTool({
  name: 'neighbors',
  description:
    'Everything one hop from a symbol, by any relation. Besides uses: overrides, members, and for path#<module> imports.',
  input: {
    symbol: symbolField,
    relations: z.array(z.enum(HOPS)).max(HOPS.length).optional().describe('Only these relations.'),
    direction: z.enum(['in', 'out', 'both']).default('both').describe('in: what points to it; out: what it points to.'),
    limit: limitField(200),
  },
  output: {
    symbol: z.string(),
    neighbors: z.array(
      SymbolRow.omit({ endLine: true }).extend({
        direction: z.enum(['in', 'out']),
        relation: z.enum(HOPS),
        confidence: z.enum(CONFIDENCES),
        useLine: z.int().optional().describe('The first such use, in the file of the symbol that points.'),
      }),
    ),
    ...listFields,
  },
  survey({ symbol, relations, direction, limit }, { graph, root }) {
    const node = requireSymbol(graph, symbol, root);
    const seen = new Set<string>();
    const sides = (['out', 'in'] as const).filter((side) => direction === 'both' || direction === side);
    const hops = sides.flatMap((side) =>
      (side === 'in' ? incoming : outgoing)(graph, node).flatMap(
        ({ node: other, relation, confidence = 'exact', line }) => {
          const key = `${side} ${other} ${relation}`;
          if (other === undefined || seen.has(key) || (relations?.length && !relations.includes(relation))) return [];
          seen.add(key);
          return { other, direction: side, relation, confidence, useLine: line };
        },
      ),
    );
    const [shown, list] = limited(hops, limit);
    const rows = shown.map(({ other, ...hop }) => {
      const { endLine: _, ...row } = symbolRow(graph, other);
      return { ...row, ...hop };
    });
    return { symbol: graph.symbol(node).id, neighbors: rows, ...list };
  },
  summarize: ({ symbol, total }) => `${counted(total, 'neighbour')} of ${symbol}`,
});
