import { shellLine } from '../../model/shell.ts';
import { RUNNERS } from '../../runners/all.ts';
import { runnerArguments } from '../../runners/runner.ts';

/** The commands that can run some of these tests, by the runner's name. The bare paths come last. */
export function testCommands(paths: readonly string[]): Map<string, string> {
  const commands = new Map<string, string>();
  for (const runner of RUNNERS) {
    const operands = runnerArguments(runner, paths);
    if (operands.length > 0) commands.set(runner.name, shellLine([...runner.command, ...operands]));
  }
  return commands.set('paths', shellLine(paths));
}
