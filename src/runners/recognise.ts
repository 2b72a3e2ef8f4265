import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { RUNNERS } from './all.ts';
import { operandsOf } from './narrow.ts';
import { scriptOf } from './package-script.ts';
import { anyOf, type Call, type Runner, valuesOf } from './runner.ts';

/** They take names of their own tasks, which may well be called `pytest`. */
const TASK_RUNNERS = anyOf('make just task tox nox rake invoke turbo nx lerna');
/** After these options of a wrapper comes a package's name, not the program. */
const NAMES_A_PACKAGE = anyOf('-[pw] --with --from --package --group --extra --filter --workspace');
const MOVES = anyOf('-C --directory --dir --cwd --prefix --chdir');
const SPREADS = anyOf('-[rwF] -ws --recursive --filter --workspaces? workspaces?');
const PACKAGE_MANAGERS = anyOf('npm npx pnpm yarn bun');

const bare = (word = ''): string => word.replace(/^.*[\\/]|\.(?:exe|cmd|bat|[cm]?js)$/g, '');

/** Where a program's words end, if they start at `start`. In them, `…` stands for any options. */
function endOf(program: string, words: readonly string[], start: number): number | undefined {
  let at = start;
  for (const [index, part] of program.split(' ').entries()) {
    if (part === '…') at = words.indexOf(program.slice(program.lastIndexOf(' ') + 1), at);
    // `cargo +nightly test` chooses a toolchain.
    else if (index > 0 && words[at]?.startsWith('+') && words[at + 1] === part) at += 2;
    else if ((index === 0 ? bare(words[at]) : words[at]) === part) at++;
    else return undefined;
  }
  return at;
}

function locate(words: readonly string[]): { runner: Runner; start: number; end: number } | undefined {
  for (const start of words.keys()) {
    const before = words[start - 1] ?? '';
    if (before.includes('=') || !NAMES_A_PACKAGE.test(before)) {
      for (const runner of RUNNERS) {
        const end = runner.programs.map((program) => endOf(program, words, start)).find((at) => at !== undefined);
        if (end !== undefined) return { runner, start, end };
      }
    }
    if (TASK_RUNNERS.test(bare(words[start]))) break;
  }
  return undefined;
}

/** What the words before a runner do to the run. */
function wrapping(words: readonly string[], cwd: string): Pick<Call, 'folder' | 'whole'> {
  const folder = resolve(cwd, ...valuesOf(words, MOVES));
  const manager = words.findIndex((word) => PACKAGE_MANAGERS.test(bare(word)));
  const spread =
    manager < 0
      ? undefined
      : words
          .slice(manager)
          .find((word, at, all) => SPREADS.test(word) && !all.slice(0, at).some((earlier) => bare(earlier) === 'node'));
  if (spread) return { folder, whole: `with ${spread} it runs in the folders of other packages` };
  const checks = words.some((word) => word === '--check-coverage' || word === '--100');
  return { folder, whole: checks ? 'a part of the tests would miss its coverage threshold' : undefined };
}

const pathOf = (word: string, cwd: string) => resolve(cwd, word.replaceAll('\\', '/'));

/** The operand that names the project to run, as a folder or by its file. Others are switches, such as `/p:A=b`. */
export const projectIn = (args: readonly string[], runner: Runner, cwd: string): string | undefined =>
  runner.operands === 'project' ? operandsOf(args, runner).find((word) => existsSync(pathOf(word, cwd))) : undefined;

function projectFolder(args: readonly string[], runner: Runner, cwd: string): string {
  const path = pathOf(projectIn(args, runner, cwd) ?? '.', cwd);
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? dirname(path) : path;
}

function direct(command: readonly string[], cwd: string): Call | undefined {
  const found = locate(command);
  if (!found) return undefined;
  const { runner, start } = found;
  // Go takes -C before any other argument.
  const end =
    found.end + (runner.folderOption?.test(command[found.end] ?? '') && !command[found.end]?.includes('=') ? 2 : 0);
  const [before, args] = [command.slice(0, start), command.slice(end)];
  const { folder, whole } = wrapping(before, cwd);
  // Without `--`, npm would take the runner's options for its own.
  const needsDashes = bare(before[0]) === 'npm' && !before.includes('--');
  const head = [...before, ...(needsDashes ? ['--'] : []), ...command.slice(start, end)];
  return {
    runner,
    head,
    args: needsDashes && args[0] === '--' ? args.slice(1) : args,
    fixed: [],
    folder: resolve(projectFolder(args, runner, folder), ...valuesOf(command.slice(start), runner.folderOption)),
    whole,
  };
}

/**
 * The runner that a command starts, also behind other words, as in `uv run pytest`, or in a package's script.
 * `runner` is the user's word for a command that does not show it.
 */
export function recognise(
  command: readonly string[],
  { cwd = process.cwd(), runner }: { cwd?: string; runner?: Runner } = {},
): Call | undefined {
  const script = scriptOf(command, (words) => wrapping(words, cwd).folder);
  if (!script) {
    const call = direct(command, cwd);
    if (call && (runner ?? call.runner) === call.runner) return call;
    return runner && { runner, head: [...command], args: [], fixed: [], folder: cwd };
  }
  const { head, args, folder, steps } = script;
  const calls = steps.map((words) => (scriptOf(words, () => folder) ? undefined : direct(words, folder)));
  const last = calls.at(-1);
  const known =
    last ??
    calls.find(Boolean) ??
    script
      .inner()
      .map((words) => direct(words, folder))
      .find(Boolean);
  const chosen = runner ?? known?.runner;
  if (!chosen) return undefined;
  const moves = steps.some(([word]) => word === 'cd' || word === 'pushd');
  const lost =
    (known && !last) || moves
      ? `the script ${script.name} does not end in ${chosen.name}, in its own folder`
      : undefined;
  return {
    runner: chosen,
    head,
    args,
    fixed: last?.args ?? [],
    folder: last?.folder ?? folder,
    whole: wrapping(head, cwd).whole ?? lost ?? last?.whole,
    compound: script.inner().filter((words) => direct(words, folder)).length > 1 || undefined,
  };
}
