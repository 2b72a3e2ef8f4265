import { AftershockError } from '../../model/errors.ts';
import type { Server } from '../request.ts';

const METHODS = ['GET', 'POST', 'DELETE'] as const;

export function refuseUnmatched(server: Server): void {
  // In a hook, since a not-found handler would first read and judge the body.
  server.addHook('onRequest', async (request, reply) => {
    if (!request.is404) return;
    const [url = ''] = request.url.split('?');
    const allowed = METHODS.filter((method) => server.findRoute({ method, url }));
    if (allowed.length === 0)
      throw new AftershockError('not_found', `There is no route ${url}. /docs lists the routes.`);
    reply.header('allow', allowed.join(', '));
    throw new AftershockError('method_not_allowed', `${url} takes ${allowed.join(' or ')}, not ${request.method}.`);
  });
}
