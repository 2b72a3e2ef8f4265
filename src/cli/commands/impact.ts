import { type Command, Option } from 'commander';
import { likelyAuthor } from '../../git/author.ts';
import { LOCAL_CALLER } from '../../model/caller.ts';
import { RISK_LEVELS, type Risk } from '../../model/impact.ts';
import { changeOf, type ChangeOptions, withChangeOptions } from '../change-arguments.ts';
import { EXIT } from '../exit-status.ts';
import { wholeNumber } from '../numbers.ts';
import { impactText } from '../print/impact.ts';
import { inert, note, noteWarnings, print, printJson } from '../print/terminal.ts';
import { queryCommand, type QueryOptions, withQuery } from '../query.ts';

interface Options extends ChangeOptions, QueryOptions {
  author?: string;
  budget?: number;
  mode: 'graph' | 'agent';
  markdown?: boolean;
  failOn?: Risk['level'];
}

export function addCommands(program: Command): void {
  withChangeOptions(queryCommand(program, 'impact'))
    .description('What breaks, which tests must run, and who should review.')
    .argument('[file-or-symbol...]', 'what changes (default: the uncommitted changes)')
    .option('--author <email>', "who is never suggested as reviewer (default: the branch's author, or you)")
    .option('--budget <count>', 'most files to list (default: 8)', wholeNumber(1, 100))
    .addOption(
      new Option('--mode <mode>', 'agent lets Claude investigate').choices(['graph', 'agent']).default('graph'),
    )
    .addOption(new Option('--markdown', 'print Markdown, as for a pull request').conflicts('json'))
    .addOption(new Option('--fail-on <level>', 'exit with 1 at this risk or above').choices(RISK_LEVELS))
    .action((targets: string[], options: Options, command: Command) =>
      withQuery(command, async (query) => {
        const [change, author] = await Promise.all([
          changeOf(targets, options, query),
          options.author ?? (query.root && likelyAuthor(query.root, options)),
        ]);
        const request = { ...change, repo: query.repo, author, fileBudget: options.budget, mode: options.mode };
        const answer = await query.app.impact(request, { caller: LOCAL_CALLER });
        if (options.json) printJson(answer);
        else if (options.markdown || answer.mode === 'agent') print(inert(answer.answer));
        else if (answer.changed.length > 0 || answer.tests.length > 0 || change.diff !== '') print(impactText(answer));
        else
          note('Nothing has changed. Name files or symbols, or compare with a branch: aftershock impact --base main');
        noteWarnings(answer.warnings);
        if (options.failOn && RISK_LEVELS.indexOf(answer.risk.level) >= RISK_LEVELS.indexOf(options.failOn)) {
          process.exitCode = EXIT.riskTooHigh;
        }
      }),
    );
}
