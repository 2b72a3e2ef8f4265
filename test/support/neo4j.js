// A real Neo4j for tests. `npm test` starts one for all files, through `globalSetup`; a file run alone starts its own.
// The server is shared, so give each repository a unique name, and expect others' in `list()`.
import { missingForJars, spawnJars } from '../../scripts/neo4j/jars.js';
import { freePort, startServer } from '../../scripts/neo4j/server.js';
import { scratchFolder } from './scratch.js';
import { skipBecause } from './skip.js';

/** Holds the NEO4J_* variables of a server that is already running, as JSON. */
const SHARED = 'AFTERSHOCK_TEST_NEO4J';
/** These favour a quick start over a long run. */
const JAVA_OPTIONS = ['-Xmx1g', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];

/** The `skip` option of a suite that needs Neo4j. */
export const withoutNeo4j = skipBecause(process.env[SHARED] ? undefined : missingForJars());

/** A server for the caller alone, which it may stop and start again. */
export async function ownNeo4j() {
  const options = { folder: scratchFolder('neo4j'), port: await freePort(), javaOptions: JAVA_OPTIONS };
  let server;
  async function start() {
    server = await startServer(spawnJars, options);
    for (const handle of [server.child, server.child.stdout, server.child.stderr]) handle.unref();
    process.prependListener('exit', () => server.child.kill('SIGKILL'));
  }
  await start();
  return {
    env: server.env,
    start,
    signal: (name) => server.child.kill(name),
    stop(signal = 'SIGKILL') {
      server.child.ref();
      return server.stop(signal);
    },
  };
}

let started;

/** `{ NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD }` of the shared server. */
export async function neo4jEnv() {
  return process.env[SHARED] ? JSON.parse(process.env[SHARED]) : (await (started ??= ownNeo4j())).env;
}

/** The same, as `Settings.neo4j`. */
export async function neo4jSettings(env) {
  const { NEO4J_URI: uri, NEO4J_USERNAME: username, NEO4J_PASSWORD: password } = env ?? (await neo4jEnv());
  return { uri, username, password };
}

export async function globalSetup() {
  if (!withoutNeo4j) process.env[SHARED] = JSON.stringify(await neo4jEnv());
}
