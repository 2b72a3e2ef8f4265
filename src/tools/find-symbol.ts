import { z } from 'zod';
import { findSymbols, similarSymbols } from '../search/find-symbol.ts';
import { isProduction } from '../impact/graph/hotspots.ts';
import { SYMBOL_KINDS } from '../model/graph.ts';
import { counted, defineRepositoryTool, limited, limitField, listFields, symbolField } from './repository-tool.ts';
import { SymbolRow, symbolRow } from './rows.ts';

export const findSymbol = defineRepositoryTool({
  name: 'find_symbol',
  description: 'Where a symbol is defined. Matches whole names; on a miss it suggests near ones.',
  input: {
    name: symbolField,
    kind: z.enum(SYMBOL_KINDS).optional().describe('Only this kind.'),
    limit: limitField(50),
  },
  output: { symbols: z.array(SymbolRow), ...listFields, suggestions: z.array(z.string()).optional() },
  run({ name, kind, limit }, { graph, root }) {
    const found = findSymbols(graph, name, root)
      .filter((node) => kind === undefined || graph.kindOf(node) === kind)
      .sort((a, b) => Number(isProduction(graph, b)) - Number(isProduction(graph, a)));
    const [nodes, list] = limited(found, limit);
    return {
      symbols: nodes.map((node) => symbolRow(graph, node)),
      ...list,
      ...(found.length === 0 && { suggestions: similarSymbols(graph, name, root) }),
    };
  },
  summarize: ({ total }) => counted(total, 'definition'),
});
