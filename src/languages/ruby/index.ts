import { posix } from 'node:path';
import { folderOf, inFolder, nearestTo } from '../folders.ts';
import type { Files, Language, Location } from '../language.ts';
import { conventions } from './conventions.ts';
import { library } from './library.ts';

/** The folders that Bundler, Rake, RSpec and Rails put on the load path. */
const LOAD_PATH = /^$|(^|\/)(lib|test|spec|src|app\/\w+)\/$/;

function locate(specifier: string, from: string, files: Files): Location {
  const file = /\.(rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
  if (file.startsWith('.')) {
    // `require './a'` starts from the working folder, which is most often the root.
    const found = [inFolder(folderOf(from), file), inFolder('', file)].find((path) => files.has(path));
    return found === undefined ? undefined : [found];
  }
  const candidates = files
    .named(posix.basename(file))
    .filter((path) => path !== from && path.endsWith(file) && LOAD_PATH.test(path.slice(0, -file.length)));
  const found = nearestTo(folderOf(from), candidates);
  return found === undefined ? 'outside' : [found];
}

export const ruby: Language = {
  id: 'ruby',
  dialects: [{ extensions: ['rb', 'rake', 'ru', 'gemspec'], grammar: 'ruby', queries: ['ruby/facts.scm'] }],
  testRole(path) {
    const inTests = /(^|\/)(tests?|spec|features)\//.test(path) && !path.startsWith('lib/');
    if (/_(test|spec)\.rb$/.test(path) && (inTests || !/(^|\/)(lib|app)\//.test(path))) return 'test';
    if (!inTests) return undefined;
    return /(^|\/)(test|spec|tc)_(?!helpers?\.rb)[^/]*\.rb$/.test(path) ? 'test' : 'support';
  },
  testSeparator: ' ',
  isPublic: (name) => !name.startsWith('@'),
  topLevel: 'open',
  members: 'message',
  receiver: 'implicit',
  dynamic: true,
  callsWithoutParentheses: true,
  keywordArguments: true,
  accessorFields: true,
  library,
  locate,
  // What `config.include` adds is seen by the specs beside it, and by no other code.
  projectOf(path) {
    const folder = /^(.*?\/)??spec(?=\/)/.exec(path)?.[0];
    return folder === undefined ? undefined : { folder, opens: [] };
  },
  conventions,
};
