import type { App } from '../../../app.ts';
import type { Server } from '../request.ts';

export function mcpRoute(server: Server, app: App): void {
  // Only POST: no session is kept, so there is none to listen to or to delete, and any replica can take any call.
  server.post('/mcp', { schema: { hide: true } }, async (request, reply) => {
    const { answerOverHttp } = await import('../../mcp/http.ts');
    for (const [name, value] of Object.entries(reply.getHeaders()))
      if (value !== undefined) reply.raw.setHeader(name, value);
    reply.hijack();
    await answerOverHttp(request.raw, reply.raw, request.body ?? null, {
      app,
      caller: request.caller,
      signal: request.abandoned,
      onFault: (error) => request.log.error({ err: error }, 'An MCP call failed unexpectedly.'),
    });
  });
}
