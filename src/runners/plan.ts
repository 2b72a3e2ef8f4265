import { join, relative, sep } from 'node:path';
import { testRoleOf } from '../languages/paths.ts';
import { groupBySuite } from './commands.ts';
import { isTooLong, narrow, operandsOf, pathsGiven, TOO_LONG } from './narrow.ts';
import { callIn, homeOf, placeOf } from './places.ts';
import { isWithin } from './project.ts';
import { recognise } from './recognise.ts';
import { asOperand, type Call, type Runner, type Suite } from './runner.ts';
import { canRun, type Suites } from './suites.ts';

/** One process to start. */
export interface Run {
  argv: string[];
  /** Absolute. */
  cwd: string;
  /** The selected tests that it is for. */
  tests: readonly string[];
  /** Why it runs its whole suite. */
  whole?: string;
  /** A status that only says that none of `tests` had anything to run. */
  noTests?: number;
}

export interface Plan {
  /** Absent for a command that was not recognised. */
  runner?: Runner;
  runs: Run[];
  /** Paths in the command, which run whether or not they are selected. */
  given: string[];
}

export interface Wanted {
  tests: readonly string[];
  runAll: boolean;
  /** Code changes, which may matter to tests that the index does not count as tests. */
  touchesCode: boolean;
}

/** `cwd` is where the command was typed, inside `root`. Both are absolute. */
export interface Setting {
  suites: Suites;
  root: string;
  cwd: string;
}

const ALL = 'every test is selected';

export const inside = (root: string, folder: string): string => relative(root, folder).split(sep).join('/');

function asTyped({ head, args }: Call, cwd: string, tests: readonly string[], whole?: string): Run {
  return {
    argv: args.length === 0 && head.at(-1) === '--' ? head.slice(0, -1) : [...head, ...args],
    cwd,
    tests,
    whole,
  };
}

function runsOf(tests: readonly string[], suite: Suite, call: Call, setting: Setting, whole?: string): Run[] {
  const { runner, head, args } = call;
  const { root, cwd, suites } = setting;
  const runs = whole ?? call.whole ?? narrow(tests, suite, suites.project, inside(root, call.folder), call);
  if (typeof runs !== 'string') {
    const first = runs.length > 0 && suite.prepare?.(head);
    return [
      ...(first ? [{ argv: first, cwd, tests: [] }] : []),
      ...runs.map((ours) => ({ argv: [...head, ...ours], cwd, tests, noTests: runner.noTests })),
    ];
  }
  const words = [...call.fixed, ...args];
  const hasScope =
    operandsOf(words, runner).length > 0 ||
    words.some((word) => runner.unsafe?.test(word) || runner.everything?.includes(word));
  const everything = (!hasScope && !call.whole && runner.everything) || [];
  return [asTyped({ ...call, args: [...everything, ...args] }, cwd, tests, runs)];
}

/** The run of the command's own suite. `tests` are those that it can reach, and the selected ones in `given`. */
function homeRuns(tests: string[], given: string[], home: Suite, call: Call, wanted: Wanted, setting: Setting): Run[] {
  const { runner } = call;
  const { project } = setting.suites;
  const isGiven = (path: string) => given.some((above) => isWithin(path, above));
  const extra = tests.filter((path) => !isGiven(path));
  // With other settings, or a path that the settings shut out, the command may run tests that are never selected.
  const isOverruled = [...call.fixed, ...call.args].some((word) => runner.overrules?.test(word));
  const isUncounted = (path: string) =>
    isGiven(path) && project.role(path) !== 'test' && (testRoleOf(path) === 'test' || given.includes(path));
  const isOwed =
    extra.length < tests.length ||
    (wanted.touchesCode && (isOverruled || (given.length > 0 && project.paths.some(isUncounted))));
  const runs = extra.length > 0 ? runsOf(extra, home, call, setting, wanted.runAll ? ALL : undefined) : [];
  if (runs.length === 0) return isOwed ? [asTyped(call, setting.cwd, tests.filter(isGiven))] : [];
  // A runner that is given paths keeps to them when it is to run whole, or gets the selection as a filter.
  const isWhole = runs.some(({ whole }) => whole);
  if (given.length > 0 && (isWhole || runner.operands === 'scope')) {
    const operands = operandsOf(call.args, runner);
    const bare = { ...call, args: call.args.filter((word) => !operands.includes(word)) };
    const others = runsOf(extra, home, bare, setting, runs[0]?.whole);
    return isOwed || !isWhole ? [...others, asTyped(call, setting.cwd, tests.filter(isGiven))] : others;
  }
  return runs.map((run) => ({ ...run, tests }));
}

function planFor(call: Call, wanted: Wanted, setting: Setting): Omit<Plan, 'runner'> {
  const { runner } = call;
  const { suites, root } = setting;
  const here = inside(root, call.folder);
  const home = homeOf(call, here, suites);
  const unread = home ? undefined : 'its configuration is not one that Aftershock reads';
  const mixed = call.compound ? 'the script runs other tests too' : undefined;
  const why = call.whole ?? unread ?? mixed;
  if (why !== undefined || !home) {
    const isNeeded = wanted.tests.length > 0 || (unread !== undefined && wanted.touchesCode);
    return { runs: isNeeded ? [asTyped(call, setting.cwd, wanted.tests, why)] : [], given: [] };
  }
  const given = pathsGiven(call, here, suites.project);
  const isGiven = (path: string) =>
    given.some((above) => isWithin(path, above)) && canRun(runner, path, suites.project);
  const places = new Map(
    wanted.tests.map((path) => [path, placeOf(path, home, here, suites) ?? (isGiven(path) ? home : undefined)]),
  );
  const [atHome, away] = [
    wanted.tests.filter((path) => places.get(path) === home),
    wanted.tests.filter((path) => places.get(path) !== home),
  ];
  const elsewhere = groupBySuite(away, (path) => places.get(path)).flatMap(([suite, tests]) => {
    const cwd = join(root, suite.folder);
    return runsOf(
      tests,
      suite,
      callIn(suite, cwd, call, setting.cwd),
      { ...setting, cwd },
      wanted.runAll ? ALL : undefined,
    );
  });
  const runs = homeRuns(atHome, given, home, call, wanted, setting);
  return { runs: [...runs, ...elsewhere], given: runs.length > 0 ? given : [] };
}

/** How to run the wanted tests with the user's command. A command that is not recognised gets their paths. */
export function planRuns(command: readonly string[], wanted: Wanted, setting: Setting, named?: Runner): Plan {
  const { root, cwd } = setting;
  const call = recognise(command, { cwd, runner: named });
  if (call) return { runner: call.runner, ...planFor(call, wanted, setting) };
  const paths = wanted.tests.map((path) => asOperand(inside(cwd, join(root, path))));
  const whole = isTooLong(paths) ? TOO_LONG : undefined;
  const argv = [...command, ...(whole ? [] : paths)];
  return { runs: paths.length > 0 ? [{ argv, cwd, tests: wanted.tests, whole }] : [], given: [] };
}
