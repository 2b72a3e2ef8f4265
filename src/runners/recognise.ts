import { RUNNERS } from './all.ts';
import type { Call } from './runner.ts';

/** The runner that a command starts, also behind other words, as in `npx jest` or `python -m pytest`. */
export function recognise(command: readonly string[]): Call | undefined {
  const words = command.map((word) => word.replace(/^.*[\\/]|\.(?:exe|cmd|[cm]?js)$/g, ''));
  for (const start of words.keys()) {
    for (const runner of RUNNERS) {
      const program = runner.programs
        .map((text) => text.split(' '))
        .find((parts) => parts.every((part, at) => words[start + at] === part));
      const end = program && start + program.length;
      if (end) return { runner, head: command.slice(0, end), args: command.slice(end) };
    }
  }
  return undefined;
}
