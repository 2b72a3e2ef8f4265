import { Anthropic } from '@anthropic-ai/sdk';
import type { Message, MessageParam, Tool as ToolParam } from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import type { AgentSettings } from '../../model/settings.ts';
import { recordTokens } from '../../telemetry/metrics.ts';
import { inSpan, type Span } from '../../telemetry/span.ts';
import type { Tool } from '../../tools/tool.ts';
import { fromModel } from '../conclude.ts';
import { prompt } from '../prompts.ts';
import type { Run } from '../run.ts';
import type { Exchange } from '../threads.ts';
import { withoutVerdict } from '../verdict.ts';
import { briefing } from './briefing.ts';
import { failureOfError, failureOfStop, fetchWithin } from './claude-failures.ts';
import { type Planner, textOf } from './planner.ts';
import { tokenBudget } from './token-budget.ts';

/** The API sends pings while the model thinks, so a silence this long is a dead connection. */
const SILENCE_MS = 45_000;
const CACHED = { type: 'ephemeral' } as const;

function toolParam(tool: Tool): ToolParam {
  const { properties: { repo: _pinned, ...properties } = {}, required } = z.toJSONSchema(tool.input, { io: 'input' });
  return {
    name: tool.name,
    description: tool.description,
    input_schema: { type: 'object', properties, required: required?.filter((name) => name !== 'repo') },
  };
}

/** Adds a reply to the usage, and gives its tokens, which are the size of the conversation so far. */
function account(run: Run, model: string, { usage, stop_reason: stop, id }: Message, span: Span): number {
  const cacheRead = usage.cache_read_input_tokens ?? 0;
  const cacheWrite = usage.cache_creation_input_tokens ?? 0;
  const input = usage.input_tokens + cacheRead + cacheWrite;
  const output = usage.output_tokens;
  run.usage.turns += 1;
  run.usage.inputTokens += input;
  run.usage.outputTokens += output;
  recordTokens(model, { input, output });
  span.setAttributes({
    input_tokens: input,
    output_tokens: output,
    'gen_ai.usage.input_tokens': input,
    'gen_ai.usage.output_tokens': output,
    'gen_ai.usage.cache_read.input_tokens': cacheRead,
    'gen_ai.usage.cache_creation.input_tokens': cacheWrite,
    'gen_ai.response.id': id,
    'gen_ai.response.finish_reasons': stop ? [stop] : [],
  });
  return input + output;
}

export async function claudePlanner(
  run: Run,
  { apiKey, baseUrl, model }: NonNullable<AgentSettings['anthropic']>,
  earlier: readonly Exchange[],
): Promise<Planner> {
  const client = new Anthropic({
    apiKey,
    baseURL: baseUrl ?? null,
    timeout: SILENCE_MS,
    streamIdleTimeout: SILENCE_MS,
    maxRetries: 1,
    fetch: fetchWithin(run.deadline),
    // The SDK's own span would count every token a second time, and its log would go to standard output.
    openTelemetry: false,
    logLevel: 'off',
  });
  const prefix = {
    model,
    tools: (await run.toolbox.tools()).map(toolParam),
    // This breakpoint caches the tools and rules for every question; the one below follows the growing conversation.
    system: [{ type: 'text' as const, text: prompt('system'), cache_control: CACHED }],
    cache_control: CACHED,
  };
  const budget = tokenBudget(run, prefix, (messages) =>
    client.messages.countTokens({ ...prefix, messages }, { signal: run.signal, maxRetries: 0 }),
  );
  let spoken = false;

  async function ask(messages: MessageParam[], wantsTools: boolean, span: Span): Promise<MessageParam> {
    const { tools, maxTokens } = await budget.allow(messages, wantsTools);
    span.setAttributes({ 'gen_ai.request.max_tokens': maxTokens });
    const request = {
      ...prefix,
      messages,
      max_tokens: maxTokens,
      tool_choice: { type: tools ? 'auto' : 'none' } as const,
    };
    const stream = client.messages.stream(request, { signal: run.signal });
    let gap = spoken ? '\n\n' : '';
    const visible = withoutVerdict((delta) => {
      run.emit({ event: 'text', data: { delta: gap + delta } });
      [gap, spoken] = ['', true];
    });
    let started: Message | undefined;
    stream.on('streamEvent', (_, snapshot) => (started = snapshot)).on('text', visible.write);

    const reply = await stream.finalMessage().catch((error: unknown) => {
      if (started) account(run, model, started, span);
      throw run.signal.aborted ? error : failureOfError(error);
    });
    visible.end();
    budget.spent(account(run, model, reply, span), messages.length + 1);
    const failure = failureOfStop(reply.stop_reason);
    if (failure) throw failure;

    const runsTools = tools && reply.stop_reason === 'tool_use';
    return { role: 'assistant', content: runsTools ? reply.content : textOf(reply) };
  }

  const attributes = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'anthropic',
    'gen_ai.request.model': model,
  };
  return {
    conclude: (state, text) => fromModel(run.toolbox, state, text),
    room: budget.room,
    open: (draft) => briefing(draft, earlier, run.settings),
    next: ({ messages }, { tools }) =>
      inSpan('agent.llm_call', attributes, (span) => ask(messages, tools, span), { kind: 'client' }),
  };
}
