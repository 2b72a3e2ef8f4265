import { ancestorsOf, folderOf, inFolder } from '../folders.ts';
import type { Files, Language, Location } from '../language.ts';
import { conventions } from './conventions.ts';
import { docblocksAsAttributes } from './docblocks.ts';
import { library } from './library.ts';

/** The specifier is the text of an expression: `'a.php'`, `__DIR__ . '/a.php'` or `dirname(__DIR__) . '/a.php'`. */
function locate(specifier: string, from: string, files: Files): Location {
  const [, start = '', path] = /^\(?\s*(.*?)['"]?([\w./ -]+\.\w+)['"]?\s*\)?$/s.exec(specifier) ?? [];
  if (path === undefined || /(^|\/)vendor\//.test(path)) return 'outside';
  const folder = folderOf(from);
  const levels = (start.match(/dirname/g)?.length ?? 0) + Number(/,\s*(\d)/.exec(start)?.[1] ?? 1) - 1;
  const anchor = /__(DIR|FILE)__/.exec(start)?.[1];
  // Any other start, such as a constant or the include path, most likely stands for a folder above the file.
  const folders = anchor
    ? [inFolder(folder, '../'.repeat(Math.max(anchor === 'DIR' ? levels : levels - 1, 0)))]
    : ancestorsOf(folder);
  const found = folders.map((base) => inFolder(base, `./${path}`)).find((candidate) => files.has(candidate));
  if (found !== undefined) return [found];
  return anchor ? undefined : 'outside';
}

export const php: Language = {
  id: 'php',
  dialects: [{ extensions: ['php'], grammar: 'php', queries: ['php/facts.scm'], prepare: docblocksAsAttributes }],
  testRole(path) {
    const inTests = /(^|\/)([tT]ests?|spec)\//.test(path);
    if ((inTests ? /(Test|Spec|Cest)\.php$/ : /\wTest\.php$/).test(path)) return 'test';
    return inTests ? 'support' : undefined;
  },
  testSeparator: '::',
  isPublic: () => true,
  topLevel: 'flat',
  members: 'kind',
  receiver: 'written',
  dynamic: true,
  keywordArguments: true,
  library,
  locate,
  conventions,
};
