import { availableParallelism, homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { AftershockError } from '../model/errors.ts';
import type { ApiKey, Neo4jSettings, Settings } from '../model/settings.ts';

type Environment = Readonly<Record<string, string | undefined>>;

const badSetting = (name: string, cause: string) => new AftershockError('invalid_settings', `${name} ${cause}.`);

/** Typed readers of an environment. An empty variable counts as unset, which is how compose files pass one on. */
function variables(env: Environment) {
  const text = (name: string) => env[name]?.trim() || undefined;
  return {
    text,
    list: (name: string) => (text(name) ?? '').split(',').flatMap((item) => item.trim() || []),
    whole: (name: string, fallback: number, least: number, most: number): number => {
      const value = text(name);
      if (value === undefined) return fallback;
      if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
      throw badSetting(name, `must be a whole number from ${least} to ${most}, and is ${JSON.stringify(value)}`);
    },
    /** The value stays out of the error, since a URL may hold a password. */
    url: (name: string, schemes: readonly string[]): string | undefined => {
      const value = text(name);
      if (value === undefined || schemes.includes(URL.parse(value)?.protocol.slice(0, -1) ?? '')) return value;
      throw badSetting(name, `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`);
    },
  };
}

/** Reads `KEY[:read|write[:repo+repo…]]`, comma-separated. An error gives the entry's position, never its text. */
function parseKeys(text: string): ApiKey[] {
  const keys: ApiKey[] = [];
  for (const [index, entry] of text.split(',').entries()) {
    if (!entry.trim()) continue;
    const refuse = (cause: string) =>
      new AftershockError(
        'invalid_settings',
        `Entry ${index + 1} of AFTERSHOCK_API_KEYS ${cause}. Write each as KEY, KEY:read, KEY:write or KEY:read:repo+repo.`,
      );
    const [key = '', access = 'read', list, ...rest] = entry.split(':').map((part) => part.trim());
    if (!/^[!-~]+$/.test(key)) throw refuse('has a key that is empty, or holds a space or a character beyond ASCII');
    if (access !== 'read' && access !== 'write') throw refuse('has an access level other than read or write');
    if (rest.length > 0) throw refuse('has more than three parts');
    const repos = list?.split('+').map((name) => name.trim());
    if (repos?.includes('')) throw refuse('has an empty repository name');
    if (keys.some((other) => other.key === key)) throw refuse('repeats an earlier key');
    keys.push({ key, write: access === 'write', ...(repos && { repos }) });
  }
  if (keys.length === 0 && text.trim()) {
    throw new AftershockError('invalid_settings', 'AFTERSHOCK_API_KEYS is set but holds no key. Add one, or unset it.');
  }
  return keys;
}

const WEB = ['https', 'http'];
const BOLT = ['neo4j', 'neo4j+s', 'neo4j+ssc', 'bolt', 'bolt+s', 'bolt+ssc'];
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];
const SECOND = 1000;
/** Each worker holds its own snapshots, so memory sets the limit on a machine with many cores. */
const MOST_DEFAULT_WORKERS = 4;

/** Neither a settings file nor a client's JSON passes through a shell, so `~` is expanded here. */
const folder = (path: string) => resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));

function cacheFolder(env: Environment): string {
  if (env.XDG_CACHE_HOME) return env.XDG_CACHE_HOME;
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  if (process.platform === 'win32' && env.LOCALAPPDATA) return env.LOCALAPPDATA;
  return join(homedir(), '.cache');
}

function readNeo4j(env: Environment): Neo4jSettings | undefined {
  const { text, url } = variables(env);
  const uri = url('NEO4J_URI', BOLT);
  if (!uri) return undefined;
  const { username, password } = new URL(uri);
  if (username || password)
    throw badSetting('NEO4J_URI', 'holds credentials. Put them in NEO4J_USERNAME and NEO4J_PASSWORD');
  if (!env.NEO4J_PASSWORD) {
    throw badSetting('NEO4J_PASSWORD', 'is missing, though NEO4J_URI is set. Set it, or unset NEO4J_URI to use SQLite');
  }
  return {
    uri,
    username: text('NEO4J_USERNAME') ?? text('NEO4J_USER') ?? 'neo4j',
    password: env.NEO4J_PASSWORD,
    database: text('NEO4J_DATABASE'),
  };
}

