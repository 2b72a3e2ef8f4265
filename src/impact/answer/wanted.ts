import { languageOf } from '../../languages/paths.ts';
import type { Wanted } from '../../runners/plan.ts';
import type { Reading } from '../change/reading.ts';

/** A selection as runners need it. */
export const wantedBy = (
  { files }: Reading,
  { tests, runAll }: { tests: readonly { path: string }[]; runAll: boolean },
): Wanted => ({
  tests: tests.map(({ path }) => path),
  runAll,
  touchesCode:
    runAll ||
    files.some(
      ({ path, whole, symbols }) => languageOf(path) && (whole || symbols.some(({ kind }) => kind !== 'comment')),
    ),
});
