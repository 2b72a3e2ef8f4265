import picomatch from 'picomatch';
import { joined } from './project.ts';

export type Matcher = (path: string) => boolean;

export const escapeGlob = (path: string): string => path.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');

/** Matches paths from the root against globs that start in `folder`. A later `!glob` takes matches back. */
export function globsIn(folder: string, globs: readonly string[]): Matcher {
  const rules = globs.flatMap((glob) => {
    const negated = /^!(?!\()/.test(glob);
    const pattern = joined(escapeGlob(folder), glob.slice(Number(negated)));
    return pattern === '' ? [] : { negated, matches: picomatch(pattern, { dot: true }) };
  });
  const unmatched = rules.length > 0 && rules.every(({ negated }) => negated);
  return (path) => {
    const last = rules.findLast(({ matches }) => matches(path));
    return last ? !last.negated : unmatched;
  };
}

/** A repeat of a repeat can take for ever, and the pattern comes from the repository. */
const NESTED_REPEAT = /[+*}]\)+[+*{]/;

/** Matches `/` and the path against regular expressions. Nothing if one of them cannot be used. */
export function regExpsOf(sources: readonly string[]): Matcher | undefined {
  if (sources.some((source) => NESTED_REPEAT.test(source))) return undefined;
  try {
    const patterns = sources.map((source) => new RegExp(source));
    return (path) => patterns.some((pattern) => pattern.test(`/${path}`));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
