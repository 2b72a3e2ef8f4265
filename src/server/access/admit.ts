import rateLimit from '@fastify/rate-limit';
import type { Caller } from '../../model/caller.ts';
import { AftershockError } from '../../model/errors.ts';
import type { AccessSettings } from '../../model/settings.ts';
import type { Server } from '../request.ts';
import { callersByKey } from './keys.ts';

/** Gives each request of this scope its caller, or refuses it, before its body is read. */
export async function admitCallers(server: Server, access: AccessSettings, loopback: boolean): Promise<void> {
  const keyless = access.keys.length === 0;
  const anonymous: Caller = { id: 'anonymous', write: loopback, remote: true };
  const callerOf = keyless ? () => anonymous : callersByKey(access.keys);
  const limited = access.rateLimit > 0 && !(keyless && loopback);

  await server.register(rateLimit, { global: false });
  const window = { max: access.rateLimit, timeWindow: 60_000 };
  const countByAddress = server.createRateLimit(window);
  const countByKey = server.createRateLimit({ ...window, keyGenerator: (request) => request.caller.id });

  server.addHook('onRequest', async (request, reply) => {
    const caller = callerOf(request.headers.authorization);
    if (caller) request.caller = caller;

    const count = limited && (await (caller && !keyless ? countByKey : countByAddress)(request));
    if (count && !count.isAllowed && count.isExceeded) {
      const seconds = Math.max(1, count.ttlInSeconds);
      reply.header('retry-after', seconds);
      throw new AftershockError(
        'rate_limited',
        `More than ${count.max} requests in a minute. Try again in ${seconds} s.`,
      );
    }
    if (!caller) {
      const cause = request.headers.authorization ? 'The key is not known.' : 'This service needs a key.';
      throw new AftershockError(
        'unauthorized',
        `${cause} Send "Authorization: Bearer KEY" with one of AFTERSHOCK_API_KEYS.`,
      );
    }
  });
}
