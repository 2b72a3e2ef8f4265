import type { ServerContext } from '@modelcontextprotocol/server';
import type { App } from '../../app.ts';
import type { Caller } from '../../model/caller.ts';
import { problemOf } from '../../model/problem.ts';
import type { Progress } from '../../model/repository.ts';
import { inSpan } from '../../telemetry/span.ts';
import type { Invocation } from '../../tools/tool.ts';

/** One client's view of the app. */
export interface Session {
  app: App;
  caller: Caller;
  /** Aborts when the client leaves or the server stops. */
  signal: AbortSignal;
  /** Takes an error that the client cannot mend, and is not told of in detail. */
  onFault: (error: unknown) => void;
}

const PROGRESS_EVERY_MS = 250;

/** The protocol wants progress to rise with each notice, while ours restarts with each phase. So notices are counted. */
function progressNotices({ mcpReq }: ServerContext, session: Session): Invocation['onProgress'] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  let last = { phase: '', at: 0 };
  return ({ phase, done, total }: Progress) => {
    if (mcpReq.signal.aborted || (phase === last.phase && Date.now() - last.at < PROGRESS_EVERY_MS)) return;
    last = { phase, at: Date.now() };
    const message = total > 0 ? `${phase}: ${done} of ${total}` : phase;
    mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } })
      .catch(session.onFault);
  };
}

/** Runs one call of the client in its span. What it throws has a message that the client may read. */
export async function handleCall<T>(
  session: Session,
  context: ServerContext,
  target: string,
  work: (invocation: Invocation) => Promise<T>,
): Promise<T> {
  const { method, _meta: meta } = context.mcpReq;
  const signal = AbortSignal.any([context.mcpReq.signal, session.signal]);
  const invocation = { caller: session.caller, signal, onProgress: progressNotices(context, session) };
  const headers = typeof meta?.traceparent === 'string' ? { traceparent: meta.traceparent } : undefined;
  try {
    return await inSpan(`${method} ${target}`, { 'mcp.method.name': method }, () => work(invocation), {
      kind: 'server',
      headers,
    });
  } catch (cause) {
    const { code, detail, suggestions } = problemOf(cause, session.app.settings);
    if (code === 'internal' && !signal.aborted) session.onFault(cause);
    throw new Error(`${code}: ${detail}${suggestions ? `\nSuggestions: ${suggestions.join(', ')}` : ''}`, { cause });
  }
}
