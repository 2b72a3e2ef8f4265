import type { MessageParam, ToolResultBlockParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { AftershockError } from '../model/errors.ts';
import { inSpan } from '../telemetry/span.ts';
import { MODEL_RESULT_CHARACTERS } from '../tools/tool.ts';
import type { Draft } from './rank.ts';
import type { Run } from './run.ts';

export const CALLS_PER_TURN = 12;
/** The tools whose results quote source, and so draw on the source budget. */
const QUOTES_SOURCE = new Set(['read_source', 'search_text']);
/** Below this, a result would hold little besides its own field names. */
const SMALLEST_READ = 400;

interface Outcome {
  content: string;
  summary: string;
  isError: boolean;
  output?: unknown;
}

const refuse = (message: string) => new AftershockError('invalid_request', message);

async function invoke(
  run: Run,
  call: ToolUseBlockParam,
  position: number,
  maxCharacters: number,
  preferences: object,
): Promise<Outcome> {
  const { toolbox, signal } = run;
  const names = (await toolbox.tools()).map((tool) => tool.name);
  if (!names.includes(call.name)) {
    throw new AftershockError('unknown_tool', `There is no such tool. The tools are ${names.join(', ')}.`);
  }
  if (position >= CALLS_PER_TURN) throw refuse(`At most ${CALLS_PER_TURN} tools run in one turn.`);
  if (typeof call.input !== 'object' || !call.input) throw refuse('The arguments must be a JSON object.');
  if (maxCharacters < SMALLEST_READ) {
    throw refuse(`Too little is left of the budget${QUOTES_SOURCE.has(call.name) ? ' for reading source' : ''}.`);
  }

  // Its result may become the answer, which must keep to what the user asked for.
  const input = call.name === 'impact_of' ? { ...call.input, ...preferences } : call.input;
  const { output, whole, summary } = await toolbox.invoke(call.name, input, { maxCharacters, signal });
  return {
    content: JSON.stringify(output).slice(0, maxCharacters).toWellFormed(),
    summary,
    isError: false,
    output: whole,
  };
}

function failed(error: unknown): Outcome {
  if (!(error instanceof AftershockError)) throw error;
  const hint = error.suggestions.length > 0 ? ` Near matches: ${error.suggestions.join(', ')}` : '';
  const content = `${error.code}: ${error.message}${hint}`.slice(0, MODEL_RESULT_CHARACTERS).toWellFormed();
  return { content, summary: error.message, isError: true };
}

/** Runs the calls of one turn side by side. They share equally the planner's `room`, and what is left of the source budget. */
export async function runToolCalls(
  run: Run,
  calls: readonly ToolUseBlockParam[],
  { sourceRead, draft }: { sourceRead: number; draft: Draft },
  room: number,
) {
  const readers = calls.slice(0, CALLS_PER_TURN).filter((call) => QUOTES_SOURCE.has(call.name)).length;
  const share = Math.min(MODEL_RESULT_CHARACTERS, Math.floor(room / calls.length));
  const sourceShare = Math.min(share, Math.floor((run.settings.sourceBudget - sourceRead) / readers));
  const tools = await run.toolbox.tools();

  const outcomes = await Promise.all(
    calls.map(async (call, position) => {
      const { id, name, input } = call;
      run.emit({ event: 'tool_call', data: { id, name, input } });
      // A name that the model made up is its own text, which stays out of spans.
      const tool = tools.some((known) => known.name === name) ? name : 'unknown';
      const attributes = { tool, 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': tool };
      const outcome = await inSpan('agent.tool_call', attributes, () =>
        invoke(run, call, position, QUOTES_SOURCE.has(name) ? sourceShare : share, draft.preferences),
      ).catch(failed);
      run.emit({ event: 'tool_result', data: { id, summary: outcome.summary, isError: outcome.isError } });
      return { ...outcome, call };
    }),
  );

  const answered = outcomes.filter((outcome) => !outcome.isError);
  const content = outcomes.map((outcome) => result(outcome.call, outcome.content, outcome.isError));
  return {
    messages: [{ role: 'user', content } satisfies MessageParam],
    sourceRead: answered.reduce((sum, each) => sum + (QUOTES_SOURCE.has(each.call.name) ? each.content.length : 0), 0),
    findings: answered.map(({ call, output }) => ({ call, output })),
  };
}

/** The API wants a result for every call, also for those that will not run. */
export function declineToolCalls(calls: readonly ToolUseBlockParam[], instruction: string): MessageParam {
  const declined = calls.map((call) => result(call, 'Not run: the budget for this question is spent.', true));
  return { role: 'user', content: [...declined, { type: 'text', text: instruction }] };
}

function result(call: ToolUseBlockParam, content: string, isError: boolean): ToolResultBlockParam {
  return { type: 'tool_result', tool_use_id: call.id, content, is_error: isError };
}
