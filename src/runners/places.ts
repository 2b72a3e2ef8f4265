// Which suite a command means, and where a test runs that it cannot reach.
import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { commandOf, scriptedPackage } from './commands.ts';
import { operandsOf } from './narrow.ts';
import { folderOf, isWithin, joined, nameOf } from './project.ts';
import { projectIn, recognise } from './recognise.ts';
import { type Call, type Suite, takesPaths, valuesOf } from './runner.ts';
import { canRun, ownerOf, plainSuite, reaches, type Suites } from './suites.ts';

/** The suite that a call means when its runner starts in `here`. Nothing if it names a configuration that was not read. */
export function homeOf(
  { runner, fixed, args }: Pick<Call, 'runner' | 'fixed' | 'args'>,
  here: string,
  suites: Suites,
): Suite | undefined {
  const [config] = valuesOf([...fixed, ...args], runner.configOption).map((path) => joined(here, path));
  const over = (folder: string) =>
    suites.over(folder).filter((suite) => suite.runner === runner && isWithin(folder, suite.folder));
  if (config === undefined) return over(here).find((suite) => !suite.config) ?? { runner, folder: here };
  const beside = over(folderOf(config)).filter(({ folder }) => folder === folderOf(config));
  const isRead = runner.configs?.test(nameOf(config)) && suites.project.has(config);
  return isRead
    ? (beside.find((suite) => suite.config === nameOf(config)) ?? beside.find((suite) => !suite.config))
    : undefined;
}

/**
 * `home` if the command can run this test from `here`; another suite if it takes a run of its own; nothing if the test
 * is not for this runner, or if `home` shuts it out.
 */
export function placeOf(path: string, home: Suite, here: string, suites: Suites): Suite | undefined {
  const { runner } = home;
  const { project } = suites;
  if (!canRun(runner, path, project)) return undefined;
  const own = suites.over(folderOf(path)).find((suite) => suite.runner === runner && reaches(suite, path));
  if (runner.apart && own && own.folder !== home.folder) return own;
  if (reaches(home, path)) {
    const isInSight = runner.anywhere || isWithin(path, here) || home.folder === here;
    return isInSight ? home : { ...home };
  }
  if (isWithin(path, home.folder)) return undefined;
  if (own) return own;
  const owner = ownerOf(path, suites);
  const isAnothers = owner
    ? owner.runner.files.source !== runner.files.source || suites.over(folderOf(path)).includes(owner)
    : scriptedPackage(path, project) !== undefined;
  return isAnothers ? undefined : plainSuite(runner, path, project);
}

/** The user's command, typed in `cwd`, for the suite in `folder`. Where theirs is tied to its place, that suite's own. */
export function callIn(suite: Suite, folder: string, call: Call, cwd: string): Call {
  const { runner } = call;
  const isHereOnly = (word: string) =>
    /[\\/]|\.\w+$/.test(word) &&
    !isAbsolute(word) &&
    existsSync(resolve(cwd, word)) &&
    !existsSync(resolve(folder, word));
  const operands = takesPaths(runner) ? operandsOf(call.args, runner) : [];
  const project = projectIn(call.args, runner, cwd);
  const args = call.args.filter((word) => !operands.includes(word)).map((word) => (word === project ? '.' : word));
  const words = [...call.head, ...args];
  const isTied =
    suite.config !== undefined || [...words, ...call.fixed].some((word) => runner.configOption?.test(word));
  const moved = words.map((word) => (isHereOnly(word) ? resolve(cwd, word) : word));
  const same = isTied ? undefined : recognise(moved, { cwd: folder });
  return same?.runner === runner && same.folder === folder ? same : { runner, ...commandOf(suite), fixed: [], folder };
}
