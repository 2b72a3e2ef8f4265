import { ancestorsOf, folderOf, inFolder } from '../folders.ts';
import type { Language } from '../language.ts';
import { conventions } from './conventions.ts';
import { library } from './library.ts';
import { locate, submodule } from './modules.ts';
import { unquoteTypes } from './quoted-types.ts';

const TEST = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const CONFTEST = /(^|\/)conftest\.py$/;
/** `test` and `testing` below the root are as often a library's own package, such as `django/test`. */
const SUPPORT = /(^|\/)tests\/|^(test|testing)\//;

export const python: Language = {
  id: 'python',
  dialects: [
    { extensions: ['py', 'pyi', 'pyw'], grammar: 'python', queries: ['python/facts.scm'], parse: unquoteTypes },
  ],
  testRole(path) {
    if (TEST.test(path)) return 'test';
    return CONFTEST.test(path) || SUPPORT.test(path) ? 'support' : undefined;
  },
  testSeparator: '::',
  configFiles: /(^|\/)(pyproject\.toml|setup\.cfg|pytest\.ini|tox\.ini)$/,
  isPublic: (name) => !name.startsWith('_') || name.endsWith('__'),
  topLevel: 'file',
  members: 'name',
  receiver: 'parameter',
  dynamic: true,
  keywordArguments: true,
  library,
  locate,
  implied: submodule,
  companions: (path, files) =>
    ancestorsOf(folderOf(path))
      .map((folder) => inFolder(folder, 'conftest.py'))
      .filter((conftest) => files.has(conftest)),
  conventions,
  packaging: () => import('./packaging.ts'),
};
