import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { App } from '../../../app.ts';
import { decodeDiff } from '../../../model/decode-text.ts';
import { ImpactAnswer, ImpactRequest } from '../../../model/impact.ts';
import { untilAborted } from '../connections.ts';
import { EVENT_STREAM, eventStream } from '../event-stream.ts';
import { DIFF_TYPES, PROBLEMS } from '../openapi.ts';
import type { Problems } from '../problems.ts';
import type { Server } from '../request.ts';

const { files, symbols, fileBudget } = ImpactRequest.shape;
const repeatable = (list: typeof files) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), list.unwrap()).optional();

const FieldsBesideDiff = ImpactRequest.omit({ diff: true }).extend({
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
  async function streamAnswer(question: ImpactRequest, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { caller, abandoned: signal } = request;
    const stream = eventStream(reply, options.heartbeatMs);
    try {
      const answer = app.impact(question, { caller, signal, onEvent: ({ event, data }) => stream.send(event, data) });
      stream.send('result', await untilAborted(signal, answer));
    } catch (error) {
      if (!stream.opened) throw error;
      stream.send('error', options.problems.report(error, request));
    } finally {
      stream.end();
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
    return reply.type('application/json; charset=utf-8').send(JSON.stringify(answer));
  });
}
