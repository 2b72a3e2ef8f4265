import { z } from 'zod';
import type { App } from '../../app.ts';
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
  server.get('/readyz', probe('readiness', 'Every repository is indexed, and the store answers.'), async () => {
    await app.ping();
    return OK;
  });
}
