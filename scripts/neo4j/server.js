// Starts a local Neo4j, waits until it answers, and gives it a password of its own.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import neo4j from 'neo4j-driver';

const START_LIMIT_MS = 600_000;
const FACTORY_PASSWORD = 'neo4j';
const SETTINGS = {
  'dbms.usage_report.enabled': false,
  'server.bolt.telemetry.enabled': false,
  'server.http.enabled': false,
  'server.memory.pagecache.size': '512m',
  'db.tx_log.preallocate': false,
  'db.tx_log.rotation.retention_policy': 'keep_none',
};

/** Gives `port` back, or for 0 any free port. */
export async function freePort(port = 0) {
  const probe = createServer().listen(port, '127.0.0.1');
  await once(probe, 'listening').catch((cause) => {
    throw new Error(`Port ${port} is not free (${cause.code}). Choose another with --port.`, { cause });
  });
  const free = probe.address().port;
  await once(probe.close(), 'close');
  return free;
}

function passwordIn(folder) {
  const file = join(folder, 'password');
  if (!existsSync(file)) writeFileSync(file, randomBytes(12).toString('hex'), { mode: 0o600 });
  return readFileSync(file, 'utf8');
}

async function query(uri, password, database, text, parameters) {
  const driver = neo4j.driver(uri, neo4j.auth.basic('neo4j', password), { telemetryDisabled: true });
  try {
    await driver.session({ database }).run(text, parameters);
  } finally {
    await driver.close();
  }
}

async function signIn(uri, password) {
  try {
    await query(uri, password, 'neo4j', 'MATCH (node) RETURN count(node)');
  } catch (error) {
    if (error.code !== 'Neo.ClientError.Security.Unauthorized') throw error;
    const change = 'ALTER CURRENT USER SET PASSWORD FROM $old TO $password';
    await query(uri, FACTORY_PASSWORD, 'system', change, { old: FACTORY_PASSWORD, password });
    await signIn(uri, password);
  }
}

/** `launch` is `spawnJars` or `spawnContainer`. The server ends with this process at the latest. */
export async function startServer(launch, { folder, port, javaOptions }) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const uri = `bolt://127.0.0.1:${port}`;
  const password = passwordIn(folder);
  const child = launch({ folder, port, settings: SETTINGS, javaOptions });
  const ended = once(child, 'exit');
  const kill = () => child.kill();
  process.on('exit', kill);
  child.on('exit', () => process.off('exit', kill));
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (data) => (output = (output + data).slice(-4000)));

  for (const deadline = Date.now() + START_LIMIT_MS; ; await sleep(300)) {
    try {
      await signIn(uri, password);
      break;
    } catch (cause) {
      const running = child.exitCode === null && child.signalCode === null;
      if (running && Date.now() < deadline && !String(cause.code).includes('Security')) continue;
      kill();
      throw new Error(`Neo4j did not start: ${running ? cause.message : 'it ended'}\n${output}`, { cause });
    }
  }
  return {
    env: { NEO4J_URI: uri, NEO4J_USERNAME: 'neo4j', NEO4J_PASSWORD: password },
    child,
    ended,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await ended;
    },
  };
}
