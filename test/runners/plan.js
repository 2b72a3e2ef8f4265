import { join } from 'node:path';
import { testRoleOf } from '../../src/languages/paths.ts';
import { shellLine } from '../../src/model/shell.ts';
import { runnerNamed } from '../../src/runners/all.ts';
import { readyCommands } from '../../src/runners/commands.ts';
import { inside, planRuns } from '../../src/runners/plan.ts';
import { configuredRoles } from '../../src/runners/roles.ts';
import { suitesOf } from '../../src/runners/suites.ts';
import { scratchFolder, writeFiles } from '../support/scratch.js';

/** A project on disk with no index, to ask what would be run in it. */
export function projectOf(files) {
  const root = scratchFolder();
  writeFiles(root, files);
  const usual = {
    paths: Object.keys(files),
    has: (path) => path in files,
    text: (path) => files[path],
    role: testRoleOf,
  };
  const roleOf = configuredRoles(usual);
  const suites = suitesOf({ ...usual, role: roleOf });
  const line = (folder, { argv, whole }) =>
    `${folder ? `${folder}: ` : ''}${shellLine(argv)}${whole ? ` # ${whole}` : ''}`;
  return {
    tests: usual.paths.filter((path) => roleOf(path) === 'test'),
    /** Each run as `folder: command # why it is whole`. */
    runs: (command, tests, { from = '', runner, runAll = false } = {}) => {
      const wanted = { tests: tests.split(' ').filter(Boolean), runAll, touchesCode: true };
      const { runs } = planRuns(
        command.split(' '),
        wanted,
        { suites, root, cwd: join(root, from) },
        runnerNamed(runner),
      );
      return runs.map((run) => line(inside(root, run.cwd), run));
    },
    commands: (tests, all = false) =>
      readyCommands(tests.split(' '), suites, all).map((ready) => line(ready.folder.replace(/^\.$/, ''), ready)),
  };
}
