import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { type Command, Option } from 'commander';
import { consequencesOf } from '../../impact/answer/consequences.ts';
import { AftershockError, messageOf } from '../../model/errors.ts';
import { sure } from '../../model/sure.ts';
import { runnerNamed, RUNNERS } from '../../runners/all.ts';
import { recognise } from '../../runners/recognise.ts';
import { asOperand, runnerArguments } from '../../runners/runner.ts';
import { changeOf, type ChangeOptions, withChangeOptions } from '../change-arguments.ts';
import { fromHere } from '../paths.ts';
import { note, noteWarnings, print, printJson } from '../print/terminal.ts';
import { queryCommand, type QueryOptions, withRepository } from '../query.ts';

/** The status as a shell gives it. */
async function run(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(program, args, { stdio: 'inherit', env });
  const forward = () => child.kill('SIGTERM');
  process.on('SIGTERM', forward);
  try {
    await once(child, 'exit');
  } catch (cause) {
    throw new AftershockError(
      'invalid_request',
      `Cannot run ${program}: ${messageOf(cause)}. Check that it is on the PATH.`,
      { cause },
    );
  } finally {
    process.off('SIGTERM', forward);
  }
  return child.signalCode ? 128 + constants.signals[child.signalCode] : sure(child.exitCode);
}

/** Commander drops the `--`, so the command's words are told from the targets by their count. */
function splitOffCommand(operands: string[]): { targets: string[]; command: string[] } {
  const at = process.argv.indexOf('--');
  const count = at < 0 ? 0 : process.argv.length - at - 1;
  if (at >= 0 && count === 0) throw new AftershockError('invalid_request', 'Give a command after --, such as pytest.');
  return { targets: operands.slice(0, operands.length - count), command: operands.slice(operands.length - count) };
}

export function addCommands(program: Command): void {
  withChangeOptions(queryCommand(program, 'tests'))
    .description(
      'The tests that a change needs, one a line, likeliest to fail first. After --, a command to run on them.',
    )
    .usage('[options] [file-or-symbol...] [-- command...]')
    .argument('[file-or-symbol...]', 'what changes (default: the uncommitted changes)')
    .addOption(new Option('--runner <name>', 'print what this runner takes').choices(RUNNERS.map(({ name }) => name)))
    .action(async (operands: string[], options: ChangeOptions & QueryOptions & { runner?: string }, cli: Command) => {
      const { targets, command } = splitOffCommand(operands);
      // Taken before a settings file adds keys to it: the tests are the repository's code.
      const env = { ...process.env };
      const { selection, warnings, root } = await withRepository(cli, async (target) => ({
        ...(await consequencesOf(target.repository, await changeOf(targets, options, target))),
        root: target.root,
      }));
      const { tests, runAll, untested } = selection;
      const paths = tests.map(({ path }) => fromHere(path, root));
      const runner = runnerNamed(options.runner) ?? recognise(command)?.runner;
      const args = runner ? runnerArguments(runner, paths) : paths.map(asOperand);
      noteWarnings(warnings);
      if (args.length === 0)
        note(
          tests.length === 0
            ? 'No test is selected.'
            : `None of the ${tests.length} selected tests is for ${runner?.name}.`,
        );

      const [executable, ...rest] = command;
      if (executable !== undefined) {
        if (args.length > 0) process.exitCode = await run(executable, [...rest, ...args], env);
      } else if (options.json) printJson({ tests, runAll, untested, arguments: args, warnings });
      else for (const arg of args) print(arg);
    });
}
