import { AftershockError, messageOf } from '../../model/errors.ts';
import type { Neo4jSettings } from '../../model/settings.ts';

const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');

function remedy(code: string, { database }: Neo4jSettings): string {
  if (/Security\.(Unauthorized|AuthenticationRateLimit|CredentialsExpired)/.test(code)) {
    return 'refused the sign-in. Check NEO4J_USERNAME and NEO4J_PASSWORD';
  }
  if (code.includes('Security.')) return 'refused this work. An indexer must be allowed to write and to create indexes';
  if (code.includes('DatabaseNotFound')) return `has no database ${database ?? 'for this user'}. Check NEO4J_DATABASE`;
  if (code.startsWith('Neo.')) return 'could not do this. See its log';
  return 'does not answer. Start it, or check NEO4J_URI';
}

/** Says what a failure of the driver means for the user. */
export function explain(error: unknown, settings: Neo4jSettings): AftershockError {
  if (error instanceof AftershockError) return error;
  // The driver puts its general advice first, and the real cause last.
  const detail = messageOf(error).split('Caused by: ').at(-1)?.split('\n')[0]?.slice(0, 300);
  const message = `Neo4j at ${settings.uri} ${remedy(codeOf(error), settings)}. (${detail})`;
  return new AftershockError('store_unavailable', message, { cause: error });
}
