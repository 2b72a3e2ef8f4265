import { BlockList, isIP } from 'node:net';
import cors from '@fastify/cors';
import { AftershockError } from '../../../model/errors.ts';
import type { AccessSettings } from '../../../model/settings.ts';
import type { Server } from '../request.ts';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const version = isIP(host);
  return version === 0 ? host.toLowerCase() === 'localhost' : LOOPBACK.check(host, version === 4 ? 'ipv4' : 'ipv6');
}

const hostnameOf = (host: string): string | undefined =>
  /[@/\\?#]/.test(host) ? undefined : URL.parse(`http://${host}`)?.hostname.replace(/^\[|\]$|\.$/g, '');

/**
 * Keeps other web sites out. One can reach a service on a visitor's machine by pointing its own name at 127.0.0.1, which
 * shows in Host, or by a plain request, which shows in Origin. An address in Host is safe: nobody can re-point it.
 */
export async function checkOrigins(server: Server, access: AccessSettings, listensOn: string): Promise<void> {
  const publicNames = new Set(access.hosts.flatMap((host) => hostnameOf(host) ?? []));
  const names = new Set(['localhost', listensOn.toLowerCase(), ...publicNames]);
  const origins = access.corsOrigins
    .map((origin) => URL.parse(origin)?.origin ?? origin)
    .filter((origin) => origin !== 'null');

  function isOwnOrigin(origin: string, host: string): boolean {
    const url = URL.parse(origin);
    // Behind a proxy, Host may be an inner name while the page has the public one.
    return url !== null && (url.host === host.toLowerCase() || publicNames.has(url.host));
  }

  server.addHook('onRequest', async (request) => {
    if (request.routeOptions.config.probe) return;
    const { host = '', origin } = request.headers;
    const name = hostnameOf(host);
    if (name === undefined || !(isIP(name) || names.has(name))) {
      throw new AftershockError(
        'forbidden',
        `This service does not answer to the host "${host}". Add the name to AFTERSHOCK_HOSTS.`,
      );
    }
    if (origin !== undefined && !origins.includes(origin) && !isOwnOrigin(origin, host)) {
      throw new AftershockError(
        'forbidden',
        `Pages from "${origin}" may not call this service. Add the origin to AFTERSHOCK_CORS_ORIGINS.`,
      );
    }
  });

  if (origins.length === 0) return;
  await server.register(cors, {
    origin: origins,
    methods: ['GET', 'POST', 'DELETE'],
    exposedHeaders: ['retry-after', 'www-authenticate'],
    maxAge: 600,
    strictPreflight: false,
  });
}
