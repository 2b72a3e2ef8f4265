import type { LocalApp } from '../../app.ts';
import { AftershockError, messageOf } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';
import { firstIndexOf } from '../first-index.ts';
import { servedApp } from '../served-app.ts';
import { stopRequest } from '../stop-request.ts';
import { Pool } from '../workers/pool.ts';
import { pooledApp } from '../workers/pooled-app.ts';
import { observeIndexAge } from '../../telemetry/metrics.ts';
import { isLoopback } from './access/origins.ts';
import { buildServer, DEFAULT_HOST } from './build-server.ts';
import type { Server } from './request.ts';

export interface ServeOptions {
  port: number;
  host?: string;
  /** Folders and git URLs. */
  sources: readonly string[];
  /** False: serve what the store holds, and write no index. */
  index: boolean;
  /** Listen beyond loopback although there are no keys. */
  allowAnonymous?: boolean;
}

/** How long a question waits for the first index before it gets a 503. */
const PATIENCE_MS = 5000;

async function listen(server: Server, host: string, port: number): Promise<void> {
  try {
    await server.listen({ host, port, listenTextResolver: (url) => `Listening on ${url}` });
  } catch (cause) {
    throw new AftershockError(
      'invalid_settings',
      `Cannot listen on ${host}:${port} (${messageOf(cause)}). Choose another --port or --host.`,
      { cause },
    );
  }
}

/** Each of these takes a tenth of a second or more, for which its first request would hold up all the others. */
async function warmUp(server: Server, { agent }: Settings): Promise<void> {
  await Promise.all([
    import('../mcp/http.ts'),
    import('../../agent/investigate.ts'),
    agent.anthropic && import('../../agent/planners/claude.ts'),
  ]);
  await server.ready();
  server.swagger();
}

/** Listens, indexes the sources, and serves until SIGTERM or SIGINT. Closing the app is left to its maker. */
export async function serve(app: LocalApp, options: ServeOptions): Promise<void> {
  const { port, host = DEFAULT_HOST, sources, index, allowAnonymous } = options;
  const { catalog, settings } = app;
  const open = !isLoopback(host) && settings.access.keys.length === 0;
  if (open && !allowAnonymous) {
    throw new AftershockError(
      'invalid_settings',
      `On ${host}, anyone who can reach this machine could read the source. Set AFTERSHOCK_API_KEYS, or pass --allow-anonymous.`,
    );
  }

  const { signal, stopped, stop } = stopRequest();
  const firstIndex = firstIndexOf(catalog, index ? sources : []);
  const pool = new Pool(app, (error) => server.log.error({ err: error }, 'A worker failed.'));
  const server = await buildServer(servedApp(pooledApp(app, pool), firstIndex, PATIENCE_MS), { host, pool });
  const notes = server.log;
  const stopObserving = observeIndexAge(() => catalog.list());

  async function indexAndServe(): Promise<void> {
    await firstIndex.run(notes, signal);
    notes.info(`Ready on ${server.listeningOrigin}`);
    await stopped;
  }

  try {
    await warmUp(server, settings);
    await listen(server, host, port);
    pool.grow();
    if (open) notes.warn('No key is needed: anyone who can reach this service can read its repositories.');
    await Promise.race([stopped, indexAndServe()]);
    notes.info('Stopping.');
  } finally {
    stop();
    stopObserving();
    await server.close();
    await pool.close();
  }
}
