import type { FastifyRequest } from 'fastify';
import { AftershockError } from '../../model/errors.ts';
import type { Server } from './request.ts';

const overloaded = (cause: string) =>
  new AftershockError(
    'overloaded',
    `${cause} Try again shortly. If it lasts, raise AFTERSHOCK_WORKERS or add a replica.`,
  );

/**
 * Refuses a request whole, before its work starts, so that no answer loses a tool call half-way. A request counts from
 * the end of its body to the start of its reply, so a slow client takes nobody's place.
 */
export function shedLoad(server: Server, most: number, isBehind: () => boolean): void {
  const underWay = new Set<FastifyRequest>();
  server.addHook('preHandler', async (request, reply) => {
    request.abandoned.throwIfAborted();
    if (underWay.size >= most)
      throw overloaded(`${most} requests are under way, which is the limit (AFTERSHOCK_MAX_REQUESTS).`);
    if (isBehind()) throw overloaded('Every worker is busy, and earlier requests are still waiting.');
    underWay.add(request);
    reply.raw.once('close', () => underWay.delete(request));
  });
  server.addHook('onSend', (request, _reply, _payload, proceed) => {
    underWay.delete(request);
    proceed();
  });
}
