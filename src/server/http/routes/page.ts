import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { Server } from '../request.ts';

/** The same folder from src/ and from dist/. */
export const PAGE_FOLDER = join(import.meta.dirname, '../../../../dist/web');

/** Nothing inline and nothing from outside, so text from a repository or a model can neither run nor load anything. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export async function pageRoutes(server: Server, folder: string): Promise<void> {
  if (!existsSync(folder)) {
    server.get('/', { schema: { hide: true } }, (_request, reply) => reply.redirect('/docs'));
    return;
  }
  server.addHook('onRequest', async (_request, reply) => void reply.header('content-security-policy', POLICY));
  await server.register(fastifyStatic, {
    root: folder,
    wildcard: false,
    cacheControl: false,
    // The names of the bundler's assets hold a hash of their content.
    setHeaders: (reply, path) =>
      void reply.header(
        'cache-control',
        path.startsWith(join(folder, 'assets') + sep) ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });
}
