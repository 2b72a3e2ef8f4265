/** One test runner. A new one is a file like the others here, and a line in all.ts. */
export interface Runner {
  /** As `--runner` takes it. */
  name: string;
  /** The words that start it, such as `go test`. The first may have a folder and an extension. */
  programs: string[];
  /** What to type where the user gave no command. */
  command: string[];
  /** The kinds of file that can be its tests. */
  files: RegExp;
  /** The arguments that name these tests. Paths run from the folder where it starts. */
  operands(paths: readonly string[]): string[];
}

/** A command line that starts a runner. `[...head, ...args]` runs it, and more arguments may go in between. */
export interface Call {
  runner: Runner;
  /** Wrappers such as `npx`, and the runner's own name. */
  head: string[];
  /** What the user typed for the runner. */
  args: string[];
}

export const SCRIPT = /\.[cm]?[jt]sx?$/;

/** A name that starts with `-` would be read as an option, and pytest reads one that starts with `@` as a list. */
export const asOperand = (path: string): string => (/^[-@]/.test(path) ? `./${path}` : path);

/** Empty if none of `paths` is for this runner. It must not be started then, since it would run everything. */
export function runnerArguments(runner: Runner, paths: readonly string[]): string[] {
  const own = paths.filter((path) => runner.files.test(path));
  return own.length > 0 ? runner.operands(own) : [];
}
