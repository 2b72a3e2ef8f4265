import type { Command } from 'commander';
import { z } from 'zod';
import { createApp } from '../../app.ts';
import { LOCAL_CALLER } from '../../model/caller.ts';
import { WarningShape } from '../../model/impact.ts';
import { TOOLS } from '../../tools/all.ts';
import type { Tool, ToolResult } from '../../tools/tool.ts';
import { namesFile, readDiff } from '../change-arguments.ts';
import { progressLine } from '../print/progress.ts';
import { noteWarnings, print, printJson } from '../print/terminal.ts';
import { toolResultText } from '../print/tool-result.ts';
import { type QueryOptions, withQuery } from '../query.ts';
import { roleUnder, withParts } from '../setup.ts';
import { addOption, fieldsOf, withRootPaths } from '../tool-fields.ts';

type Input = Record<string, unknown>;

/** `subject` is the one argument of a tool that takes a symbol or a file. */
function askRepository(tool: Tool, { subject, diff, ...input }: Input, command: Command): Promise<ToolResult> {
  return withQuery(command, async (query) => {
    if (typeof subject === 'string') input[namesFile(subject, query) ? 'file' : 'symbol'] = subject;
    if (typeof diff === 'string') input.diff = await readDiff(diff);
    return query.app.registry.invoke(
      tool.name,
      { ...withRootPaths(input, query.root), repo: query.repo },
      { caller: LOCAL_CALLER },
    );
  });
}

function askCatalog(tool: Tool, input: Input, command: Command): Promise<ToolResult> {
  const progress = progressLine();
  return withParts(
    command,
    (settings) => createApp(settings, { lifetime: 'command', role: roleUnder(settings) }),
    (app) =>
      app.registry
        .invoke(tool.name, input, { caller: LOCAL_CALLER, onProgress: progress.show })
        .finally(progress.clear),
  );
}

function addTool(program: Command, tool: Tool): void {
  const command = program
    .command(tool.name.replaceAll('_', '-'))
    .helpGroup('Tools:')
    .summary(tool.description.replace(/(?<=\.) .*/s, ''))
    .description(tool.description);
  const fields = fieldsOf(tool);
  const positional = fields.filter(({ name, required }) => required || name === 'source');
  const names = positional.map(({ name }) => name);
  for (const { name, description, required, type } of positional) {
    command.argument(required ? `<${name}${type === 'list' ? '...' : ''}>` : `[${name}]`, description);
  }
  if ('symbol' in tool.input.shape && 'file' in tool.input.shape) {
    command.argument('[symbol-or-file]');
    names.push('subject');
  }
  for (const field of fields.filter((candidate) => !positional.includes(candidate))) {
    addOption(
      command,
      field.name === 'diff' ? { ...field, description: 'A file with a unified diff; - reads standard input.' } : field,
    );
  }
  command.option('--json', 'Print JSON.').action(async () => {
    const { json, ...options } = command.opts<QueryOptions>();
    const input = {
      ...options,
      ...Object.fromEntries(names.map((name, index) => [name, command.processedArgs[index]])),
    };
    const aboutOne = tool.effect === 'reads' && tool.name !== 'list_repos';
    const result = await (aboutOne ? askRepository : askCatalog)(tool, input, command);
    if (json) printJson(result.output);
    else print(toolResultText(result));
    noteWarnings(z.array(WarningShape).parse(result.output.warnings ?? []));
  });
}

export function addCommands(program: Command): void {
  for (const tool of TOOLS) addTool(program, tool);
}
