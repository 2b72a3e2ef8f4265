import { AftershockError } from '../model/errors.ts';
import { redactUrls } from './redact.ts';

export interface Remote {
  /** Names the repository, however its URL was spelled. It holds no secret. */
  origin: string;
  /** The last part of its path, without `.git`. */
  name: string;
  /** In lower case, with its port unless that is the default; empty for `file:`. */
  host: string;
  /** What git is given. It holds no secret either. */
  url: string;
}

const SCHEME = /^([a-z][a-z0-9+.-]*):\/\//i;
// `user@host:path`. Without a user the host needs a dot, and the path must not be a line number: `a.py:12`.
const SCP_LIKE = /^(?:(\w[\w.-]*)@(\w[\w.-]*)|(\w[\w-]*(?:\.[\w-]+)+)):(?!\d+$|:|\/\/)(\S+)$/;
export const PROTOCOLS = ['https', 'http', 'ssh', 'git', 'file'];

/** Whether `source` is meant as a URL and not as a folder. `parseRemote` may still refuse it. */
export const isGitUrl = (source: string): boolean => SCHEME.test(source) || SCP_LIKE.test(source);

export function parseRemote(source: string): Remote {
  const { url, host, path } = SCHEME.test(source) ? parseUrl(source) : parseScpLike(source);
  const bare = (text: string) => text.replace(/\/?\.git$/, '');
  const name = bare(path).split('/').at(-1) || host;
  if (!name) throw refusal('it names no repository');
  // On disk, `x` and `x.git` can be two repositories.
  return { origin: host ? bare(url) : url, name, host, url };
}

/** The user and password of an HTTP URL. A token may be either. */
export function credentialsIn(source: string): { username: string; password: string } | undefined {
  const url = URL.parse(source);
  if (!url?.protocol.startsWith('http') || !(url.username || url.password)) return undefined;
  return { username: decoded(url.username), password: decoded(url.password) };
}

/** Git gets the URL as written anew from its parts, so it cannot read another host out of it than we did. */
function parseUrl(source: string) {
  const parsed = URL.parse(source.replace(/^git\+/i, ''));
  if (!parsed) throw refusal('it is not well formed. Percent-encode any /, ? or # in a password');
  const scheme = parsed.protocol.slice(0, -1);
  if (!PROTOCOLS.includes(scheme)) throw refusal(`${scheme} is not one of ${PROTOCOLS.join(', ')}`);
  const host = parsed.host.toLowerCase();
  if (scheme === 'file' ? host !== '' : !/^(\w[\w.-]*|\[[\da-f:]+\])(:\d+)?$/.test(host)) {
    throw refusal('its host is not valid');
  }
  // An unencoded / in a password makes the rest of it look like a path.
  if (host && /^\/[^/]*@/.test(parsed.pathname)) throw refusal('its password holds a /. Write that as %2F');
  const user = scheme === 'ssh' && parsed.username ? `${parsed.username}@` : '';
  if (user && !/^\w[\w.-]*@$/.test(user)) throw refusal('its user name is not valid');
  const path = parsed.pathname.replace(/\/+$/, '');
  return { url: `${scheme}://${user}${host}${path}`, host, path: decoded(path) };
}

function parseScpLike(source: string) {
  const [, user, hostWithUser, hostAlone, rest = ''] = SCP_LIKE.exec(source) ?? [];
  const host = (hostWithUser ?? hostAlone)?.toLowerCase();
  // Git takes `@[host]:` anywhere in the text for the host, and `first.last:password@host` is no path.
  if (host === undefined || /^-|[@[\]\p{Cc}]/u.test(rest)) {
    throw refusal(`${redactUrls(source).replace(/^.*@/s, '')} is neither scheme://host/path nor user@host:path`);
  }
  const path = rest.replace(/\/+$/, '');
  return { url: `${user ? `${user}@` : ''}${host}:${path}`, host, path };
}

function decoded(text: string): string {
  const bytes = text.replaceAll(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  const result = Buffer.from(bytes, 'latin1').toString();
  if (/\p{Cc}/u.test(result)) throw refusal('it holds a control character');
  return result;
}

// The URL is not quoted: where it cannot be parsed, its secrets cannot be found.
const refusal = (why: string) => new AftershockError('invalid_request', `The git URL cannot be used: ${why}.`);
