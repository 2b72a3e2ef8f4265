import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { createMcpServer } from './create-server.ts';
import type { Session } from './session.ts';

/** Answers one streamable HTTP request, whose body is already parsed, on a server made for its caller alone. */
export async function answerOverHttp(
  request: IncomingMessage,
  response: ServerResponse,
  body: unknown,
  session: Session,
): Promise<void> {
  const handler = createMcpHandler(() => createMcpServer(session));
  try {
    await toNodeHandler(handler, { onerror: session.onFault })(request, response, body);
  } finally {
    await handler.close();
  }
}