function origin(text: string): string {
  const url = URL.parse(text);
  if (url && WEB.includes(url.protocol.slice(0, -1)) && url.pathname === '/') return url.origin;
  throw badSetting(
    'AFTERSHOCK_CORS_ORIGINS',
    `lists ${JSON.stringify(text)}, which is not an origin such as https://chat.example.com`,
  );
}

/** Every setting, checked. docs/settings.md describes them. */
export function readSettings(env: Environment): Settings {
  const { text, list, whole, url } = variables(env);
  const anthropicKey = text('ANTHROPIC_API_KEY');
  const voyageKey = text('VOYAGE_API_KEY');
  const logLevel = text('AFTERSHOCK_LOG_LEVEL')?.toLowerCase() ?? 'info';
  if (!LOG_LEVELS.includes(logLevel))
    throw badSetting('AFTERSHOCK_LOG_LEVEL', `must be one of ${LOG_LEVELS.join(', ')}`);
  return {
    home: folder(text('AFTERSHOCK_HOME') ?? join(cacheFolder(env), 'aftershock')),
    neo4j: readNeo4j(env),
    voyage: voyageKey
      ? {
          apiKey: voyageKey,
          baseUrl: url('VOYAGE_BASE_URL', WEB),
          model: text('AFTERSHOCK_EMBEDDING_MODEL') ?? 'voyage-code-4',
        }
      : undefined,
    agent: {
      anthropic: anthropicKey
        ? {
            apiKey: anthropicKey,
            baseUrl: url('ANTHROPIC_BASE_URL', WEB),
            model: text('AFTERSHOCK_MODEL') ?? 'claude-sonnet-5-6',
          }
        : undefined,
      maxTurns: whole('AFTERSHOCK_MAX_TURNS', 6, 1, 50),
      sourceBudget: whole('AFTERSHOCK_SOURCE_BUDGET', 60_000, 0, 10_000_000),
      tokenBudget: whole('AFTERSHOCK_TOKEN_BUDGET', 400_000, 1, 100_000_000),
      deadlineMs: whole('AFTERSHOCK_AGENT_DEADLINE_SECONDS', 120, 1, 3600) * SECOND,
      concurrency: whole('AFTERSHOCK_AGENT_CONCURRENCY', 16, 1, 10_000),
      threadTtlMs: whole('AFTERSHOCK_THREAD_TTL_SECONDS', 7 * 86_400, 1, 365 * 86_400) * SECOND,
    },
    access: {
      keys: parseKeys(text('AFTERSHOCK_API_KEYS') ?? ''),
      corsOrigins: list('AFTERSHOCK_CORS_ORIGINS').map(origin),
      hosts: list('AFTERSHOCK_HOSTS').map((host) => host.toLowerCase()),
      rateLimit: whole('AFTERSHOCK_RATE_LIMIT', 6000, 1, 100_000_000),
      indexFolders: list('AFTERSHOCK_INDEX_FOLDERS').map(folder),
      indexHosts: list('AFTERSHOCK_INDEX_HOSTS').map((host) => host.toLowerCase()),
    },
    fetchIntervalMs: whole('AFTERSHOCK_FETCH_INTERVAL_SECONDS', 300, 0, 7 * 86_400) * SECOND,
    threadBytes: whole('AFTERSHOCK_THREADS_MB', 200, 1, 1_000_000) * 2 ** 20,
    workers: whole('AFTERSHOCK_WORKERS', Math.min(availableParallelism(), MOST_DEFAULT_WORKERS), 1, 256),
    maxRequests: whole('AFTERSHOCK_MAX_REQUESTS', 128, 1, 100_000),
    logLevel,
  };
}
