import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { prose } from '../../present/escape.ts';
import { fromGraph } from '../conclude.ts';
import type { Draft } from '../draft.ts';
import type { Run } from '../run.ts';
import { type Part, plan } from './plan.ts';
import { blocksOf, type Planner } from './planner.ts';

const callId = (position: number) => `call_${position + 1}`;

function describe(part: Part, position: number, results: MessageParam | undefined): string {
  if (typeof part === 'string') return part;
  const result = blocksOf(results)
    .filter((block) => block.type === 'tool_result')
    .find((block) => block.tool_use_id === callId(position));
  if (typeof result?.content !== 'string') throw new Error(`The call of ${part.name} has no result.`);
  return result.is_error ? prose(result.content) : part.describe(JSON.parse(result.content));
}

/** Answers from the words of a question, with no model: one turn of tool calls, then their results in words. */
export function deterministicPlanner(run: Run, draft: Draft): Planner {
  const { parts, rows } = plan(draft);
  const calls = parts.flatMap((part, position) =>
    typeof part === 'string'
      ? []
      : { type: 'tool_use' as const, id: callId(position), name: part.name, input: { limit: rows, ...part.input } },
  );
  return {
    open: () => [{ role: 'user', content: draft.question?.text ?? '' }],
    async next(messages) {
      if (messages.length === 1 && calls.length > 0) return { role: 'assistant', content: calls };
      const text = parts
        .map((part, position) => describe(part, position, messages.at(-1)))
        .filter(Boolean)
        .join('\n\n');
      if (text) run.emit({ event: 'text', data: { delta: text } });
      return { role: 'assistant', content: text };
    },
    conclude: async (text) => fromGraph(draft, text),
  };
}
