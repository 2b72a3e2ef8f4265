// How large a change is, and of what, by its lines. These are rough on purpose: they feed fitted models.
import { languageOf, testRoleOf } from '../../languages/paths.ts';
import type { Change, ChangedFile } from './change.ts';

/** A huge change is judged by its first files and lines. */
const [MOST_FILES, MOST_LINES] = [200, 500];
const NO_CODE = /^\s*(\/\/|\/?\*|#|$)/;
const BRANCH = /\b(if|else|return|throw|raise)\b/;

/** Production source, test source, and the rest. */
export function filesByRole({ files }: Change): Record<'code' | 'tests' | 'other', ChangedFile[]> {
  const roleOf = ({ path }: ChangedFile) => (!languageOf(path) ? 'other' : testRoleOf(path) ? 'tests' : 'code');
  return { code: [], tests: [], other: [], ...Object.groupBy(files, roleOf) };
}

/** Without blank lines and comments. */
export const codeLinesOf = (files: readonly ChangedFile[], side: 'added' | 'removed'): string[] =>
  files
    .slice(0, MOST_FILES)
    .flatMap(({ lines }) => lines?.[side].slice(0, MOST_LINES) ?? [])
    .filter((line) => !NO_CODE.test(line));

export const countBranches = (lines: readonly string[]): number => lines.filter((line) => BRANCH.test(line)).length;
