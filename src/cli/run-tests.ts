import { join, relative } from 'node:path';
import { AftershockError } from '../model/errors.ts';
import { shellLine, shellLineIn } from '../model/shell.ts';
import { groupBySuite, readyCommands } from '../runners/commands.ts';
import { namesFor } from '../runners/narrow.ts';
import { homeOf, placeOf } from '../runners/places.ts';
import { inside, type Plan, type Run, type Setting, type Wanted } from '../runners/plan.ts';
import type { Runner } from '../runners/runner.ts';
import { RUNNERS } from '../runners/all.ts';
import { sure } from '../model/sure.ts';
import { note } from './print/terminal.ts';

const SHOWN = 3;
const some = (paths: readonly string[]) =>
  paths.slice(0, SHOWN).join(', ') + (paths.length > SHOWN ? ` and ${paths.length - SHOWN} more` : '');

/** No selected test is dropped in silence. */
function noteLeft(
  tests: readonly string[],
  covered: readonly string[],
  runner: Runner | undefined,
  { suites, root, cwd }: Setting,
): void {
  const done = new Set(covered);
  const left = tests.filter((path) => !done.has(path));
  if (tests.length === 0) note('No test is selected.');
  if (left.length === 0) return;
  const share =
    done.size === 0
      ? `None of the ${tests.length} selected tests is`
      : `${left.length} of the ${tests.length} selected tests are not`;
  note(`${share} for ${runner?.name} as it is set up here: ${some(left)}.`);
  for (const { folder, argv } of readyCommands(left, suites, false).slice(0, SHOWN)) {
    const line = shellLineIn({ folder: relative(cwd, join(root, folder)) || '.', argv });
    if (line.length < 400) note(`  To run them: ${line}`);
  }
}

/** What `runner` takes to run the wanted tests in one command, from the current folder. */
export function argumentsFor(runner: Runner, { tests }: Wanted, setting: Setting): string[] {
  const { suites, root, cwd } = setting;
  const here = inside(root, cwd);
  const home = sure(homeOf({ runner, fixed: [], args: [] }, here, suites));
  const groups = groupBySuite(tests, (path) => placeOf(path, home, here, suites));
  const reachable = new Set(
    groups.flatMap(([{ folder }, paths]) => (runner.apart && folder !== home.folder ? [] : paths)),
  );
  const own = tests.filter((path) => reachable.has(path));
  const runs = own.length > 0 ? namesFor(own, home, suites.project, here) : [];
  if (typeof runs === 'string' || runs.length > 1) {
    const why = typeof runs === 'string' ? runs : `they take ${runs.length} commands`;
    throw new AftershockError(
      'invalid_request',
      `These tests cannot be named to ${runner.name}: ${why}. Let Aftershock run it: aftershock tests -- ${shellLine(runner.command)}`,
    );
  }
  noteLeft(tests, runs.length > 0 ? own : [], runner, setting);
  return runs.flat();
}

/** Carries out every run of a plan, and gives the first status that is a failure. */
export async function runPlan(
  { runner, runs, given }: Plan,
  { tests }: Wanted,
  setting: Setting,
  start: (run: Run) => Promise<number>,
): Promise<number> {
  if (!runner && runs.length > 0) {
    const names = RUNNERS.map(({ name }) => name).join(', ');
    note(
      `warning: This command starts no runner that Aftershock knows, so it gets the tests as paths. If it starts one of these, say which with --runner: ${names}.`,
    );
  }
  if (runs.length === 0 || tests.length > 0)
    noteLeft(
      tests,
      runs.flatMap((run) => run.tests),
      runner,
      setting,
    );
  if (given.length > 0)
    note(`The command names ${some(given.map((path) => path || '.'))}, so all tests there run too.`);
  let status = 0;
  for (const run of runs) {
    const way = relative(setting.cwd, run.cwd);
    if (way) note(`In ${way}, which the command does not reach from here: ${shellLine(run.argv).slice(0, 400)}`);
    if (run.whole) note(`The whole suite runs, since ${run.whole}.`);
    const own = await start(run);
    if (own === run.noTests)
      note(`The selected files hold no test for this command to run, so its status ${own} counts as 0.`);
    else status ||= own;
    // A signal asks to stop, not to go on with the next.
    if (own === 130 || own === 143) break;
  }
  return status;
}
