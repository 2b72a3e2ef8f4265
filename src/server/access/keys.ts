import { hash, scryptSync } from 'node:crypto';
import type { Caller } from '../../model/caller.ts';
import type { ApiKey } from '../../model/settings.ts';

const BEARER = /^bearer +(\S+)$/i;

/** The same on every replica. It is stored and logged, so it comes from a slow hash that hides even a poor key. */
const idOf = (key: string): string => `key-${scryptSync(key, 'aftershock caller', 9, { N: 4096 }).toString('hex')}`;

/** Finds the caller that an Authorization header stands for. Looking up a digest takes no time that tells of the key. */
export function callersByKey(keys: readonly ApiKey[]): (authorization: string | undefined) => Caller | undefined {
  const callers = new Map<string, Caller>(
    keys.map(({ key, write, repos }) => [hash('sha256', key), { id: idOf(key), write, repos, remote: true }]),
  );
  return (authorization) => {
    const key = BEARER.exec(authorization ?? '')?.[1];
    return key === undefined ? undefined : callers.get(hash('sha256', key));
  };
}
