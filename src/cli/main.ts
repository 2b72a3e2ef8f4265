import { Command } from 'commander';
import { VERSION } from '../model/version.ts';
import { exitStatusOf } from './exit-status.ts';

interface CommandModule {
  addCommands(program: Command): void;
}

/** Loaded by name, so that a command pays only for its own libraries. */
const COMMANDS = new Map<string, () => Promise<CommandModule>>([
  ['impact', () => import('./commands/impact.ts')],
  ['tests', () => import('./commands/tests.ts')],
  ['record', () => import('./commands/record.ts')],
  ['ask', () => import('./commands/ask.ts')],
  ['index', () => import('./commands/index.ts')],
  ['serve', () => import('./commands/serve.ts')],
  ['mcp', () => import('./commands/mcp.ts')],
  ['report', () => import('./commands/report.ts')],
  ['affected', () => import('./commands/affected.ts')],
  ['eval', () => import('./commands/eval.ts')],
  ['doctor', () => import('./commands/doctor.ts')],
]);

export async function buildProgram(name = ''): Promise<Command> {
  const program = new Command('aftershock')
    .description('Before a change merges: what breaks, which tests must run, who should review.')
    .version(VERSION)
    .option('--settings <file>', 'read settings from a file in .env syntax')
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  const only = COMMANDS.get(name);
  const loaders = only ? [only] : [...COMMANDS.values(), () => import('./commands/tools.ts')];
  for (const module of await Promise.all(loaders.map((load) => load()))) module.addCommands(program);
  return program;
}

export async function main(argv: readonly string[]): Promise<void> {
  // A reader such as `head` may leave early, which is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  try {
    await (await buildProgram(argv[2])).parseAsync(argv);
  } catch (error) {
    process.exitCode = exitStatusOf(error);
  }
}
