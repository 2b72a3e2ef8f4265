import {
  collecting,
  importsTestFrom,
  installed,
  JAVASCRIPT,
  lenient,
  SCRIPT_NAMES_PATHS,
  uses,
  wholeIf,
} from './javascript.ts';
import { type Literal, literalsIn } from './literals.ts';
import { escapeGlob, globsIn, regExpsOf } from './patterns.ts';
import { isWithin, joined } from './project.ts';
import { anyOf, escapeRegExp, type Runner, type Settings } from './runner.ts';

const USUAL = /^jest\.config\.\w+$/;

function settingsOf(folder: string, get: (key: string) => Literal | undefined): Settings {
  const fixed = (key: string) => (get(key)?.complete ? get(key)?.strings : undefined);
  const root = joined(folder, fixed('rootDir')?.[0] ?? '');
  const all = (key: string) => [key, `projects.${key}`].flatMap((at) => [get(at)?.strings, get(at)?.regExps].flat());
  const sources = (key: string) => all(key).filter((source) => source !== undefined);
  const regExps = (key: string) =>
    regExpsOf(sources(key).map((source) => source.replace('<rootDir>', root && `/${escapeRegExp(root)}`)));
  const pattern = get('testMatch') ?? get('testRegex') ?? get('projects.testMatch') ?? get('projects.testRegex');
  const globs = sources('testMatch').map((glob) => glob.replace('<rootDir>', escapeGlob(root) || '.'));
  const include = globs.length > 0 ? globsIn('', globs) : pattern && regExps('testRegex');
  const roots = fixed('roots')?.map((path) => joined(root, path.replace('<rootDir>', '.'))) ?? [root];
  const ignored = regExps('testPathIgnorePatterns');
  const isOutside = (path: string) => !roots.some((above) => isWithin(path, above));
  const partial =
    get('projects') !== undefined || [pattern, get('rootDir'), get('roots')].some((at) => at?.complete === false);
  const verdict = collecting(include, (path) => isOutside(path) || ignored?.(path) === true, partial);
  return {
    collects: (path) =>
      verdict(path) ?? (isWithin(path, folder) || isOutside(path) ? undefined : /\.(?:test|spec)\./.test(path)),
    outward: roots.some((path) => !isWithin(path, folder)),
    whole: wholeIf(pattern, get('coverageThreshold') !== undefined, get('collectCoverage')?.names[0] === 'true'),
    filters: true,
  };
}

export const jest: Runner = {
  ...JAVASCRIPT,
  name: 'jest',
  programs: ['jest', 'react-scripts test', 'craco test'],
  command: ['npx', 'jest'],
  sign: importsTestFrom('@jest/globals'),
  configs: /^(?:package\.json|jest[\w.-]*\.json|jest(?:[.-][\w-]+)*\.config(?:\.[\w-]+)*\.[cm]?[jt]s)$/,
  suitesIn(folder, project) {
    const command = uses(folder, 'react-scripts', /\breact-scripts test\b/)
      ? installed(project, folder, 'react-scripts', 'test', '--watchAll=false')
      : installed(project, folder, 'jest');
    const suites = folder.names
      .filter((name) => name !== 'package.json')
      .map((name): Settings => {
        const literals = literalsIn(folder.text(name));
        const config = USUAL.test(name) ? undefined : name;
        return { ...settingsOf(folder.path, (key) => literals.get(key)), config, command };
      });
    if (suites.some(({ config }) => !config)) return suites;
    const manifest = literalsIn(folder.text('package.json'));
    if (manifest.has('jest'))
      return [{ ...settingsOf(folder.path, (key) => manifest.get(`jest.${key}`)), command }, ...suites];
    return uses(folder, 'jest', /\b(?:jest|(?:react-scripts|craco) test)\b/) ? [{ command }, ...suites] : suites;
  },
  anywhere: true,
  valued: anyOf(`-[ctw] --config --testNamePattern --maxWorkers --env --testEnvironment --outputFile --shard --seed
    --reporters --selectProjects --ignoreProjects --coverage(?:Directory|Provider|Reporters) --collectCoverageFrom
    --testTimeout --testPathIgnorePatterns --cacheDirectory --workerIdleMemoryLimit`),
  unsafe: anyOf(`-[of] --onlyChanged --onlyFailures --changedSince --lastCommit --findRelatedTests --testPathPatterns?
    --coverageThreshold`),
  overrules: anyOf('--testMatch --testRegex --roots --rootDir --projects'),
  configOption: anyOf('-c --config'),
  select(job) {
    if (job.fixedOperands.length > 0) return SCRIPT_NAMES_PATHS;
    const flags = lenient(job, '--passWithNoTests');
    // Jest reads a plain argument as a regular expression, which `[id].test.ts` would not match.
    if (job.operands.length === 0 || job.words.includes('--runTestsByPath'))
      return [job.atEnd([...flags, '--runTestsByPath', ...job.paths])];
    // That option would make paths of the user's own patterns.
    return [
      job.asOperands(
        job.paths.map((path) => `${escapeRegExp(path.replace(/^(?:\.\.?\/)+/, '')).replace(/^-/, '[-]')}$`),
      ),
    ];
  },
};
