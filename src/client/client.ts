import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { ThreadView } from '../agent/threads.ts';
import type { Completion, GraphView, IndexState, Overview, Suite, ViewRelation } from '../present/view/shapes.ts';
import type { ImpactAnswer, ImpactEvent, ImpactRequest } from '../model/impact.ts';
import type { ToolTypes } from '../tools/all.ts';
import { parseReply, ProblemError, problemIn } from './problem.ts';

export type { Exchange, ThreadView } from '../agent/threads.ts';
export type {
  Completion,
  GraphView,
  IndexState,
  Overview,
  Suite,
  ViewLink,
  ViewNode,
  ViewRelation,
} from '../present/view/shapes.ts';
export type { ImpactAnswer, ImpactEvent, ImpactRequest } from '../model/impact.ts';
export type { ToolTypes } from '../tools/all.ts';
export { ProblemError } from './problem.ts';

export interface ClientOptions {
  /** Where the service is, with any path that a proxy puts before it. */
  baseUrl: string;
  apiKey?: string;
  /** Called when the service refuses the key. The call still throws. */
  onUnauthorized?: () => void;
}

export interface CallOptions {
  /** Aborting hangs up, which stops the work on the server. */
  signal?: AbortSignal;
}

type UrlParameters = Record<string, string | number | boolean | readonly string[] | undefined>;

const EVENTS: readonly string[] = ['draft', 'tool_call', 'tool_result', 'text'] satisfies ImpactEvent['event'][];
const isKnown = (event: string | undefined): event is ImpactEvent['event'] => EVENTS.includes(event ?? '');

/** Reads the stream of `/impact` to its result. Events that a later service adds are skipped. */
async function readEvents(response: Response, onEvent: (event: ImpactEvent) => void): Promise<ImpactAnswer> {
  const reader = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      const { event, data } = next.value;
      if (event === 'result') return parseReply(data);
      if (event === 'error') throw new ProblemError(parseReply(data));
      if (isKnown(event)) onEvent({ event, data: parseReply<never>(data) });
    }
  } finally {
    // Hanging up is what stops the run if `onEvent` threw. A stream that failed has given its error already.
    await Promise.allSettled([reader?.cancel()]);
  }
  throw new ProblemError({
    status: 502,
    code: 'bad_response',
    detail: 'The stream ended before its result. Ask again.',
  });
}

export function createClient({ baseUrl, apiKey, onUnauthorized }: ClientOptions) {
  async function send(method: string, path: string, options: CallOptions & { body?: object; accept?: string } = {}) {
    const { body, accept = 'application/json', signal } = options;
    const headers = {
      accept,
      ...(body && { 'content-type': 'application/json' }),
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    };
    const url = `${baseUrl.replace(/\/$/, '')}/${path}`;
    const response = await fetch(url, { method, headers, signal, ...(body && { body: JSON.stringify(body) }) });
    if (response.status === 401) onUnauthorized?.();
    if (!response.ok) throw await problemIn(response);
    return response;
  }

  const json = async <Reply>(...request: Parameters<typeof send>) =>
    parseReply<Reply>(await (await send(...request)).text());

  function view<Reply>(repo: string, name: string, query: UrlParameters, options?: CallOptions) {
    const pairs = Object.entries(query).flatMap(([key, value = []]) =>
      [value].flat().map((one) => [key, String(one)] as [string, string]),
    );
    return json<Reply>(
      'GET',
      `repos/${encodeURIComponent(repo)}/${name}?${new URLSearchParams(pairs).toString()}`,
      options,
    );
  }

  return {
    /** With `onEvent`, the draft, tool calls and text arrive before the result. */
    impact: async (
      request: ImpactRequest,
      options: CallOptions & { onEvent?: (event: ImpactEvent) => void } = {},
    ): Promise<ImpactAnswer> => {
      const { signal, onEvent } = options;
      if (!onEvent) return json('POST', 'impact', { body: request, signal });
      return readEvents(await send('POST', 'impact', { body: request, signal, accept: 'text/event-stream' }), onEvent);
    },
    tool: <Name extends keyof ToolTypes>(
      name: Name,
      input: ToolTypes[Name]['input'],
      options?: CallOptions,
    ): Promise<ToolTypes[Name]['output']> =>
      json('POST', `tools/${encodeURIComponent(name)}`, { ...options, body: input }),

    thread: (id: string, options?: CallOptions): Promise<ThreadView> =>
      json('GET', `threads/${encodeURIComponent(id)}`, options),
    deleteThread: async (id: string, options?: CallOptions): Promise<void> => {
      await send('DELETE', `threads/${encodeURIComponent(id)}`, options);
    },

    /** Throws `indexing` or `store_unavailable` until the service can answer. */
    ready: async (options?: CallOptions): Promise<void> => {
      await json('GET', 'readyz', options);
    },
    overview: (repo: string, options?: CallOptions): Promise<Overview> => view(repo, 'overview', {}, options),
    state: (repo: string, options?: CallOptions): Promise<IndexState> => view(repo, 'state', {}, options),
    services: (repo: string, options?: CallOptions): Promise<GraphView> => view(repo, 'services', {}, options),
    suite: (repo: string, options?: CallOptions): Promise<Suite> => view(repo, 'suite', {}, options),
    complete: (
      repo: string,
      query: { text?: string; limit?: number },
      options?: CallOptions,
    ): Promise<{ completions: Completion[] }> => view(repo, 'complete', query, options),
    explore: (
      repo: string,
      query: { at?: string; relations?: readonly ViewRelation[]; tests?: boolean },
      options?: CallOptions,
    ): Promise<GraphView> => view(repo, 'explore', query, options),
    reach: (
      repo: string,
      query: { at: string; hops?: number; minCount?: number },
      options?: CallOptions,
    ): Promise<GraphView> => view(repo, 'reach', query, options),
  };
}

export type Client = ReturnType<typeof createClient>;
