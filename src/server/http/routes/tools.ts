import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Registry } from '../../../tools/tool.ts';
import { untilAborted } from '../connections.ts';
import { PROBLEMS } from '../openapi.ts';
import type { Server } from '../request.ts';

export function toolRoutes(server: Server, registry: Registry): void {
  async function invoke(name: string, { body, caller, abandoned: signal }: FastifyRequest) {
    const { output } = await untilAborted(
      signal,
      registry.invoke(name, body === undefined ? {} : body, { caller, signal }),
    );
    return output;
  }

  for (const { name, description, input, output } of registry.tools) {
    server.post(
      `/tools/${name}`,
      {
        schema: {
          operationId: name,
          tags: ['tools'],
          summary: description.split(/(?<=[.?])\s/)[0],
          description,
          body: input,
          response: { 200: output, ...PROBLEMS },
        },
        // The registry validates, so that every kind of client reads the same errors.
        validatorCompiler: () => () => true,
      },
      (request) => invoke(name, request),
    );
  }

  // The registry refuses any other name, and suggests near ones.
  server.post('/tools/:name', { schema: { hide: true, params: z.object({ name: z.string() }) } }, (request) =>
    invoke(request.params.name, request),
  );
}
