import type { Command } from 'commander';
import { LOCAL_CALLER } from '../../model/caller.ts';
import { AftershockError } from '../../model/errors.ts';
import { ImpactRequest } from '../../model/impact.ts';
import { type ChangeOptions, namedChange, withChangeOptions } from '../change-arguments.ts';
import { wholeNumber } from '../numbers.ts';
import { inert, note, noteWarnings, print, printJson } from '../print/terminal.ts';
import { queryCommand, type QueryOptions, withQuery } from '../query.ts';

export function addCommands(program: Command): void {
  withChangeOptions(queryCommand(program, 'ask'))
    .description("Streams the agent's answer to a question.")
    .argument('<question...>', 'with no model key, it should name a symbol, a file, a folder, a branch or a commit')
    .option('--budget <count>', 'most files to list (default: 8)', wholeNumber(1, 100))
    .action((words: string[], options: ChangeOptions & QueryOptions & { budget?: number }, command: Command) => {
      const question = words.join(' ').trim();
      const fault = ImpactRequest.shape.question.safeParse(question).error?.issues[0];
      if (fault) throw new AftershockError('invalid_request', `The question cannot be used: ${fault.message}.`);
      return withQuery(command, async (query) => {
        const request = {
          ...(await namedChange([], options, query)),
          repo: query.repo,
          question,
          fileBudget: options.budget,
        };
        let streamed = '';
        const answer = await query.app.impact(request, {
          caller: LOCAL_CALLER,
          onEvent({ event, data }) {
            if (event === 'tool_call') note(`> ${data.name} ${JSON.stringify(data.input).slice(0, 160)}`);
            if (event === 'tool_result') note(`  ${data.summary}`);
            if (event !== 'text' || options.json) return;
            streamed += data.delta;
            process.stdout.write(inert(data.delta));
          },
        });
        if (options.json) printJson(answer);
        else if (answer.answer.startsWith(streamed)) print(inert(answer.answer.slice(streamed.length)));
        else if (streamed.endsWith(answer.explanation || '\0'))
          print(inert(answer.answer.slice(answer.explanation?.length)));
        else print(`\n\n${inert(answer.answer)}`);
        // On a terminal, the answer has just shown those that concern it.
        if (options.json || !process.stdout.isTTY) noteWarnings(answer.warnings);
      });
    });
}
