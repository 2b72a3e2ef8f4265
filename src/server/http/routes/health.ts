import { z } from 'zod';
import type { App } from '../../../app.ts';
import { AftershockError } from '../../../model/errors.ts';
import { PROBLEMS } from '../openapi.ts';
import type { Server } from '../request.ts';

const probe = (operationId: string, summary: string) => ({
  config: { probe: true },
  schema: {
    operationId,
    summary,
    tags: ['health'],
    security: [],
    response: { 200: z.object({ status: z.literal('ok') }), ...PROBLEMS },
  },
});

const OK = { status: 'ok' } as const;

export function healthRoutes(server: Server, app: App): void {
  server.get('/healthz', probe('health', 'The process is alive.'), async () => OK);
  server.get('/readyz', probe('readiness', 'Every repository is indexed, and the store answers.'), async (request) => {
    await app.ping().catch((cause: unknown) => {
      if (!(cause instanceof AftershockError) || cause.code === 'indexing') throw cause;
      // Anyone may ask, and the cause can name a host, a folder or a repository.
      request.log.warn(cause.message);
      throw new AftershockError(
        cause.status === 503 ? cause.code : 'store_unavailable',
        'The service is not ready. Its log has the cause.',
        { cause },
      );
    });
    return OK;
  });
}
