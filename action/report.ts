import type { ImpactAnswer } from '../src/model/impact.ts';
import { shellLineIn } from '../src/model/shell.ts';
import { codeBlock } from '../src/present/escape.ts';

/** Longer commands are of no use to copy, and a comment's room is limited. */
const LONGEST_SCRIPT = 8000;

/** The answer, and folded below it the commands that run its tests from the root of the repository. */
export function reportOf({ answer, commands }: ImpactAnswer): string {
  const script = commands
    .map((command) => (command.folder === '.' ? shellLineIn(command) : `(${shellLineIn(command)})`))
    .join('\n');
  // A line break or a control character in a file's name would show another command than the one that runs.
  const isPlain = !/[\p{Cc}\p{Cf}]/u.test(commands.map(shellLineIn).join(''));
  if (script === '' || script.length > LONGEST_SCRIPT || !isPlain) return answer;
  return `${answer}\n\n<details><summary>Run these tests</summary>\n\n${codeBlock(script)}\n\n</details>`;
}
