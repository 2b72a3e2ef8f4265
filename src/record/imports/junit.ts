import { parse } from 'junit2json';
import { z } from 'zod';
import type { TraceLine } from '../trace.ts';
import type { ImportContext } from './test-files.ts';

const word = z.coerce.string().optional();
const Case = z.object({
  name: word,
  classname: word,
  file: word,
  time: z.coerce.number().min(0).catch(0),
  failure: z.unknown().optional(),
  error: z.unknown().optional(),
  skipped: z.unknown().optional(),
});
const Suite = z.object({
  name: word,
  file: word,
  testcase: z.array(Case).default([]),
  get testsuite() {
    return z.array(Suite).optional();
  },
});

/** How long each test took and how it ended. */
export async function readJunit(xml: string, { testFile, strangers }: ImportContext): Promise<TraceLine[]> {
  function linesOf(suite: z.infer<typeof Suite>, around?: string): TraceLine[] {
    const home = testFile(suite.file, suite.name) ?? around;
    const own = suite.testcase.flatMap(({ name, classname, time, ...test }): TraceLine[] => {
      const file = testFile(test.file, classname) ?? home ?? testFile(name);
      if (file === undefined) strangers.add([classname, name].filter(Boolean).join('.'));
      const outcome = (test.failure ?? test.error) ? 'failed' : test.skipped ? 'skipped' : 'passed';
      return file === undefined
        ? []
        : [{ is: 'test', file, name, outcome, from: 0, to: time * 1000, alone: true, uses: [], ran: {}, read: [] }];
    });
    return [...own, ...(suite.testsuite ?? []).flatMap((inner) => linesOf(inner, home))];
  }
  return linesOf(Suite.parse(await parse(xml)));
}
