import { hash, scryptSync } from 'node:crypto';
import rateLimit from '@fastify/rate-limit';
import type { Caller } from '../../../model/caller.ts';
import { AftershockError } from '../../../model/errors.ts';
import type { AccessSettings, ApiKey } from '../../../model/settings.ts';
import type { Server } from '../request.ts';

const BEARER = /^bearer +(\S+)$/i;

/** The same on every replica. It is stored and logged, so it comes from a slow hash that hides even a poor key. */
const idOf = (key: string): string => `key-${scryptSync(key, 'aftershock caller', 9, { N: 4096 }).toString('hex')}`;

/** Finds the caller that an Authorization header stands for. Looking up a digest takes no time that tells of the key. */
function callersByKey(keys: readonly ApiKey[]): (authorization: string | undefined) => Caller | undefined {
  const callers = new Map<string, Caller>(
    keys.map(({ key, write, repos }) => [hash('sha256', key), { id: idOf(key), write, repos, remote: true }]),
  );
  return (authorization) => {
    const key = BEARER.exec(authorization ?? '')?.[1];
    return key === undefined ? undefined : callers.get(hash('sha256', key));
  };
}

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
