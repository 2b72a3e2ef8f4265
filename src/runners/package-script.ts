import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse } from 'shell-quote';
import { decodeText } from '../model/decode-text.ts';
import { literalsIn } from './literals.ts';
import { anyOf } from './runner.ts';

/** A command that runs a script of a package.json. Arguments after `head` reach the last of its steps. */
export interface Script {
  name: string;
  head: string[];
  args: string[];
  folder: string;
  /** The commands that it joins with `&&` and the like. */
  steps: string[][];
  /** The same, with those of the scripts that it runs in turn. */
  inner(): string[][];
}

const VALUED = anyOf('-[CwF] --prefix --dir --cwd --workspace --filter --loglevel workspace');
const MOST_DEPTH = 5;

function stepsOf(script: string): string[][] {
  const steps: string[][] = [[]];
  for (const part of parse(script, (name) => `$${name}`)) {
    if (typeof part === 'string') steps.at(-1)?.push(part);
    else if ('pattern' in part) steps.at(-1)?.push(part.pattern);
    else steps.push([]);
  }
  return steps;
}

function packageAround(folder: string): string | undefined {
  if (existsSync(join(folder, 'package.json'))) return folder;
  return dirname(folder) === folder ? undefined : packageAround(dirname(folder));
}

/** `folderOf` says where the package manager looks, given its words. */
export function scriptOf(
  command: readonly string[],
  folderOf: (words: readonly string[]) => string,
  depth = 0,
): Script | undefined {
  const start = command.findIndex((word) => /^(?:npm|pnpm|yarn|bun)(?:\.cmd|\.exe)?$/.test(basename(word)));
  const manager = basename(command[start] ?? '').replace(/\..*/, '');
  const isName = (word: string, at: number) =>
    at > start &&
    !/^-|^(?:run|run-script|workspace)$/.test(word) &&
    !(VALUED.test(command[at - 1] ?? '') && !command[at - 1]?.includes('='));
  const at = start < 0 ? -1 : command.findIndex(isName);
  const typed = command[at];
  // `bun test` is Bun's own runner.
  if (typed === undefined || (manager === 'bun' && command[at - 1] !== 'run')) return undefined;
  const name = manager !== 'yarn' && /^(?:t|tst)$/.test(typed) ? 'test' : typed;
  const dashes = command.indexOf('--', at);
  // npm keeps all options before `--` to itself. The others hand on what follows the script's name.
  const end = manager === 'npm' ? (dashes < 0 ? command.length : dashes) : at + 1;
  const folder = packageAround(folderOf(command.slice(0, end)));
  if (folder === undefined) return undefined;
  const scripts = literalsIn(decodeText(readFileSync(join(folder, 'package.json'))));
  const [text] = scripts.get(`scripts.${name}`)?.strings ?? [];
  // With no such script, `yarn jest` starts a program, and `npm test -w a` the script of another package.
  if (text === undefined && !/^test\b/.test(name)) return undefined;
  const steps = stepsOf(text ?? '');
  const rest = command.slice(end);
  const inner = () =>
    steps.flatMap((words) => (depth < MOST_DEPTH && scriptOf(words, () => folder, depth + 1)?.inner()) || [words]);
  const head = [...command.slice(0, end), ...(manager === 'npm' ? ['--'] : [])];
  return { name, head, args: rest[0] === '--' ? rest.slice(1) : rest, folder, steps, inner };
}
