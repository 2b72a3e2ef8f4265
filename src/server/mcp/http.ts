import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { App } from '../../app.ts';
import { createMcpServer } from './create-server.ts';

/** Answers one streamable HTTP request on a server made for its caller alone. */
export async function answerOverHttp(app: App, request: FastifyRequest, reply: FastifyReply): Promise<void> {
  for (const [name, value] of Object.entries(reply.getHeaders()))
    if (value !== undefined) reply.raw.setHeader(name, value);
  reply.hijack();
  const onFault = (error: unknown) => request.log.error({ err: error }, 'An MCP call failed unexpectedly.');
  const session = { app, caller: request.caller, signal: request.abandoned, onFault };
  const handler = createMcpHandler(() => createMcpServer(session));
  try {
    await toNodeHandler(handler, { onerror: onFault })(request.raw, reply.raw, request.body ?? null);
  } finally {
    await handler.close();
  }
}
