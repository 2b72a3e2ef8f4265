import { type Command, Option } from 'commander';
import { consequencesOf } from '../../impact/answer/consequences.ts';
import { wantedBy } from '../../impact/answer/wanted.ts';
import { runnerNamed, RUNNERS } from '../../runners/all.ts';
import { readyCommands } from '../../runners/commands.ts';
import { planRuns } from '../../runners/plan.ts';
import { runCommand } from '../../runners/run.ts';
import { asOperand } from '../../runners/runner.ts';
import { suitesFor } from '../../runners/suites.ts';
import { changeOf, type ChangeOptions, splitOffCommand, withChangeOptions } from '../change-arguments.ts';
import { fromHere, rootAround } from '../paths.ts';
import { note, noteWarnings, printJson, printWord } from '../print/terminal.ts';
import { queryCommand, type QueryOptions, withRepository } from '../query.ts';
import { argumentsFor, runPlan } from '../run-tests.ts';

export function addCommands(program: Command): void {
  withChangeOptions(queryCommand(program, 'tests'))
    .description(
      'The tests that a change needs, one a line, likeliest to fail first. After --, a command to run on them.',
    )
    .usage('[options] [file-or-symbol...] [-- command...]')
    .argument('[file-or-symbol...]', 'what changes (default: the uncommitted changes)')
    .addOption(
      new Option('--runner <name>', 'print what this runner takes, or say which one the command starts').choices(
        RUNNERS.map(({ name }) => name),
      ),
    )
    .action(async (operands: string[], options: ChangeOptions & QueryOptions & { runner?: string }, cli: Command) => {
      const { targets, command } = splitOffCommand(operands);
      // Taken before a settings file adds keys to it: the tests are the repository's code.
      const env = { ...process.env };
      const { selection, warnings, wanted, suites, root } = await withRepository(cli, async (target) => {
        const found = await consequencesOf(target.repository, await changeOf(targets, options, target));
        const chosen = wantedBy(found.reading, found.selection);
        return {
          ...found,
          wanted: chosen,
          suites: await suitesFor(target.repository.snapshot, chosen.tests),
          root: target.root,
        };
      });
      noteWarnings(warnings);
      const setting = { suites, root: rootAround(root), cwd: process.cwd() };
      const runner = runnerNamed(options.runner);
      if (command.length > 0) {
        const plan = planRuns(command, wanted, setting, runner);
        process.exitCode = await runPlan(plan, wanted, setting, ({ argv, cwd }) => runCommand(argv, { cwd, env }));
        return;
      }
      const args = runner
        ? argumentsFor(runner, wanted, setting)
        : wanted.tests.map((path) => asOperand(fromHere(path, root)));
      if (!runner && args.length === 0) note('No test is selected.');
      const { tests, runAll, untested, unseen } = selection;
      const commands = () => readyCommands(wanted.tests, suites, runAll);
      if (options.json) printJson({ tests, runAll, untested, unseen, arguments: args, commands: commands(), warnings });
      else args.forEach(printWord);
    });
}
