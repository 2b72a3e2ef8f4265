import { PassThrough } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { App } from '../../../app.ts';
import { decodeDiff } from '../../../model/decode-text.ts';
import { ImpactAnswer, ImpactRequest } from '../../../model/impact.ts';
import { untilAborted } from '../connections.ts';
import { DIFF_TYPES, PROBLEMS } from '../openapi.ts';
import type { Problems } from '../problems.ts';
import type { Server } from '../request.ts';

const EVENT_STREAM = 'text/event-stream';
const UNBUFFERED = { 'cache-control': 'no-store, no-transform', 'x-accel-buffering': 'no' };

const { files, symbols, fileBudget } = ImpactRequest.shape;
const repeatable = (list: typeof files) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), list.unwrap()).optional();

const FieldsBesideDiff = ImpactRequest.omit({ diff: true, suppose: true }).extend({
  files: repeatable(files),
  symbols: repeatable(symbols),
  fileBudget: z.preprocess(Number, fileBudget.unwrap()).optional(),
});

const schema = {
  operationId: 'impact',
  tags: ['impact'],
  summary: 'What a change breaks, which tests must run, who should review.',
  description:
    'Give at least one of files, symbols, diff, base and question. With a raw diff as the body, the other fields go in the query string.',
  querystring: FieldsBesideDiff,
  body: ImpactRequest,
  response: {
    200: {
      description: 'The answer.',
      content: {
        'application/json': { schema: ImpactAnswer },
        [EVENT_STREAM]: {
          schema: z
            .unknown()
            .describe('Events with JSON data: draft, then tool_call, tool_result and text, then one result or error.'),
        },
      },
    },
    ...PROBLEMS,
  },
};

export function impactRoute(server: Server, app: App, options: { problems: Problems; heartbeatMs: number }): void {
  /** The reply starts with the first event or heartbeat, so an early refusal keeps its HTTP status. */
  async function streamAnswer(question: ImpactRequest, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { caller, abandoned: signal } = request;
    const body = new PassThrough();
    let opened = false;
    function write(frame: string): void {
      if (!body.writable) return;
      if (!opened) void reply.type(EVENT_STREAM).headers(UNBUFFERED).send(body);
      opened = true;
      body.write(frame);
    }
    const send = (event: string, data: unknown) => write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
    const heartbeat = setInterval(() => write(': heartbeat\n\n'), options.heartbeatMs);
    try {
      const answer = app.impact(question, { caller, signal, onEvent: ({ event, data }) => send(event, data) });
      send('result', await untilAborted(signal, answer));
    } catch (error) {
      if (!opened) throw error;
      send('error', options.problems.report(error, request));
    } finally {
      clearInterval(heartbeat);
      body.end();
    }
  }

  server.addContentTypeParser(DIFF_TYPES, { parseAs: 'buffer' }, async (_request: unknown, body: Buffer) => ({
    diff: decodeDiff(body),
  }));

  server.post('/impact', { schema }, async (request, reply) => {
    const question = { ...request.query, ...request.body };
    if (request.headers.accept?.toLowerCase().includes(EVENT_STREAM)) {
      await streamAnswer(question, request, reply);
      return reply;
    }
    const { caller, abandoned: signal } = request;
    const answer = await untilAborted(signal, app.impact(question, { caller, signal }));
    return reply.type('application/json; charset=utf-8').send(Buffer.from(JSON.stringify(answer)));
  });
}
