// `npm run neo4j [-- --port N] [--folder DIR] [--jars]`: runs a Neo4j on loopback until it is interrupted.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { hasDockerEngine, spawnContainer } from './neo4j/docker.js';
import { CACHE, missingForJars, spawnJars } from './neo4j/jars.js';
import { freePort, startServer } from './neo4j/server.js';

async function main() {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '7687' },
      folder: { type: 'string', default: join(CACHE, 'server') },
      jars: { type: 'boolean' },
    },
  });
  const port = await freePort(Number(values.port));
  const docker = !values.jars && hasDockerEngine();
  const missing = !docker && missingForJars();
  if (missing) throw new Error(`${missing}. A running Docker engine would do instead.`);

  const folder = resolve(values.folder);
  console.error(docker ? 'Starting Neo4j in Docker…' : `Starting Neo4j, with its data in ${folder}…`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(0));
  const server = await startServer(docker ? spawnContainer : spawnJars, { folder, port });
  console.error('Neo4j is ready; Ctrl-C stops it. Put these in .env, or export them:\n');
  for (const [key, value] of Object.entries(server.env)) console.log(`${key}=${value}`);
  const [status] = await server.ended;
  if (status !== 0) throw new Error('Neo4j ended unexpectedly.');
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
