export const RUNNERS = ['pytest', 'vitest', 'jest', 'go'] as const;
export type Runner = (typeof RUNNERS)[number];

const SCRIPT = /\.[cm]?[jt]sx?$/;

/** A name that starts with `-` would be read as an option, and pytest reads one that starts with `@` as a list. */
export const asOperand = (path: string): string => (/^[-@]/.test(path) ? `./${path}` : path);

function goPackage(path: string): string {
  const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')));
  return /^(?:\.\.(?:\/|$)|\/)/.test(folder) ? folder : `./${folder}`.replace(/\/$/, '');
}

/**
 * What `runner` takes to run those of `paths` that are in its language, in the same order. Empty if there are none,
 * and then the runner must not be started, since with no argument it runs everything.
 */
export function runnerArguments(runner: Runner, paths: readonly string[]): string[] {
  if (runner === 'go') return [...new Set(paths.filter((path) => path.endsWith('.go')).map(goPackage))];
  if (runner === 'pytest') return paths.filter((path) => path.endsWith('.py')).map(asOperand);
  const scripts = paths.filter((path) => SCRIPT.test(path)).map(asOperand);
  // Jest reads a plain argument as a regular expression, which `[id].test.ts` would not match.
  return runner === 'jest' && scripts.length > 0 ? ['--runTestsByPath', ...scripts] : scripts;
}

/** The runner that a command starts, so that `npx jest` or `python -m pytest` gets the right arguments. */
export function runnerOf(command: readonly string[]): Runner | undefined {
  const words = command.map((word) => word.replace(/^.*[\\/]|\.(?:exe|cmd|[cm]?js)$/g, ''));
  return RUNNERS.find((runner) =>
    words.some((word, at) => word === runner && (runner !== 'go' || words[at + 1] === 'test')),
  );
}
