// What the runners of JavaScript share.
import { type Literal, literalsIn } from './literals.ts';
import type { Matcher } from './patterns.ts';
import { type Folder, nearest, type Project } from './project.ts';
import type { Job, Settings } from './runner.ts';

export const JAVASCRIPT = {
  files: /\.[cm]?[jt]sx?$/,
  holds: /\b(?:it|test|describe|suite)[.(]/,
  readsTests: true,
};

/** Finds a file that takes its `test` function from one of these modules. One that takes only a mock does not count. */
export function importsTestFrom(modules: string): RegExp {
  const bound = String.raw`(?:\{[^{}]{0,400}?\b(?:test|it|describe|suite)\b[^{}]{0,400}\}|test\b(?:,\s*\{[^{}]{0,400}\})?)`;
  return new RegExp(
    String.raw`^(?:import|const|let|var)\s*${bound}\s*(?:from\s*|=\s*require\()['"](?:${modules})['"]`,
    'm',
  );
}

/** Tests for a framework that has no runner here. */
export const OTHER_FRAMEWORK = new RegExp(
  String.raw`${importsTestFrom('bun:test|ava|tap|tape|uvu|(?:jsr:)?@std/testing[^\'"]*').source}|^Deno\.test\b|^\s*cy\.(?:visit|mount)\(`,
  'm',
);

/** Whether a folder's package.json installs a package, or starts its program in a script. */
export function uses(folder: Folder, name: string, program: RegExp): boolean {
  return [...literalsIn(folder.text('package.json'))].some(
    ([key, { strings }]) =>
      key === `devDependencies.${name}` ||
      key === `dependencies.${name}` ||
      (key.startsWith('scripts.') && strings.some((script) => program.test(script))),
  );
}

/** The command that starts an installed program, with the package manager that the project uses. */
export function installed(project: Project, folder: Folder, ...words: string[]): string[] {
  const locked = (name: string) => nearest(project, folder.path, name) !== undefined;
  return [...(locked('pnpm-lock.yaml') ? ['pnpm', 'exec'] : locked('yarn.lock') ? ['yarn'] : ['npx']), ...words];
}

/** A verdict from what a configuration takes in and shuts out. `partial`: it may take in more than is known. */
export function collecting(include: Matcher | undefined, exclude: Matcher | undefined, partial: boolean) {
  return (path: string): boolean | undefined => {
    if (exclude?.(path)) return partial ? undefined : false;
    if (!include) return undefined;
    return include(path) || (partial ? undefined : false);
  };
}

/** Why a suite runs whole: its pattern for tests is computed, or it checks coverage, which a part cannot reach. */
export function wholeIf(pattern: Literal | undefined, thresholds: boolean, covering: boolean): Settings['whole'] {
  return (words) => {
    if (pattern?.names.length && !pattern.names.some((name) => /default/i.test(name)))
      return 'its configuration computes which files are tests';
    const covers =
      covering || words.some((word) => /^--(?:coverage(?:\.enabled)?|collect-?coverage)(?:=true)?$/i.test(word));
    return thresholds && covers ? 'a part of the tests would miss its coverage threshold' : undefined;
  };
}

/** These runners apply their own filters to the paths that they get, and fail when none is left, unless told `flag`. */
export function lenient({ suite, words, tests }: Job, flag: string): string[] {
  const mayRefuse = suite.filters || words.length > 0 || tests.some((path) => !/\.(?:test|spec)\.[jt]sx?$/.test(path));
  return mayRefuse && !words.some((word) => word.startsWith(flag)) ? [flag] : [];
}

export const SCRIPT_NAMES_PATHS = 'the script names test files of its own';
