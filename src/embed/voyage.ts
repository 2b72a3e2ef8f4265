import { setTimeout as sleep } from 'node:timers/promises';
import { VoyageAIClient, VoyageAIError } from 'voyageai';
import { messageOf } from '../model/errors.ts';
import type { VoyageSettings } from '../model/settings.ts';
import { inSpan } from '../telemetry/span.ts';

const ATTEMPTS = 4;
const ATTEMPT_LIMIT_MS = 30_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 60_000;
/** Stands for no reply at all. */
const UNREACHED = 599;

/** Voyage would not take so many tokens: in one request, or in this minute. */
export class TooManyTokens extends Error {}

export interface Embedded {
  vectors: Int8Array[];
  tokens: number;
}

/** A quarter of the size of floats. Scale is lost, which a cosine ignores. */
export function quantize(floats: readonly number[]): Int8Array {
  const largest = floats.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Int8Array.from(floats, (value) => Math.round((127 * value) / largest));
}

/** Reads the whole reply, and never rejects: on a rejection the SDK leaves a timer that keeps the process alive. */
const wholeReply: typeof fetch = async (url, request) => {
  try {
    const response = await fetch(url, request);
    return new Response(await response.arrayBuffer(), response);
  } catch (error) {
    const detail = error instanceof Error && error.cause ? messageOf(error.cause) : 'no reply in time';
    return Response.json({ detail }, { status: UNREACHED });
  }
};

function retryDelay(error: unknown, attempt: number): number | undefined {
  if (attempt >= ATTEMPTS || !(error instanceof VoyageAIError)) return undefined;
  const status = error.statusCode ?? UNREACHED;
  if (status < 500 && status !== 408 && status !== 429) return undefined;
  const asked = Number(error.rawResponse?.headers.get('retry-after')) * 1000;
  // Rate limits are counted by the minute, so their waits add up to more than one.
  const first = status === 429 ? 28 * FIRST_RETRY_MS : FIRST_RETRY_MS;
  return Math.min(asked || first * 3 ** (attempt - 1), LONGEST_RETRY_MS);
}

function explain(error: unknown): Error {
  if (!(error instanceof VoyageAIError)) return new Error(`Voyage failed: ${messageOf(error)}`, { cause: error });
  const { statusCode: status, body } = error;
  const detail = typeof body === 'object' && body !== null && 'detail' in body ? String(body.detail).slice(0, 200) : '';
  if (status === 401 || status === 403) return new Error('Voyage refused the key: check VOYAGE_API_KEY');
  const tooMany = status === 429 || (status === 400 && /batch/i.test(detail));
  return new (tooMany ? TooManyTokens : Error)(
    `Voyage ${status === UNREACHED ? 'did not answer' : `answered ${status}`}${detail && ` (${detail})`}`,
  );
}

/** One request, tried again on a rate limit, a fault or a lost connection. The SDK's own retries cannot be aborted. */
export function embedTexts(
  { apiKey, baseUrl, model }: VoyageSettings,
  input: string[],
  inputType: 'document' | 'query',
  signal?: AbortSignal,
  { waitOutLimit = true } = {},
): Promise<Embedded> {
  const client = new VoyageAIClient({ apiKey, baseUrl, maxRetries: 0, fetch: wholeReply });

  async function request(): Promise<Embedded> {
    const abortSignal = AbortSignal.any([AbortSignal.timeout(ATTEMPT_LIMIT_MS), ...(signal ? [signal] : [])]);
    const { data, usage } = await client.embed({ input, model, inputType }, { abortSignal });
    const byIndex = new Map(data?.map(({ index, embedding }) => [index, embedding]));
    const vectors = input.map((_, index) => quantize(byIndex.get(index) ?? []));
    if (!vectors.every((vector) => vector.some(Boolean))) throw new Error('its reply lacks a vector');
    return { vectors, tokens: usage?.totalTokens ?? 0 };
  }

  const attributes = { 'gen_ai.operation.name': 'embeddings', 'gen_ai.request.model': model };
  return inSpan(
    'embeddings',
    attributes,
    async (span) => {
      for (let attempt = 1; ; attempt++) {
        try {
          const embedded = await request();
          span.setAttributes({ 'gen_ai.usage.input_tokens': embedded.tokens });
          return embedded;
        } catch (error) {
          const failure = explain(error);
          const delay = failure instanceof TooManyTokens && !waitOutLimit ? undefined : retryDelay(error, attempt);
          if (delay === undefined || !(await sleep(delay, true, { signal }).catch(() => false))) throw failure;
        }
      }
    },
    { kind: 'client' },
  );
}
