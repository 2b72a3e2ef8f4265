const ANONYMOUS_STEM = /^(index|__init__|mod|main|lib)$/;
const TEST_AFFIX = /^tests?[_-]|^Test(?=[A-Z])|[_-](tests?|spec)$|(?<=[a-z0-9])(Tests?|Spec|IT)$/g;

/** What a file is about, by its name: `auth` for `_auth.py`, `test_auth.py`, `auth.spec.ts` and `auth/index.ts`. */
export function stemOf(path: string): string {
  const parts = path.split('/');
  const stem = /^\.?[^.]*/.exec(parts.at(-1) ?? '')?.[0] ?? '';
  const bare = stem.replace(TEST_AFFIX, '');
  return ANONYMOUS_STEM.test(bare) || bare === 'tests' ? (parts.at(-2) ?? bare) : bare;
}
