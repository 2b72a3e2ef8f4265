import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { PlannerFailure } from '../failure.ts';
import type { Run } from '../run.ts';

const MAX_OUTPUT_TOKENS = 8192;
/** The least that is worth asking a reply for. */
const SHORTEST_REPLY = 300;
/** Kept for the closing reply, and the message that asks for it. */
const CLOSING = 2000;
/** The API adds text of its own for tools and turns, and calls its count an estimate. */
const MARGIN = 200;
const TOOL_PROMPT = 1000;

/** A token is at least one byte. */
const mostTokens = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

/**
 * Keeps a question within its tokens. Each call pays for the whole conversation again, so a call may use tools only if
 * the closing call can be paid for after it. `count` asks the API, and is used only where the sure bound is too tight.
 */
export function tokenBudget(
  { settings, usage }: Run,
  prefix: object,
  count: (messages: MessageParam[]) => Promise<{ input_tokens: number }>,
) {
  let known = { tokens: mostTokens(prefix) + TOOL_PROMPT, messages: 0 };
  const left = () => settings.tokenBudget - usage.inputTokens - usage.outputTokens;

  return {
    room: () => left() - known.tokens - CLOSING,
    /** The first so many messages have turned out to be this many tokens. */
    spent: (tokens: number, messages: number) => void (known = { tokens, messages }),

    async allow(messages: MessageParam[], wantsTools: boolean): Promise<{ tools: boolean; maxTokens: number }> {
      let input = known.tokens + mostTokens(messages.slice(known.messages)) + MARGIN;
      if (left() < 2 * (input + MAX_OUTPUT_TOKENS) + CLOSING) {
        // Not every server that speaks this API can count. The bound then stands.
        const [counted] = await Promise.allSettled([count(messages)]);
        if (counted.status === 'fulfilled' && counted.value.input_tokens > 0)
          input = counted.value.input_tokens + MARGIN;
      }
      const beforeClosing = Math.floor((left() - 2 * input - CLOSING) / 2);
      const tools = wantsTools && beforeClosing >= SHORTEST_REPLY;
      const maxTokens = Math.min(MAX_OUTPUT_TOKENS, tools ? beforeClosing : left() - input);
      if (maxTokens >= SHORTEST_REPLY) return { tools, maxTokens };
      const message = `The budget of ${settings.tokenBudget} tokens is too small for this question. Raise AFTERSHOCK_TOKEN_BUDGET.`;
      throw new PlannerFailure('model_budget', message);
    },
  };
}
