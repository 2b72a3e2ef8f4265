import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULTS } from '../../evals/defaults.ts';
import type { EvalOptions } from '../../evals/evaluate.ts';
import { renderReport } from '../../evals/report.ts';
import { wholeNumber } from '../numbers.ts';
import { progressLine } from '../print/progress.ts';
import { print, printJson } from '../print/terminal.ts';
import { withParts } from '../setup.ts';

const MANY = 1_000_000;

const listOf = (parse: (text: string) => number) => (text: string) => [
  ...new Set(text.split(',').map((part) => parse(part.trim()))),
];

function probability(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give numbers above 0 and below 1, such as 0.1,0.5.');
}

export function addCommands(program: Command): void {
  program
    .command('eval')
    .description("Grades the ranking on a repository's own history.")
    .argument('[repo]', 'a folder or a git URL', '.')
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
      `score this many of the cases (default: all, or ${DEFAULTS.agentSample} with --agent)`,
      wholeNumber(1, MANY),
    )
    .option('--seed <n>', 'chooses the sample', wholeNumber(0, Number.MAX_SAFE_INTEGER), DEFAULTS.seed)
    .option('--json', 'print JSON')
    .action(
      (source: string, { json, ...options }: Omit<EvalOptions, 'source'> & { json?: boolean }, command: Command) =>
        withParts(
          command,
          async (settings) => ({ settings, close: async () => {} }),
          async ({ settings }) => {
            const { evaluate } = await import('../../evals/evaluate.ts');
            const progress = progressLine();
            const report = await evaluate({ ...options, source, onProgress: progress.show }, settings).finally(
              progress.clear,
            );
            if (json) printJson(report);
            else print(renderReport(report));
          },
        ),
    );
}
