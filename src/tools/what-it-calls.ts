import { z } from 'zod';
import { notesOf } from '../navigate/chart.ts';
import { requireSymbol } from '../search/find-symbol.ts';
import { walk } from '../navigate/walk.ts';
import { counted, defineRepositoryTool, limited, limitField, listFields, symbolField } from './repository-tool.ts';
import { LooseRow, UseRow, useRow } from './rows.ts';

export const whatItCalls = defineRepositoryTool({
  name: 'what_it_calls',
  description:
    'What a symbol uses inside the repository. A call through a base type lists each implementation, as dispatch.',
  input: {
    symbol: symbolField,
    depth: z.int().min(1).max(12).default(1).describe('1: direct uses; 2: what those use too, and so on.'),
    limit: limitField(200),
  },
  output: {
    symbol: z.string(),
    callees: z.array(UseRow),
    ...listFields,
    unresolved: z.array(LooseRow).describe('Its uses that could not be resolved, though the repository has that name.'),
  },
  survey({ symbol, depth, limit }, { graph, root }) {
    const node = requireSymbol(graph, symbol, root);
    const { id } = graph.symbol(node);
    const seen = new Set<string>();
    const once = walk(graph, [node], 'callees', depth).filter(({ node: callee, edge }) => {
      const key = `${callee} ${edge.relation}`;
      return !seen.has(key) && seen.add(key);
    });
    const [steps, list] = limited(once, limit);
    return {
      symbol: id,
      callees: steps.map((step) => useRow(graph, step)),
      ...list,
      unresolved: notesOf(graph, node).unresolved.slice(0, limit),
    };
  },
  summarize: ({ symbol, total }) => `${symbol} uses ${counted(total, 'symbol')}`,
});
