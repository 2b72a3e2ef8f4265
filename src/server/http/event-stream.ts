import { PassThrough } from 'node:stream';
import type { FastifyReply } from 'fastify';

export const EVENT_STREAM = 'text/event-stream';

export interface EventStream {
  readonly opened: boolean;
  send(event: string, data: unknown): void;
  end(): void;
}

/** Server-sent events. The reply starts with the first event or heartbeat, so an early refusal keeps its HTTP status. */
export function eventStream(reply: FastifyReply, heartbeatMs: number): EventStream {
  let body: PassThrough | undefined;

  function write(frame: string): void {
    if (!body) {
      body = new PassThrough();
      void reply
        .type(EVENT_STREAM)
        .headers({ 'cache-control': 'no-store, no-transform', 'x-accel-buffering': 'no' })
        .send(body);
    }
    if (body.writable) body.write(frame);
  }

  const heartbeat = setInterval(() => write(': heartbeat\n\n'), heartbeatMs);
  let ended = false;
  return {
    get opened() {
      return body !== undefined;
    },
    send(event, data) {
      if (!ended) write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
    },
    end() {
      ended = true;
      clearInterval(heartbeat);
      body?.end();
    },
  };
}
