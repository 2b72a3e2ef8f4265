import { randomUUID } from 'node:crypto';
import type { Caller } from '../model/caller.ts';
import { AftershockError, messageOf } from '../model/errors.ts';
import type { ImpactAnswer, ImpactEvent, ImpactRequest } from '../model/impact.ts';
import type { Settings } from '../model/settings.ts';
import type { Threads } from '../model/thread.ts';
import { subjectOf } from '../present/reply/subject.ts';
import { recordAnswer } from '../telemetry/metrics.ts';
import { inSpan, type Span, traceId } from '../telemetry/span.ts';
import type { Registry } from '../tools/tool.ts';
import type { Conclusion } from './conclude.ts';
import { type Draft, rank } from './rank.ts';
import { openToolbox } from './run.ts';
import { continueThread, inBackground, readThread, startThread, type ThreadView } from './threads.ts';

export interface ImpactOptions {
  caller: Caller;
  signal?: AbortSignal;
  onEvent?: (event: ImpactEvent) => void;
}

export type Impact = (request: ImpactRequest, options: ImpactOptions) => Promise<ImpactAnswer>;

const NO_KEY = {
  code: 'no_model_key',
  message: 'Agent mode needs ANTHROPIC_API_KEY. This answer comes from the graph and history alone.',
};

const asItIs = ({ change, answer }: Draft): Conclusion => ({ change, answer, mode: 'graph', unrecognized: [] });

export function createImpact(parts: { settings: Settings; registry: Registry; threads: Threads }): Impact {
  const { registry, threads } = parts;
  const settings = parts.settings.agent;
  let agentRuns = 0;

  async function repoOf(request: ImpactRequest, thread: ThreadView | undefined, caller: Caller): Promise<string> {
    const repo = await registry.repoName(request.repo ?? thread?.repo, caller);
    if (!thread || thread.repo === repo) return repo;
    throw new AftershockError('invalid_request', `The thread is about ${thread.repo}. Start a new one for ${repo}.`);
  }

  async function answer(request: ImpactRequest, options: ImpactOptions, withModel: boolean, span: Span) {
    const { caller, signal, onEvent: emit = () => {} } = options;
    const started = performance.now();
    const thread = request.thread ? await readThread(threads, request.thread, caller) : undefined;
    const earlier = thread?.exchanges ?? [];
    const toolbox = openToolbox(registry, await repoOf(request, thread, caller), caller, signal);
    const usage = { turns: 0, inputTokens: 0, outputTokens: 0 };
    const ids = { traceId: traceId(), thread: thread?.id ?? randomUUID() };
    const complete = (
      draft: Draft,
      { change, answer: graph, mode, explanation, unrecognized }: Conclusion,
    ): ImpactAnswer => ({
      ...graph,
      mode,
      ...(explanation && { explanation }),
      ...((change ?? draft.kept) && { subject: change ? subjectOf(change, graph) : draft.kept }),
      ...(draft.doubt && mode === 'graph' && { choices: draft.doubt.choices }),
      unrecognized,
      warnings: request.mode === 'agent' && !withModel ? [...graph.warnings, NO_KEY] : graph.warnings,
      usage: { ...usage, latencyMs: Math.round(performance.now() - started) },
      ...ids,
    });
    function save({ question }: Draft, { change }: Conclusion, result: ImpactAnswer, stopped?: true) {
      const head = {
        id: ids.thread,
        owner: caller.id,
        repo: toolbox.repo,
        expiresAt: Date.now() + settings.threadTtlMs,
      };
      const reading = question && { text: question.text, intents: question.intents, edit: question.edit?.edit };
      const exchange = { at: new Date().toISOString(), request, change, reading, stopped, answer: result };
      return (thread ? continueThread : startThread)(threads, head, exchange);
    }

    // A client that has seen the draft may stop the rest, and still follow up on its subject.
    const ended = new AbortController();
    let ranking: Promise<Draft> | undefined;
    const ranked = () =>
      (ranking ??= inSpan('agent.rank', {}, async () => {
        const draft = await rank(toolbox, request, earlier, withModel);
        const early = complete(draft, asItIs(draft));
        signal?.addEventListener('abort', () => inBackground(save(draft, asItIs(draft), early, true)), {
          signal: ended.signal,
        });
        emit({ event: 'draft', data: early });
        return draft;
      }));

    // With no question and no model, a planner has nothing to add, and loading LangGraph would take 0.6 s.
    const plain = !withModel && !request.question?.trim();
    const session = { toolbox, settings, usage, emit, signal, rank: ranked };
    const concluding = plain
      ? ranked().then(asItIs)
      : (await import('./investigate.ts')).investigate(session, withModel, earlier);
    const conclusion = await concluding.finally(() => ended.abort());
    signal?.throwIfAborted();

    const draft = await ranked();
    const result = complete(draft, conclusion);
    span.setAttributes({ repo: toolbox.repo, mode: result.mode, turns: usage.turns });
    if (conclusion.fallback) span.fail(conclusion.fallback);
    recordAnswer(result.mode, conclusion.fallback);

    const saving = save(draft, conclusion, result);
    if (plain && !thread) {
      inBackground(saving);
      return result;
    }
    return saving.then(
      () => result,
      (error: unknown) => withUnsavedThread(result, error),
    );
  }

  return (request, options) =>
    inSpan('agent.run', { 'gen_ai.operation.name': 'invoke_agent' }, async (span) => {
      if (!settings.anthropic || request.mode === 'graph') return answer(request, options, false, span);
      if (agentRuns >= settings.concurrency) {
        const message = `${agentRuns} agent runs are under way, which is the limit. Try again shortly, or ask in graph mode.`;
        throw new AftershockError('rate_limited', message);
      }
      agentRuns += 1;
      return answer(request, options, true, span).finally(() => (agentRuns -= 1));
    });
}

function withUnsavedThread(answer: ImpactAnswer, error: unknown): ImpactAnswer {
  const cause = error instanceof AftershockError ? messageOf(error) : 'The store refused the write.';
  const warning = { code: 'thread_not_saved', message: `This exchange was not saved to its thread. ${cause}` };
  return { ...answer, warnings: [...answer.warnings, warning] };
}
