import type { MessageParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { Conclusion, Investigation } from '../conclude.ts';
import type { Draft } from '../rank.ts';

/** Decides the next step. Both planners speak Anthropic's message types, so one graph runs either. */
export interface Planner {
  /** The conversation up to the planner's first turn, with the graph's answer in it. */
  open(draft: Draft): MessageParam[];
  /** The assistant's next message: tool calls, or the closing text. */
  next(state: Investigation, options: { tools: boolean }): Promise<MessageParam>;
  /** How many characters of tool results it can still afford to read. */
  room(): number;
  /** The answer that the closing text makes. */
  conclude(state: Investigation, text: string): Promise<Conclusion>;
}

export const blocksOf = (message: MessageParam | undefined) =>
  typeof message?.content === 'string' ? [{ type: 'text' as const, text: message.content }] : (message?.content ?? []);

export const toolCallsOf = (message: MessageParam | undefined): ToolUseBlockParam[] =>
  blocksOf(message).filter((block) => block.type === 'tool_use');

export const textOf = (message: MessageParam | undefined): string =>
  blocksOf(message)
    .map((block) => (block.type === 'text' ? block.text : ''))
    .join('');
