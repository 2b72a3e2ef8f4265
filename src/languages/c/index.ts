import type { TestRole } from '../../model/graph.ts';
import type { Language } from '../language.ts';
import { conventions } from './conventions.ts';
import { locate } from './includes.ts';
import { C_BUILTINS } from './library.ts';
import { parserFor } from './syntax.ts';

const TEST_NAME = /(^|\/)(test|tst)[_-][^/]*$|([._-](unit)?(test|spec)s?|[a-z\d]Tests?|(^|\/)tests?)\.[\w+]+$/;
const TEST_FOLDER = /(^|\/)((unit_?)?[tT]ests?|testsuite|regress)\//;
const HEADER = /\.(h[hpx+]*|[it]pp|inl|tcc)$/;
const SUPPORT =
  /(^|\/)(test_?)?(common|support|helpers?|utils?|harness|mocks?|fixtures?|runner|unity|third_party)[/._-]/i;

function testRole(path: string): TestRole | undefined {
  const start = TEST_FOLDER.exec(path)?.index ?? (TEST_NAME.test(path) ? path.lastIndexOf('/') + 1 : undefined);
  if (start === undefined) return /(^|\/)test(utils?|harness|helpers?)\.\w+$/.test(path) ? 'support' : undefined;
  // `util_test.c` tests util.c, while `test_util.c` serves the tests.
  return HEADER.test(path) || (SUPPORT.test(path.slice(start)) && !/tests?\.\w+$/i.test(path)) ? 'support' : 'test';
}

/** A header may be either C or C++, so all are read as C++, and the two languages see each other's names. */
export const c: Language = {
  id: 'c',
  dialects: [
    {
      extensions: ['c'],
      grammar: 'c',
      queries: ['c/plain.scm', 'c/source.scm', 'c/facts.scm'],
      parse: parserFor(false),
    },
  ],
  testRole,
  isPublic: () => true,
  topLevel: 'includes',
  members: 'name',
  receiver: 'written',
  library: { builtins: C_BUILTINS },
  locate,
  conventions,
};
