import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Neo4jSettings, Settings } from '../model/settings.ts';
import { parseKeys } from './keys.ts';
import { badSetting, type Environment, variables } from './variables.ts';

const WEB = ['https', 'http'];
const BOLT = ['neo4j', 'neo4j+s', 'neo4j+ssc', 'bolt', 'bolt+s', 'bolt+ssc'];
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];
const SECOND = 1000;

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
    logLevel,
  };
}
