import { z } from 'zod';
import { searchSymbols } from '../search/search-symbols.ts';
import { counted, defineRepositoryTool, limited, limitField, listFields } from './repository-tool.ts';
import { SymbolRow, symbolRow } from './rows.ts';

export const semanticSearch = defineRepositoryTool({
  name: 'semantic_search',
  description:
    'Symbols by meaning, for when you do not know the name. Searches names and source, and embeddings where there are any.',
  input: { query: z.string().min(1).max(2000).describe('What the code does, in words.'), limit: limitField(10) },
  output: {
    symbols: z.array(
      SymbolRow.extend({
        score: z.number(),
        matched: z.array(z.string()).describe("The query's words that it holds."),
      }),
    ),
    ...listFields,
    total: z.int().describe('How many were found. The search stops one past the limit.'),
  },
  async run({ query, limit }, { graph, repository }) {
    const [matches, list] = limited(await searchSymbols(repository, query, limit + 1), limit);
    const symbols = matches.map(({ symbol, score, matched }) => ({
      ...symbolRow(graph, symbol.node),
      score: Number(score.toFixed(3)),
      matched,
    }));
    return { symbols, ...list };
  },
  summarize: ({ symbols }) => counted(symbols.length, 'symbol'),
});
