import { nameOf, stemOf } from '../../runners/project.ts';

/** How runners mark a failed test, at the start of a line. */
const FAILURE = /^\s*(?:FAIL(?:ED)?\b|ERROR\b|\[ERROR\]|not ok\b|rspec \.|\d+\) |test at |Failed\b)|\sFAILED$/;
const WORD = /[\p{L}\d_./@[\]+-]+/gu;
const isClass = (word: string) => /^\p{Lu}/u.test(word);

/** The files among `tests` that these lines name: by the end of their path, as a module, or as a class. */
function namedIn(lines: readonly string[], tests: readonly string[]): string[] {
  const words = [...new Set(lines.flatMap((line) => line.match(WORD) ?? []))].map((word) => word.replace(/^\.\//, ''));
  const byName = Map.groupBy(tests, nameOf);
  const byPath = words.flatMap((word) => {
    const fitting =
      byName.get(nameOf(word))?.filter((path) => `/${path}`.endsWith(`/${word}`) || word.endsWith(`/${path}`)) ?? [];
    return fitting.length > 1 ? fitting.filter((path) => path === word) : fitting;
  });
  const byStem = Map.groupBy(tests, stemOf);
  const dotted = words.flatMap((word) =>
    word.split('.').flatMap((part, at, parts) => {
      const module = `/${parts.slice(0, at + 1).join('/')}.`;
      // A first word alone, such as `tests`, is a module only if a class follows it.
      const isModule = at > 0 || parts.slice(1, 2).some(isClass);
      return byStem.get(part)?.filter((path) => isClass(part) || (isModule && `/${path}`.includes(module))) ?? [];
    }),
  );
  return [...new Set([...byPath, ...dotted])];
}

/** The test files that a failed run's output blames. Where a runner marks none, those in its stack traces. */
export function failingFiles(output: string, tests: readonly string[]): string[] {
  const lines = output.split(/\r?\n/);
  const marked = namedIn(
    lines.filter((line) => FAILURE.test(line)),
    tests,
  );
  return marked.length > 0
    ? marked
    : namedIn(
        lines.filter((line) => /\.\w+:\d+/.test(line)),
        tests,
      );
}
