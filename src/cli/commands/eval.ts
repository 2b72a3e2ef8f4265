import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULTS } from '../../evals/defaults.ts';
import type { EvalOptions } from '../../evals/evaluate.ts';
import { renderReport } from '../../evals/report.ts';
import { describeTrial, renderSelectionReport, type Trial } from '../../evals/selection/report.ts';
import { realFolder } from '../../git/worktree.ts';
import { AftershockError } from '../../model/errors.ts';
import { shellLine } from '../../model/shell.ts';
import { runnerNamed, RUNNERS } from '../../runners/all.ts';
import { splitOffCommand } from '../change-arguments.ts';
import { wholeNumber } from '../numbers.ts';
import { progressLine } from '../print/progress.ts';
import { inert, note, print, printJson } from '../print/terminal.ts';
import { type Target, withRepository } from '../query.ts';
import { withParts } from '../setup.ts';

const MANY = 1_000_000;

const listOf = (parse: (text: string) => number) => (text: string) => [
  ...new Set(text.split(',').map((part) => parse(part.trim()))),
];

function probability(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give numbers above 0 and below 1, such as 0.1,0.5.');
}

type Options = Omit<EvalOptions, 'source'> & { json?: boolean; tests?: boolean; runner?: string };

const gradeRanking = (source: string, options: Options, cli: Command) =>
  withParts(
    cli,
    async (settings) => ({ settings, close: async () => {} }),
    async ({ settings }) => {
      const { evaluate } = await import('../../evals/evaluate.ts');
      const progress = progressLine();
      const report = await evaluate({ ...options, source, onProgress: progress.show }, settings).finally(
        progress.clear,
      );
      if (options.json) printJson(report);
      else print(renderReport(report));
    },
  );

async function gradeTests(folder: string, command: string[], options: Options, cli: Command): Promise<void> {
  const { sample = DEFAULTS.breaks, seed = DEFAULTS.seed } = options;
  // Taken before a settings file adds keys to it: the tests are the repository's code.
  const env = { ...process.env };
  const cwd = realFolder(folder);
  const { gradeSelection } = await import('../../evals/selection/grade.ts');
  const stop = new AbortController();
  const interrupt = () => stop.abort(new AftershockError('shutting_down', 'Stopped. The scratch copy is removed.'));
  const grade = ({ repository, root = cwd }: Target) => {
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    note(`Running ${shellLine(command)} in a copy of ${root}, first with nothing broken.`);
    const onTrial = (trial: Trial, done: number) => note(`${done} of ${sample}  ${describeTrial(trial)}`);
    const runner = runnerNamed(options.runner);
    return gradeSelection(repository, { command, runner, root, cwd, env, sample, seed, signal: stop.signal, onTrial });
  };
  const report = await withRepository(cli, grade, cwd);
  if (options.json) printJson(report);
  else print(inert(renderSelectionReport(report)));
}

export function addCommands(program: Command): void {
  program
    .command('eval')
    .description("Grades the ranking on a repository's own history, or with --tests the selection of tests.")
    .usage('[options] [repo] [--tests -- command...]')
    .argument('[repo...]', 'a folder or a git URL (default: the current folder)')
    .option('--tests', 'break functions in a scratch copy, and run the command after -- whole and selected')
    .addOption(
      new Option('--runner <name>', 'with --tests, which one the command starts').choices(
        RUNNERS.map(({ name }) => name),
      ),
    )
    .option('--commit <ref>', 'the newest commit to take cases from (default: HEAD)')
    .option('--limit <n>', 'build this many cases, from the newest back', wholeNumber(1, MANY), DEFAULTS.limit)
    .option('--window <n>', 'commits between updates of the index', wholeNumber(1, MANY), DEFAULTS.window)
    .option('--leave-one-out', 'ask at the newest commit, with all history but the case itself')
    .option('--pin <file>', 'write the cases to a file')
    .option('--cases <file>', "read the cases from a pinned file, or from one in LabGo's format")
    .option('--budgets <list>', 'numbers of files to score at', listOf(wholeNumber(1, 100)), DEFAULTS.budgets)
    .option('--cutoffs <list>', 'least probabilities to score at', listOf(probability), DEFAULTS.cutoffs)
    .option('--agent', "score the agent beside the graph's answer")
    .option(
      '--sample <n>',
      `score this many of the cases (default: all, or ${DEFAULTS.agentSample} with --agent, or ${DEFAULTS.breaks} with --tests)`,
      wholeNumber(1, MANY),
    )
    .option('--seed <n>', 'chooses the sample', wholeNumber(0, Number.MAX_SAFE_INTEGER), DEFAULTS.seed)
    .option('--json', 'print JSON')
    .action((operands: string[], options: Options, cli: Command) => {
      const { targets, command } = options.tests ? splitOffCommand(operands) : { targets: operands, command: [] };
      const [source = '.', extra] = targets;
      if (extra !== undefined || (options.tests && command.length === 0)) {
        const message =
          'Give at most one repository, and a command only with --tests: aftershock eval --tests -- pytest';
        throw new AftershockError('invalid_request', message);
      }
      return options.tests ? gradeTests(source, command, options, cli) : gradeRanking(source, options, cli);
    });
}
