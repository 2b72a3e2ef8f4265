import type { Language } from '../language.ts';
import { conventions } from './conventions.ts';
import { conditionalsOf, withoutDirectives } from './conditionals.ts';
import { library } from './library.ts';
import { PROJECT_FILES, projectOf } from './projects.ts';

/** `test/`, or a project such as `Shop.Tests` or `Shop.UnitTests`. */
const TEST_FOLDER = /(^|\/)([tT]ests?|[^/]*(Tests|\.Test|\.Specs?))\//;
const TEST_NAME = /(Tests?|Specs?|Facts|Fixture|Should)(\.\w+)?\.cs$/;
const SUPPORT =
  /(^|\/)(Support|Helpers?|Fakes|Mocks|Stubs|Properties)\/|(^|\/)(Global)?Usings\.cs$|(AssemblyInfo|Benchmarks?(_\w+)?)\.cs$/;

export const csharp: Language = {
  id: 'csharp',
  dialects: [
    {
      extensions: ['cs'],
      grammar: 'c_sharp',
      queries: ['csharp/facts.scm'],
      prepare: withoutDirectives,
      markupOf: conditionalsOf,
    },
  ],
  // Runners find tests by their attributes, so in a test project a file of any name may hold some.
  testRole(path) {
    if (!TEST_FOLDER.test(path)) return /\wTests\.cs$/.test(path) ? 'test' : undefined;
    return TEST_NAME.test(path) || !SUPPORT.test(path) ? 'test' : 'support';
  },
  configFiles: PROJECT_FILES,
  isPublic: () => false,
  topLevel: 'nested',
  members: 'signature',
  receiver: 'implicit',
  typesByArity: true,
  keywordArguments: true,
  library,
  projectOf,
  conventions,
};
