import type { Language } from '../language.ts';
import { conventions } from './conventions.ts';
import { autoImports } from './auto-imports.ts';
import { withDocumentedTypes } from './jsdoc.ts';
import { library } from './library.ts';
import { locate } from './modules.ts';

const TEST = /[._-](test|spec)(-d)?\.[cm]?[jt]sx?$|\.(tst|cy|e2e)\.[jt]sx?$|(^|\/)test(-[^/]*)?\.[cm]?[jt]s$/;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|spec|__mocks__|runtime-tests|e2e)\//;
const SUPPORT =
  /(^|[/._-])_*(fixtures?|support|helpers?|utils?|mocks?|setup|common|config|data|assets|snapshots)_*[/._-]|\.d\.ts$/i;

export const SHARED_QUERIES = ['javascript/commonjs.scm', 'javascript/facts.scm'];

export const javascript: Language = {
  id: 'javascript',
  dialects: [
    {
      extensions: ['js', 'jsx', 'mjs', 'cjs'],
      grammar: 'javascript',
      queries: ['javascript/jsdoc.scm', 'javascript/untyped.scm', 'javascript/jsx.scm', ...SHARED_QUERIES],
      parse: withDocumentedTypes,
    },
  ],
  testRole(path) {
    if (TEST.test(path)) return 'test';
    const folder = TEST_FOLDER.exec(path);
    if (!folder) return /(^|\/)((vitest|jest)[.-]setup|setupTests)\.\w+$/.test(path) ? 'support' : undefined;
    // Mocha, AVA and Node's own runner collect every file of the folder, whatever its name.
    return SUPPORT.test(path.slice(folder.index)) ? 'support' : 'test';
  },
  testSeparator: ' > ',
  configFiles: /(^|\/)(package|[^/]*[jt]sconfig[^/]*|([jt]sconfig|typescript-config|config)s?\/[^/]*)\.json$/,
  isPublic: (name) => !name.startsWith('#'),
  topLevel: 'exports',
  members: 'name',
  receiver: 'written',
  dynamic: true,
  moduleNames: { own: 'exports' },
  library,
  locate,
  implied: autoImports,
  conventions,
  packaging: () => import('./packaging.ts'),
};
