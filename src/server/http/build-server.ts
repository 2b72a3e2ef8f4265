import Fastify from 'fastify';
import { validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import type { App } from '../../app.ts';
import type { Pool } from '../workers/pool.ts';
import { performOn } from '../workers/tasks.ts';
import { admitCallers } from './access/admit.ts';
import { checkOrigins, isLoopback } from './access/origins.ts';
import { parseBodies } from './bodies.ts';
import { watchConnections } from './connections.ts';
import { BODY_BYTES, LIMITS, type Limits } from './limits.ts';
import { logOptions, type LogStream } from './log.ts';
import { observeRequests } from './observe.ts';
import { describeApi } from './openapi.ts';
import { createProblems, refuseClient, refuseUnmatched } from './problems.ts';
import type { Server } from './request.ts';
import { healthRoutes } from './routes/health.ts';
import { impactRoute } from './routes/impact.ts';
import { PAGE_FOLDER, pageRoutes } from './routes/page.ts';
import { recordingRoute } from './routes/recording.ts';
import { threadRoutes } from './routes/threads.ts';
import { toolRoutes } from './routes/tools.ts';
import { viewRoutes } from './routes/view.ts';
import { shedLoad } from './shed-load.ts';

export const DEFAULT_HOST = '127.0.0.1';

export interface ServerOptions {
  /** Where it will listen, which decides what a caller with no key may do. */
  host?: string;
  log?: LogStream;
  limits?: Partial<Limits>;
  pageFolder?: string;
  /** Without one, views and uploads are worked out in this process. */
  pool?: Pick<Pool, 'perform' | 'waitMs'>;
}

/** The whole service, not yet listening. */
export async function buildServer(app: App, options: ServerOptions = {}): Promise<Server> {
  const { host = DEFAULT_HOST, log = process.stderr, pageFolder = PAGE_FOLDER, pool } = options;
  const { settings } = app;
  const limits = { ...LIMITS, ...options.limits };
  const problems = createProblems(settings);
  const perform = pool?.perform ?? performOn(app);

  const server = Fastify({
    ...logOptions(settings, log),
    bodyLimit: BODY_BYTES,
    http: {
      requestTimeout: limits.slowClientMs,
      headersTimeout: limits.slowClientMs,
      connectionsCheckingInterval: limits.slowClientMs / 4,
    },
    requestTimeout: limits.slowClientMs,
    routerOptions: { maxParamLength: 4096 },
    clientErrorHandler: refuseClient(settings),
    return503OnClosing: false,
    frameworkErrors: (error, request, reply) => problems.send(error, request, reply),
  }).withTypeProvider<ZodTypeProvider>();

  server.setValidatorCompiler(validatorCompiler);
  // Replies are typed by their schemas already. Checking a long one again would cost more than writing it.
  server.setSerializerCompiler(() => (reply) => JSON.stringify(reply));
  server.setErrorHandler((error, request, reply) => problems.send(error, request, reply));
  server.decorateRequest('caller').decorateRequest('failure');

  observeRequests(server);
  watchConnections(server, limits);
  server.addHook('onRequest', async (_request, reply) => {
    reply.headers({ 'x-content-type-options': 'nosniff', 'referrer-policy': 'no-referrer' });
  });
  await checkOrigins(server, settings.access, host);
  refuseUnmatched(server);
  parseBodies(server, limits.bodyBytesAtOnce);

  await describeApi(server);
  healthRoutes(server, app);
  await server.register((page: Server) => pageRoutes(page, pageFolder));

  // Every route that tells of a repository belongs in this scope.
  await server.register(async (api: Server) => {
    await admitCallers(api, settings.access, isLoopback(host));
    shedLoad(api, settings.maxRequests, () => pool !== undefined && pool.waitMs() > limits.queueWaitMs);
    await api.register(async (scope: Server) => impactRoute(scope, app, { problems, heartbeatMs: limits.heartbeatMs }));
    await api.register(async (scope: Server) => recordingRoute(scope, app.registry, perform));
    toolRoutes(api, app.registry);
    threadRoutes(api, app.threads);
    viewRoutes(api, app.registry, perform);
    // Only POST: no session is kept, so there is none to listen to or to delete, and any replica can take any call.
    api.post('/mcp', { schema: { hide: true } }, async (request, reply) =>
      (await import('../mcp/http.ts')).answerOverHttp(app, request, reply),
    );
  });
  return server;
}
