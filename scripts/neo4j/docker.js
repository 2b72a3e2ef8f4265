// Runs Neo4j's official image, with its data in a named volume.
import { spawn, spawnSync } from 'node:child_process';
import { VERSION } from './jars.js';

export const hasDockerEngine = () => spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 10_000 }).status === 0;

/** The image's spelling of a setting: `a.b_c` is `NEO4J_a_b__c`. */
const variable = (key) => `NEO4J_${key.replaceAll('_', '__').replaceAll('.', '_')}`;

export function spawnContainer({ port, settings }) {
  const variables = Object.entries(settings).flatMap(([key, value]) => ['--env', `${variable(key)}=${value}`]);
  const where = ['--publish', `127.0.0.1:${port}:7687`, '--volume', 'aftershock-neo4j:/data'];
  return spawn('docker', ['run', '--rm', ...where, ...variables, `neo4j:${VERSION}-community`]);
}
