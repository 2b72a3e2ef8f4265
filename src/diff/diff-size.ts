import { AftershockError } from '../model/errors.ts';

/** A diff at either limit takes a few seconds to read. */
export const MOST_LINES = 1_000_000;
export const MOST_FILES = 20_000;

function occursMoreThan(text: string, part: string, most: number): boolean {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0 && count <= most; at = text.indexOf(part, at + 1)) count += 1;
  return count > most;
}

export const hasTooManyLines = (diff: string): boolean => occursMoreThan(diff, '\n', MOST_LINES);

export const tooLarge = (limit: number, unit: string): AftershockError =>
  new AftershockError(
    'too_large',
    `The diff has more than ${limit.toLocaleString('en-US')} ${unit}. Leave out generated and vendored files, or name the changed files or folders in \`files\`.`,
  );

/** The lines of git's diff that say which files change. No line of a hunk starts as they do. */
export const headersOf = (diff: string): string =>
  diff.match(/^(?:diff --git|rename (?:from|to)|new file mode|deleted file mode) .*$/gm)?.join('\n') ?? '';
