import { type Runner, runnerArguments } from '../../impact/tests/runners.ts';

const COMMANDS: Record<Runner, string> = {
  pytest: 'pytest',
  vitest: 'npx vitest run',
  jest: 'npx jest',
  go: 'go test',
};

/** A file's name must stay one word when the command is pasted into a shell. */
const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The commands that can run some of these tests, by the runner's name. The bare paths come last. */
export function testCommands(paths: readonly string[]): Map<string, string> {
  const commands = new Map<string, string>();
  for (const runner of ['pytest', 'go', 'vitest', 'jest'] as const) {
    const operands = runnerArguments(runner, paths);
    if (operands.length > 0) commands.set(runner, `${COMMANDS[runner]} ${operands.map(quoted).join(' ')}`);
  }
  return commands.set('paths', paths.map(quoted).join(' '));
}
