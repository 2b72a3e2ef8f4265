// A repository's configuration and attributes can name programs for git to run. Everything here turns those off,
// and keeps git from writing or fetching on its own.
import { devNull } from 'node:os';

export type GitConfig = Readonly<Record<string, string>>;

const CONFIG: GitConfig = {
  // Empty, not "false": before 2.36 git would take "false" for a program's name.
  'core.fsmonitor': '',
  'core.hooksPath': devNull,
  'core.quotePath': 'false',
  'core.splitIndex': 'false',
  'core.safecrlf': 'false',
  'color.ui': 'false',
  // `git diff` rewrites the index even when optional locks are off.
  'diff.autoRefreshIndex': 'false',
  'gc.auto': '0',
  'log.showSignature': 'false',
  'maintenance.auto': 'false',
  'status.submoduleSummary': 'false',
  'submodule.recurse': 'false',
};

const ENVIRONMENT = {
  // No transport at all, so that no setting can bring about a fetch.
  GIT_ALLOW_PROTOCOL: '',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_NO_LAZY_FETCH: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  // Into a pipe, `git log` otherwise makes one write for each commit.
  GIT_FLUSH: '0',
  LC_ALL: 'C',
};

/** The user's own set-up. Other GIT_ variables, which git sets for its hooks, would point at another repository. */
const INHERITED =
  /^GIT_(ASKPASS|CEILING_DIRECTORIES|CONFIG_(COUNT|GLOBAL|NOSYSTEM|SYSTEM|KEY_\d+|VALUE_\d+)|DISCOVERY_\w+|EXEC_PATH|(HTTP|PROXY|SSL)_\w+|SSH\w*)$/;

// To look inside a submodule git starts itself there, under that repository's filters.
const NO_SUBMODULES = '--ignore-submodules=dirty';
const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--submodule=short', NO_SUBMODULES];
const FLAGS: Readonly<Record<string, readonly string[]>> = {
  diff: PLAIN_DIFF,
  'diff-files': PLAIN_DIFF,
  'diff-index': PLAIN_DIFF,
  'diff-tree': PLAIN_DIFF,
  log: PLAIN_DIFF,
  show: PLAIN_DIFF,
  status: [NO_SUBMODULES],
};

const NEVER_FILTERS = new Set([
  'cat-file',
  'check-ignore',
  'config',
  'fetch',
  'for-each-ref',
  'init',
  'log',
  'ls-remote',
  'ls-tree',
  'merge-base',
  'rev-list',
  'rev-parse',
  'symbolic-ref',
  'version',
]);

/** With only these flags `ls-files` lists names and compares no contents. */
const NAMES_ONLY = /^(-[zt]|--(cached|others|directory|full-name|exclude-standard|exclude=.*))$/;

/** Whether the command may pass a file of the working tree through a filter. */
export function mayFilter([command = '', ...rest]: readonly string[]): boolean {
  return command === 'ls-files' ? !rest.every((flag) => NAMES_ONLY.test(flag)) : !NEVER_FILTERS.has(command);
}

/** Git has no switch for all filters, so each one named by these configuration keys is emptied. */
export function withoutFilters(keys: readonly string[]): GitConfig {
  const drivers = new Set(keys.map((key) => key.slice(0, key.lastIndexOf('.'))));
  return Object.fromEntries(
    [...drivers].flatMap((driver) => [
      [`${driver}.clean`, ''],
      [`${driver}.smudge`, ''],
      [`${driver}.process`, ''],
      [`${driver}.required`, 'false'],
    ]),
  );
}

export function confinedArguments([command = '', ...rest]: readonly string[]): string[] {
  return ['--no-pager', command, ...(FLAGS[command] ?? []), ...rest];
}

/** Settings go by environment: `-c` cannot carry a key with `=` in it, and other users can read arguments. */
export function confinedEnvironment(config: GitConfig, extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_') || INHERITED.test(name));
  const env: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), ...ENVIRONMENT, ...extra };
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of Object.entries({ ...CONFIG, ...config })) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  env.GIT_CONFIG_COUNT = String(count);
  return env;
}
