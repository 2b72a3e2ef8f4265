import { z } from 'zod';
import { hotspotsOf } from '../impact/graph/hotspots.ts';
import { defineRepositoryTool, limited, limitField, listFields } from './repository-tool.ts';
import { SymbolRow, symbolRow } from './rows.ts';

export const hotspots = defineRepositoryTool({
  name: 'hotspots',
  description: 'The most used symbols, by their distinct callers outside tests.',
  input: { limit: limitField(20) },
  output: { hotspots: z.array(SymbolRow.extend({ callers: z.int(), testCallers: z.int() })), ...listFields },
  run({ limit }, { graph }) {
    const [spots, list] = limited(hotspotsOf(graph), limit);
    return { hotspots: spots.map(({ node, ...counts }) => ({ ...symbolRow(graph, node), ...counts })), ...list };
  },
  summarize: ({ hotspots: [first] }) => (first ? `${first.id} is the most used symbol` : 'No symbol is used'),
});
