import type { Folder, Project } from './project.ts';

/** One test runner. A new one is a file like the others here, and a line in all.ts. */
export interface Runner {
  /** As `--runner` takes it. */
  name: string;
  /** The words that start it, such as `go test`, longest first. The first word may have a folder and an extension. */
  programs: string[];
  /** What to type where the user gave no command. */
  command: string[];
  /**
   * What its operands are, if not tests that run beside the selected ones: `tasks`, as is the last word of `command`; `names`
   * to filter by; the `project` to run; or a `scope` of paths, which a selection can only filter.
   */
  operands?: 'tasks' | 'names' | 'project' | 'scope';
  /** What it needs to run a whole suite, where with no argument it runs less. */
  everything?: string[];
  /** The kinds of file that can be its tests. */
  files: RegExp;
  /** Other files whose examples it runs as tests. */
  documents?: RegExp;
  /** Found in the text of a test that no other runner can run. */
  sign?: RegExp;
  /** Found in the text of any file that holds a test. */
  holds?: RegExp;
  /** `select` or `sign` needs the text of the tests. */
  readsTests?: boolean;
  /** Gets the tests that no configuration claims. */
  usual?: boolean;

  /** The names of the files that `suitesIn` and `skips` read. */
  configs?: RegExp;
  /** What a folder with one of these says. Empty if it does not use this runner. */
  suitesIn?(folder: Folder, project: Project): Settings[];
  /** It passes over this file, whatever its settings. */
  skips?(path: string, project: Project): boolean;
  /** A suite inside another is no part of it. */
  apart?: boolean;
  /** From any folder of a suite it can run all of that suite. */
  anywhere?: boolean;

  /** Its options that take, or may take, the next word as their value. */
  valued?: RegExp;
  /** Arguments beside which a selection would drop tests, or fail where the whole suite passes. */
  unsafe?: RegExp;
  /** Arguments that change which files are its tests. They are unsafe too. */
  overrules?: RegExp;
  /** The option that names another configuration, and the one that names another folder to work in. */
  configOption?: RegExp;
  folderOption?: RegExp;
  /** Its exit status when the files that it was given hold no test to run. */
  noTests?: number;
  /** The arguments of each run that the job needs, or why it cannot be narrowed. */
  select(job: Job): string[][] | string;
}

/** What a runner's configuration says. All paths here run from the repository's root. */
export interface Settings {
  /** The name of its file, if the runner has to be told it. */
  config?: string;
  /** Whether a file is one of its tests. Nothing where the configuration is silent. */
  collects?: (path: string) => boolean | undefined;
  /** It takes tests from outside its folder. */
  outward?: boolean;
  /** The runner may refuse more files than `collects` knows of. */
  filters?: boolean;
  /** It names paths that run beside any that are given. */
  fixedPaths?: boolean;
  /** Why it cannot be narrowed when it runs with these arguments. */
  whole?: (words: readonly string[]) => string | undefined;
  /** A command that has to come first once tests are named, made from the words that start the runner. */
  prepare?: (head: readonly string[]) => string[] | undefined;
  /** In place of the runner's own. */
  command?: string[];
}

/** The tests that one runner runs from one folder. */
export interface Suite extends Settings {
  runner: Runner;
  folder: string;
}

/** A command line that starts a runner. `[...head, ...args]` runs it, and more arguments may go in between. */
export interface Call {
  runner: Runner;
  /** Wrappers such as `npx`, and the runner's own name. */
  head: string[];
  /** What the user typed for the runner. */
  args: string[];
  /** The runner's arguments inside a package script, which come before all others. */
  fixed: string[];
  /** Where the runner starts, as an absolute path. */
  folder: string;
  /** Why added arguments would not reach the runner. */
  whole?: string;
  /** The script runs other commands too, which may be other tests. */
  compound?: boolean;
}

/** Tests to name to a runner. */
export interface Job {
  tests: readonly string[];
  /** The same, as arguments for a command in `folder`. */
  paths: string[];
  suite: Suite;
  project: Project;
  folder: string;
  /** What the user typed for the runner, and that with a script's arguments before it. */
  args: readonly string[];
  words: readonly string[];
  /** Those of the typed and of a script's arguments that are neither an option nor its value. */
  operands: readonly string[];
  fixedOperands: readonly string[];
  /** The typed arguments with these among their operands, where no option can take one for its value. */
  asOperands: (ours: readonly string[]) => string[];
  /** The typed arguments with these at their end, before any `--`. */
  atEnd: (ours: readonly string[]) => string[];
}

/** Whether its operands are files and folders of tests. */
export const takesPaths = ({ operands }: Runner): boolean => operands === undefined || operands === 'scope';

/** A name that starts with `-` would be read as an option, and pytest reads one that starts with `@` as a list. */
export const asOperand = (path: string): string => (/^[-@]/.test(path) ? `./${path}` : path);

/** The `select` of a runner that takes plain paths. */
export const byPaths = (job: Job): string[][] => [job.asOperands(job.paths)];

/** A pattern for any of these words, which are patterns themselves. An option may be followed by `=value`. */
export const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})(?:=|$)`);

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The values that an option has among these words, as `--name value` or `--name=value`. */
export function valuesOf(words: readonly string[], option: RegExp | undefined): string[] {
  return words.flatMap((word, at) => {
    if (!option?.test(word)) return [];
    return word.includes('=') ? word.slice(word.indexOf('=') + 1) : (words[at + 1] ?? []);
  });
}
