import { type Command, Option } from 'commander';
import { consequencesOf } from '../../impact/answer/consequences.ts';
import { wantedBy } from '../../impact/answer/wanted.ts';
import type { Cuts } from '../../impact/recorded/cut.ts';
import { AftershockError } from '../../model/errors.ts';
import { recordingNote } from '../../present/answer/recording-note.ts';
import type { Launch } from '../../record/launch.ts';
import { runnerNamed, RUNNERS } from '../../runners/all.ts';
import { readyCommands } from '../../runners/commands.ts';
import { planRuns } from '../../runners/plan.ts';
import { runCommand } from '../../runners/run.ts';
import { asOperand } from '../../runners/runner.ts';
import { suitesFor } from '../../runners/suites.ts';
import { changeOf, type ChangeOptions, splitOffCommand, withChangeOptions } from '../change-arguments.ts';
import { cutSelection, withCutOptions } from '../cuts.ts';
import { fromHere, rootAround } from '../paths.ts';
import { note, noteWarnings, printJson, printWord } from '../print/terminal.ts';
import { queryCommand, type QueryOptions, withQuery, withRepository } from '../query.ts';
import { argumentsFor, runPlan } from '../run-tests.ts';

type TestsOptions = ChangeOptions & QueryOptions & Cuts & { runner?: string; record?: boolean };

export function addCommands(program: Command): void {
  withCutOptions(withChangeOptions(queryCommand(program, 'tests')))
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
    .option('--record', 'refresh the recording from the tests that are run')
    .action(async (operands: string[], options: TestsOptions, cli: Command) => {
      const { targets, command } = splitOffCommand(operands);
      if (options.record && command.length === 0)
        throw new AftershockError(
          'invalid_request',
          '--record needs a command to run, as in `aftershock tests --record -- pytest`.',
        );
      // Taken before a settings file adds keys to it: the tests are the repository's code.
      const env = { ...process.env };
      const { selection, warnings, wanted, suites, root } = await withRepository(cli, async (target) => {
        const found = await consequencesOf(target.repository, await changeOf(targets, options, target), 'tests');
        const cut = await cutSelection(target.repository, found.selection, options);
        const chosen = wantedBy(found.reading, cut);
        const isPlainList = command.length === 0 && !options.runner && !options.json;
        return {
          ...found,
          selection: cut,
          wanted: chosen,
          suites: isPlainList ? undefined : await suitesFor(target.repository.snapshot, chosen.tests),
          root: target.root,
        };
      });
      noteWarnings(warnings);
      if (selection.recording) note(recordingNote(selection.recording));
      const paths = wanted.tests.map((path) => asOperand(fromHere(path, root)));
      if (!options.runner && command.length === 0 && paths.length === 0) note('No test is selected.');
      if (!suites) return paths.forEach(printWord);
      const setting = { suites, root: rootAround(root), cwd: process.cwd() };
      const runner = runnerNamed(options.runner);
      if (command.length > 0) {
        const plan = planRuns(command, wanted, setting, runner);
        const runWith = (start: (launch: Launch) => Promise<number>) =>
          runPlan(plan, wanted, setting, ({ argv, cwd }) => start({ argv, cwd, env }));
        if (options.record && plan.runs.length > 0) {
          const { whileRecording } = await import('../recording.ts');
          process.exitCode = await withQuery(cli, (query) => whileRecording(query, runWith));
        } else process.exitCode = await runWith(({ argv, ...place }) => runCommand(argv, place));
        return;
      }
      const args = runner ? argumentsFor(runner, wanted, setting) : paths;
      const { tests, givenUp, runAll, untested, unseen, recording } = selection;
      const commands = () => readyCommands(wanted.tests, suites, runAll);
      if (options.json)
        printJson({
          tests,
          givenUp,
          runAll,
          untested,
          unseen,
          recording,
          arguments: args,
          commands: commands(),
          warnings,
        });
      else args.forEach(printWord);
    });
}
