import type { Language } from '../language.ts';
import { conventions } from './conventions.ts';
import { library } from './library.ts';

/** Maven's and Gradle's source sets for tests, and Ant's habit of a top folder. */
const TEST_FOLDER = /(^|\/)src\/(test\w*|\w+Test|it)\/|(^|\/)(tests?|javatests)\//;
const MAIN_FOLDER = /(^|\/)src\/main\//;
const TEST_NAME =
  /(^|\/)(Test(?!Util|Helper|Base|Support|Data)[A-Z_\d]\w*|\w*(Tests?|TestCase|IT|ITCase|Spec|Suite))\.\w+$/;

export const java: Language = {
  id: 'java',
  dialects: [{ extensions: ['java'], grammar: 'java', queries: ['java/facts.scm'] }],
  testRole(path) {
    if (MAIN_FOLDER.test(path)) return undefined;
    if (TEST_FOLDER.test(path)) return TEST_NAME.test(path) ? 'test' : 'support';
    return /\wTests?\.\w+$/.test(path) ? 'test' : undefined;
  },
  isPublic: () => false,
  topLevel: 'flat',
  members: 'signature',
  receiver: 'implicit',
  accessorFields: true,
  library,
  conventions,
  packaging: () => import('./packaging.ts'),
};
