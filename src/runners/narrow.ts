import { isWithin, joined, type Project, wayTo } from './project.ts';
import { asOperand, type Call, type Job, type Runner, type Suite, takesPaths } from './runner.ts';

/** Arguments for one run each, or why the suite must run whole. */
export type Narrowed = string[][] | string;

/** npm joins a command into one string for a shell. Linux takes 128 kB in one string, and cmd.exe 8 kB in all. */
const MOST_CHARACTERS = process.platform === 'win32' ? 7000 : 100_000;

export const TOO_LONG = 'the names of the selected tests are too long for one command';
export const isTooLong = (words: readonly string[]): boolean => words.join(' ').length > MOST_CHARACTERS;

/** The positions of the words that are neither an option nor an option's value. */
function operandsIn(words: readonly string[], { valued }: Runner): number[] {
  const end = words.findIndex((word) => word === '--' || word === '-args');
  return [...words.slice(0, end < 0 ? undefined : end).entries()].flatMap(([at, word]) => {
    const before = words[at - 1] ?? '';
    return word.startsWith('-') || (valued?.test(before) && !before.includes('=')) ? [] : at;
  });
}

export const operandsOf = (words: readonly string[], runner: Runner): string[] =>
  operandsIn(words, runner).flatMap((at) => words[at] ?? []);

/** The typed operands that name files or folders of the project, from its root. */
export function pathsGiven(
  { args, runner }: Pick<Call, 'args' | 'runner'>,
  folder: string,
  project: Project,
): string[] {
  if (!takesPaths(runner)) return [];
  const paths = operandsOf(args, runner).map((word) => joined(folder, word.replace(/\/?\.\.\.$/, '')));
  return paths.filter((path) => project.paths.some((file) => isWithin(file, path) && runner.files.test(file)));
}

function jobOf(
  tests: readonly string[],
  suite: Suite,
  project: Project,
  folder: string,
  { args, fixed }: Pick<Call, 'args' | 'fixed'>,
): Job {
  const [first = 0] = operandsIn(args, suite.runner);
  const dashes = args.includes('--') ? args.indexOf('--') : args.length;
  return {
    tests,
    paths: tests.map((path) => asOperand(wayTo(path, folder))),
    suite,
    project,
    folder,
    args,
    words: [...fixed, ...args],
    operands: operandsOf(args, suite.runner),
    fixedOperands: operandsOf(fixed, suite.runner),
    asOperands: (ours) => args.toSpliced(first, 0, ...ours),
    atEnd: (ours) => args.toSpliced(dashes, 0, ...ours),
  };
}

/** Names `tests` to the runner of their suite, for a command that starts in `folder`. */
export function narrow(
  tests: readonly string[],
  suite: Suite,
  project: Project,
  folder: string,
  call: Pick<Call, 'args' | 'fixed'>,
): Narrowed {
  const { runner } = suite;
  const job = jobOf(tests, suite, project, folder, call);
  const unsafe = job.words.find((word) => runner.unsafe?.test(word) || runner.overrules?.test(word));
  if (unsafe) return `a selection is not safe beside ${unsafe}`;
  const runs = suite.whole?.(job.words) ?? runner.select(job);
  if (typeof runs === 'string') return runs;
  if (runs.some(isTooLong)) return TOO_LONG;
  const last = call.fixed.at(-1) ?? '';
  const swallows = runner.valued?.test(last) && !last.includes('=') && runs.some(([next]) => !next?.startsWith('-'));
  return swallows ? `the script ends in ${last}, which would take a test's name for its value` : runs;
}

/** What `runner` takes to run these tests from `folder`, with nothing but their names. */
export function namesFor(tests: readonly string[], suite: Suite, project: Project, folder: string): Narrowed {
  return suite.runner.select(jobOf(tests, suite, project, folder, { args: [], fixed: [] }));
}
