import { mkdtemp, mkdir, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { once } from 'node:events';
import { join } from 'node:path';
import { git } from '../git/run.ts';
import { messageOf } from '../model/errors.ts';
import { withoutSecrets } from '../model/secrets.ts';
import type { Settings } from '../model/settings.ts';
import { openCatalog } from '../app.ts';
import { sure } from '../model/sure.ts';

export interface Finding {
  check: string;
  status: 'ok' | 'off' | 'warning' | 'failed';
  detail: string;
}

type Check = (settings: Settings) => Promise<Omit<Finding, 'check'>>;

const PATIENCE_MS = 8000;
/** The first that takes configuration from the environment, which is how a repository's own is overruled. */
const OLDEST_GIT = '2.31';
const ok = (detail: string) => ({ status: 'ok', detail }) as const;
const off = (detail: string) => ({ status: 'off', detail }) as const;
const failed = (detail: string) => ({ status: 'failed', detail }) as const;

const gitVersion: Check = async () => {
  const version = (await git(process.cwd(), ['version'])).trim().replace('git version ', '');
  return version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) >= 0
    ? ok(version)
    : failed(`This is git ${version}. Install ${OLDEST_GIT} or later.`);
};

const home: Check = async (settings) => {
  try {
    await mkdir(settings.home, { recursive: true });
    await rm(await mkdtemp(join(settings.home, 'doctor-')), { recursive: true });
    return ok(settings.home);
  } catch (error) {
    return failed(`Cannot write to ${settings.home}: ${messageOf(error)}. Set AFTERSHOCK_HOME to a folder of yours.`);
  }
};

const parsers: Check = async () => {
  const { extractFacts } = await import('../extract/extract-facts.ts');
  return extractFacts('check.py', 'def check(): pass\n').then(
    () => ok('The grammars load.'),
    (error: unknown) => failed(`${messageOf(error)}. Install Aftershock again, or in its clone run \`npm run build\`.`),
  );
};

/** A check that needs the store. */
const withCatalog =
  (check: (parts: Awaited<ReturnType<typeof openCatalog>>) => ReturnType<Check>): Check =>
  async (settings) => {
    const parts = await openCatalog(settings, { role: 'reader', lifetime: 'command' });
    return check(parts).finally(() => parts.close());
  };

const store = withCatalog(async (parts) => {
  await parts.store.ping();
  const { length } = await parts.store.list();
  return ok(
    `${parts.store.kind === 'neo4j' ? 'Neo4j' : 'SQLite'}, with ${length} ${length === 1 ? 'repository' : 'repositories'}.`,
  );
});

const repository = withCatalog(async ({ catalog }) => {
  const { root, name } = await catalog.locate(process.cwd());
  if (name === undefined) return off(`${root} is not indexed yet. Run \`aftershock index\`.`);
  const { snapshot, warnings } = await catalog.open(name);
  if (warnings.length > 0) return { status: 'warning', detail: warnings.map(({ message }) => message).join(' ') };
  return ok(`${name}: ${snapshot.graph.files.length} files, indexed at ${snapshot.manifest.indexedAt}.`);
});

const AT_FAULT: Record<number, string> = {
  401: 'ANTHROPIC_API_KEY',
  403: 'ANTHROPIC_API_KEY',
  404: 'AFTERSHOCK_MODEL',
};

const claude: Check = async ({ agent: { anthropic } }) => {
  if (!anthropic)
    return off('Answers come from the graph and history. Set ANTHROPIC_API_KEY to let Claude investigate.');
  const { default: Anthropic } = await import('@anthropic-ai/sdk');
  const client = new Anthropic({
    apiKey: anthropic.apiKey,
    authToken: null,
    baseURL: anthropic.baseUrl,
    maxRetries: 0,
    timeout: PATIENCE_MS,
  });
  try {
    // Counting tokens is free, and needs both the key and the model to be right.
    await client.messages.countTokens({ model: anthropic.model, messages: [{ role: 'user', content: 'Hello' }] });
    return ok(`${anthropic.model} answers.`);
  } catch (error) {
    const setting =
      (error instanceof Anthropic.APIError && AT_FAULT[error.status]) || 'ANTHROPIC_BASE_URL and the network';
    return failed(`${messageOf(error)} Check ${setting}.`);
  }
};

async function listens(address: string, setting: string, detail: string): ReturnType<Check> {
  const url = URL.parse(address);
  if (!url?.hostname) return failed(`${setting} is not a URL.`);
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  const socket = connect({
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return once(socket, 'connect')
    .then(
      () => ok(`${url.host} accepts connections. ${detail}`.trim()),
      (error: unknown) => failed(`${url.host} does not answer: ${messageOf(error)}. Check ${setting}.`),
    )
    .finally(() => socket.destroy());
}

const voyage: Check = async (settings) =>
  settings.voyage
    ? listens(
        settings.voyage.baseUrl ?? 'https://api.voyageai.com',
        'VOYAGE_BASE_URL',
        'The key is first tried by `aftershock index`.',
      )
    : off('Search goes by words. Set VOYAGE_API_KEY to add embeddings.');

const traces: Check = async () => {
  const setting = ['OTEL_EXPORTER_OTLP_TRACES_ENDPOINT', 'OTEL_EXPORTER_OTLP_ENDPOINT'].find(
    (name) => process.env[name],
  );
  if (setting) return listens(sure(process.env[setting]), setting, '');
  return process.env.OTEL_TRACES_EXPORTER === 'console'
    ? ok('Printed to standard error.')
    : off('Set OTEL_EXPORTER_OTLP_ENDPOINT to export them.');
};

const CHECKS: Record<string, Check> = {
  node: async () => ok(process.versions.node),
  git: gitVersion,
  home,
  parsers,
  store,
  repository,
  claude,
  voyage,
  traces,
};

/** Tries each part of the set-up for real. Only the services that a setting names are contacted. */
export function checkSetup(settings: Settings): Promise<Finding[]> {
  return Promise.all(
    Object.entries(CHECKS).map(async ([check, run]) => {
      const { status, detail } = await run(settings).catch((error: unknown) => failed(messageOf(error)));
      return { check, status, detail: withoutSecrets(detail, settings) };
    }),
  );
}
