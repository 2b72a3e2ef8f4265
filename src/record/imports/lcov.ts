import { lcovParser } from '@friedemannsommer/lcov-parser/sync';
import type { TraceLine } from '../trace.ts';
import type { ImportContext } from './test-files.ts';

/** What each test ran. `TN:` names the test of the sections that follow it. */
export function readLcov(text: string, { places, testFile, namesCase, strangers }: ImportContext): TraceLine[] {
  let test = '';
  return lcovParser({ from: `${text.replaceAll('\r', '')}\n` }).flatMap(
    ({ name, path, functions, lines }): TraceLine[] => {
      test = name || test;
      if (!test) throw new Error('it names no tests (TN:), so it cannot tell which test ran what');
      const [file, source] = [testFile(test), places.meant(path)];
      if (file === undefined) strangers.add(test);
      if (file === undefined || source === undefined) return [];
      // The line that defines a function counts as run when its file is loaded, so functions tell more than lines.
      const hits = (functions.details.length > 0 ? functions : lines).details.filter(({ hit }) => hit > 0);
      const ran = { [source]: hits.map(({ line }) => line) };
      return [
        {
          is: 'test',
          file,
          name: namesCase(file, test) ? test : undefined,
          outcome: 'passed',
          alone: true,
          uses: [],
          read: [],
          ran,
        },
      ];
    },
  );
}
