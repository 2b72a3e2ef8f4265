import { conventionsOf, languageOf } from './paths.ts';

const ANONYMOUS_STEM = /^(index|__init__|mod|main|lib)$/;
const TEST_AFFIX = /^tests?[_-]|^Test(?=[A-Z])|[_-](tests?|spec)$|(?<=[a-z0-9])(Tests?|Spec|IT)$/g;

/** What a file is about, by its name: `auth` for `_auth.py`, `test_auth.py`, `auth.spec.ts` and `auth/index.ts`. */
export function stemOf(path: string): string {
  const parts = path.split('/');
  const stem = /^\.?[^.]*/.exec(parts.at(-1) ?? '')?.[0] ?? '';
  const bare = stem.replace(TEST_AFFIX, '');
  return ANONYMOUS_STEM.test(bare) || bare === 'tests' ? (parts.at(-2) ?? bare) : bare;
}

/** The word that an import of this file has to spell: `auth` for `auth.py` and for `auth/index.ts`. */
export function moduleWordOf(path: string): string {
  const [name = '', folder = ''] = path.split('/').reverse();
  const stem = /[\p{L}\d_$-]+/u.exec(name)?.[0] ?? name;
  const byFolder = /^(index|__init__|mod)$/.test(stem) || conventionsOf({ language: languageOf(path) }).importsFolders;
  return (byFolder && folder) || stem;
}
