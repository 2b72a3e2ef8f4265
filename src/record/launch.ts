// How each kind of process comes to load its probe. Nothing in the project is edited.
import { execFileSync } from 'node:child_process';
import { globSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { AftershockError, messageOf } from '../model/errors.ts';
import type { Call } from '../runners/runner.ts';

export interface Launch {
  argv: string[];
  env: NodeJS.ProcessEnv;
  cwd: string;
}

const PROBES = join(import.meta.dirname, 'probes');
const joined = (separator: string, ...parts: (string | undefined)[]) => parts.filter(Boolean).join(separator);

function runTool({ env, cwd }: Launch, program: string, args: string[]): string {
  try {
    return execFileSync(program, args, { env, cwd, encoding: 'utf8', stdio: 'pipe' });
  } catch (cause) {
    throw new AftershockError(
      'invalid_request',
      `Recording these tests takes ${program}, which failed: ${messageOf(cause)}`,
      { cause },
    );
  }
}

/** Python and Node take theirs from the environment, so it works behind any script and in every child process. */
function withScriptProbes({ env }: Launch): NodeJS.ProcessEnv {
  return {
    ...env,
    PYTHONPATH: joined(delimiter, join(PROBES, 'python'), env['PYTHONPATH']),
    NODE_OPTIONS: joined(' ', `--require ${JSON.stringify(join(PROBES, 'node', 'probe.cjs'))}`, env['NODE_OPTIONS']),
  };
}

function forGo(launch: Launch, { head, args, folder }: Call): Launch {
  const listed = runTool({ ...launch, cwd: folder }, 'go', ['list', '-m', '-f', '{{.Path}} {{.Dir}}'])
    .trim()
    .split(/\r?\n/);
  const modules = listed.map((line) => line.split(/ (.*)/, 2));
  const flags = [
    '-count=1',
    `-coverpkg=${modules.map(([path]) => `${path}/...`).join()}`,
    `-exec="${process.execPath}" "${join(PROBES, 'go', 'run-tests.mjs')}"`,
  ];
  const env = { ...launch.env, AFTERSHOCK_GO_MODULES: JSON.stringify(Object.fromEntries(modules)) };
  return { ...launch, env, argv: [...head, ...flags, ...args] };
}

/** The agent is compiled by the JDK that runs the tests, so that it fits whichever that is. */
function buildAgent(launch: Launch, scratch: string): string {
  const { JAVA_HOME: home } = launch.env;
  const tool = (name: string) => (home ? join(home, 'bin', name) : name);
  const [jar, manifest] = [join(scratch, 'agent.jar'), join(scratch, 'manifest')];
  writeFileSync(manifest, 'Premain-Class: aftershock.Probe\nBoot-Class-Path: agent.jar\n');
  const sources = globSync('*.java', { cwd: join(PROBES, 'jvm') }).map((name) => join(PROBES, 'jvm', name));
  runTool(launch, tool('javac'), ['-nowarn', '-source', '8', '-target', '8', '-d', scratch, ...sources]);
  runTool(launch, tool('jar'), ['cfm', jar, manifest, '-C', scratch, 'aftershock']);
  return jar;
}

/** A process for each test class is what tells the classes apart, and keeps a framework's caches from hiding code. */
function forMaven(launch: Launch, { head, args }: Call, scratch: string): Launch {
  // `argLine` would be overruled by a pom that sets it.
  const options = joined(' ', `"-javaagent:${buildAgent(launch, scratch)}"`, launch.env['JAVA_TOOL_OPTIONS']);
  return {
    ...launch,
    argv: [...head, '-DreuseForks=false', ...args],
    env: { ...launch.env, JAVA_TOOL_OPTIONS: options },
  };
}

function forGradle(launch: Launch, { head, args }: Call, scratch: string): Launch {
  const env = { ...launch.env, AFTERSHOCK_AGENT: buildAgent(launch, scratch) };
  return { ...launch, env, argv: [...head, '--init-script', join(PROBES, 'jvm', 'init.gradle'), ...args] };
}

const BY_RUNNER: Record<string, typeof forMaven> = { go: forGo, maven: forMaven, gradle: forGradle };

/** The same command, with probes that write into `traces`. `scratch` is the folder above that. */
export function withProbes(plain: Launch, call: Call | undefined, root: string, scratch: string): Launch {
  const { AFTERSHOCK_PARENT: _, ...env } = withScriptProbes(plain);
  const launch = { ...plain, env: { ...env, AFTERSHOCK_ROOT: root, AFTERSHOCK_TRACES: join(scratch, 'traces') } };
  return (call && BY_RUNNER[call.runner.name]?.(launch, call, scratch)) ?? launch;
}
