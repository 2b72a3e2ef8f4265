// Runs Neo4j's own jars, which Maven fetches into its usual cache.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export const VERSION = '5.26.30';
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'aftershock-neo4j');

const CLASSPATH_FILE = join(CACHE, `classpath-${VERSION}`);
const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'java') : 'java';
const OPENED_PACKAGES = ['java.nio', 'java.io', 'sun.nio.ch'];

// On Windows, mvn is a batch file.
const maven = (args, options) =>
  process.platform === 'win32' ? spawnSync('cmd', ['/c', 'mvn', ...args], options) : spawnSync('mvn', args, options);

function cachedClasspath() {
  const classpath = existsSync(CLASSPATH_FILE) ? readFileSync(CLASSPATH_FILE, 'utf8') : '';
  return classpath.split(delimiter).every((jar) => existsSync(jar)) ? classpath : undefined;
}

/** What this machine lacks to run the jars, or undefined. */
export function missingForJars() {
  const java = /version "(\d+)/.exec(spawnSync(JAVA, ['-version'], { encoding: 'utf8' }).stderr ?? '');
  if (!java) return 'Neo4j needs Java 17 or 21, and none was found (Debian: apt install default-jre-headless maven)';
  if (Number(java[1]) < 17) return `Neo4j needs Java 17 or 21, and ${JAVA} is older`;
  if (cachedClasspath() || maven(['--version']).status === 0) return undefined;
  return "Neo4j's jars are fetched with Maven, and mvn was not found (Debian: apt install maven)";
}

function fetchClasspath() {
  console.error(`Fetching Neo4j ${VERSION} with Maven (125 MB, once)…`);
  mkdirSync(CACHE, { recursive: true });
  const partial = `${CLASSPATH_FILE}.${process.pid}`;
  const options = [`-Dneo4j.version=${VERSION}`, `-Dmdep.outputFile=${partial}`, '-DincludeScope=runtime'];
  const { status, stdout } = maven(['--batch-mode', '--quiet', 'dependency:build-classpath', ...options], {
    cwd: import.meta.dirname,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`Maven could not fetch Neo4j:\n${stdout}`);
  renameSync(partial, CLASSPATH_FILE);
  return cachedClasspath();
}

export function spawnJars({ folder, port, settings, javaOptions = [] }) {
  const all = {
    ...settings,
    'server.bolt.listen_address': `127.0.0.1:${port}`,
    'server.bolt.advertised_address': `127.0.0.1:${port}`,
  };
  writeFileSync(
    join(folder, 'neo4j.conf'),
    Object.entries(all)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
  );
  const args = [
    ...javaOptions,
    ...OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
    'org.neo4j.server.CommunityEntryPoint',
    `--home-dir=${folder}`,
    `--config-dir=${folder}`,
  ];
  return spawn(JAVA, args, { env: { ...process.env, CLASSPATH: cachedClasspath() ?? fetchClasspath() } });
}
