import { z } from 'zod';
import { notesOf } from '../navigate/chart.ts';
import { requireSymbol } from '../search/find-symbol.ts';
import { walk } from '../navigate/walk.ts';
import { lastWord } from '../model/symbol-id.ts';
import { counted, defineRepositoryTool, limited, limitField, listFields, symbolField } from './repository-tool.ts';
import { LooseRow, UseRow, useRow } from './rows.ts';

export const whoCalls = defineRepositoryTool({
  name: 'who_calls',
  description:
    'Every use of a symbol. Calls, constructions, reads, annotations and the rest count, and so do calls through a base type (dispatch). Uses of the same name that could not be resolved are listed apart.',
  input: {
    symbol: symbolField,
    depth: z.int().min(1).max(12).default(1).describe('1: direct uses; 2: their users too, and so on.'),
    limit: limitField(200),
  },
  output: {
    symbol: z.string(),
    callers: z.array(UseRow),
    ...listFields,
    overriddenBy: z.array(z.string()).describe('The members that replace or implement it.'),
    unresolved: z.array(LooseRow).describe('Some of the unresolved uses that may be of it. A warning counts them all.'),
  },
  survey({ symbol, depth, limit }, { graph, root, warn }) {
    const node = requireSymbol(graph, symbol, root);
    const { id, name, implicit, kind } = graph.symbol(node);
    const [steps, list] = limited(walk(graph, [node], 'callers', depth), limit);
    const { possibleUses, firstPossible, overriddenBy } = notesOf(graph, node);
    if (possibleUses > 0) {
      const message = `${counted(possibleUses, 'use')} named ${lastWord(name)} could not be resolved, and may be of ${id}.`;
      warn({ code: 'unresolved_uses', message });
    }
    if (implicit && kind !== 'constructor') {
      warn({
        code: 'implicit_uses',
        message: `The language runs ${id} with no call in the text. Ask about its type as well.`,
      });
    }
    return {
      symbol: id,
      callers: steps.map((step) => useRow(graph, step)),
      ...list,
      overriddenBy: overriddenBy.slice(0, limit),
      unresolved: firstPossible.slice(0, limit),
    };
  },
  summarize: ({ symbol, total }) => `${counted(total, 'use')} of ${symbol}`,
});
