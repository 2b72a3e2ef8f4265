import { randomUUID } from 'node:crypto';
import type { Attributes, SpanContext } from '@opentelemetry/api';
import { SCOPE, telemetry } from './api.ts';

export interface Span {
  setAttributes(attributes: Attributes): void;
  /** Marks the span as failed. `type` is a code, never a message: messages can quote source or a secret. */
  fail(type: string): void;
}

export interface SpanOptions {
  kind?: 'server' | 'client';
  /** The headers of an incoming request, whose `traceparent` this span continues. */
  headers?: Record<string, string | string[] | undefined>;
}

const NO_SPAN: Span = { setAttributes() {}, fail() {} };

function errorType(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown';
  return 'code' in error && typeof error.code === 'string' ? error.code : error.constructor.name;
}

/** Runs `work` in a span, which gets `latency_ms` and ends when the work settles. A throw marks it as failed. */
export async function inSpan<T>(
  name: string,
  attributes: Attributes,
  work: (span: Span) => T | Promise<T>,
  options: SpanOptions = {},
): Promise<T> {
  const { api } = telemetry;
  if (!api) return work(NO_SPAN);

  const parent = options.headers ? api.propagation.extract(api.ROOT_CONTEXT, options.headers) : api.context.active();
  const kind = options.kind && { server: api.SpanKind.SERVER, client: api.SpanKind.CLIENT }[options.kind];
  const started = performance.now();
  return api.trace.getTracer(SCOPE).startActiveSpan(name, { attributes, kind }, parent, async (active) => {
    const span: Span = {
      setAttributes: (more) => void active.setAttributes(more),
      fail: (type) =>
        void active.setAttribute('error.type', type).setStatus({ code: api.SpanStatusCode.ERROR, message: type }),
    };
    try {
      return await work(span);
    } catch (error) {
      span.fail(errorType(error));
      throw error;
    } finally {
      active.setAttribute('latency_ms', Math.round(performance.now() - started)).end();
    }
  });
}

/** A span as plain data, for another process to continue. */
export type SpanLink = Pick<SpanContext, 'traceId' | 'spanId' | 'traceFlags'> & { state?: string };

export function activeSpan(): SpanLink | undefined {
  const span = telemetry.api?.trace.getActiveSpan()?.spanContext();
  if (!span) return undefined;
  return {
    traceId: span.traceId,
    spanId: span.spanId,
    traceFlags: span.traceFlags,
    state: span.traceState?.serialize(),
  };
}

/** Makes `parent` the parent of the spans that `work` starts. */
export function underSpan<T>(parent: SpanLink | undefined, work: () => T): T {
  const { api } = telemetry;
  if (!api || !parent) return work();
  const { state, ...ids } = parent;
  const context = api.trace.setSpanContext(api.ROOT_CONTEXT, { ...ids, traceState: api.createTraceState(state) });
  return api.context.with(context, work);
}

/** The id of the trace in progress. With no exporter there is no trace, and the id is a fresh one of the same form. */
export function traceId(): string {
  const context = telemetry.api?.trace.getActiveSpan()?.spanContext();
  return context && telemetry.api?.isSpanContextValid(context) ? context.traceId : randomUUID().replaceAll('-', '');
}
