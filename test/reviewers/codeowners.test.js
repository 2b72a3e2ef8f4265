import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import ignore from 'ignore';
import { parseCodeowners, rulesFor } from '../../src/git/codeowners.ts';
import { ownersOf as ownersIn } from '../../src/impact/reviewers/owners.ts';
import { indexed } from '../support/indexed.js';

const ownersOf = (text, path) => rulesFor(parseCodeowners(text), path)[0]?.owners.join(' ');
const matches = (pattern, path) => ownersOf(`${pattern} @owner`, path) !== undefined;
const joined = (pieces, glue, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(glue));

test('the last match wins, and a rule with no owner leaves files unowned', () => {
  const text =
    '\uFEFF* @all\r\n# note\r\n*.js  @js dev@example.com # why\r\n/apps/ @org/apps\r\n/apps/free\r\n/apps/bad not-an-owner\r\n';
  const paths = ['a.py', 'x/a.js', 'apps/a.js', 'apps/free/a.js', 'apps/bad/a.js'];
  assert.deepEqual(
    paths.map((path) => ownersOf(text, path)),
    ['@all', '@js dev@example.com', '@org/apps', '', '@org/apps'],
  );
});

test('where CODEOWNERS departs from gitignore', () => {
  assert.deepEqual([matches('docs/*', 'docs/a.md'), matches('docs/*', 'docs/deep/a.md')], [true, false]);
  assert.deepEqual([matches('/[id]/', '[id]/page.ts'), matches('/[id]/', 'i/page.ts')], [true, false]);
  assert.equal(ownersOf('* @all\n!a.py @other', 'a.py'), '@all');
  assert.equal(matches('README', 'readme'), false);
  assert.equal(matches(String.raw`/my\ docs/`, 'my docs/a.md'), true);
  assert.deepEqual(parseCodeowners(`* @all\n#${'x'.repeat(3 * 2 ** 20)}`), []);
});

test("GitLab's sections each give owners, with defaults, exclusions and paths at any depth", () => {
  const text = [
    '\uFEFF* @all',
    '!*.lock',
    '[Data Base][2] @dba @@maintainer',
    'db/models/',
    'db/models/README.md @writer nobody',
    '!/db/models/generated/',
    '/db/models/generated/keep.py @keeper',
    '^[Docs] @docs',
    '*.md',
    '[data base]',
    '/db/models/user.py @people/team',
  ].join('\r\n');
  const owners = (path, file) =>
    rulesFor(parseCodeowners(text, file), path)
      .flatMap((rule) => rule.owners)
      .join(' ');
  const expected = {
    'api/db/models/cart.py': '@all @dba @@maintainer',
    'db/models/README.md': '@all @writer @docs',
    'db/models/generated/keep.py': '@all',
    'db/models/user.py': '@all @people/team',
    'uv.lock': '',
  };
  for (const file of ['.gitlab/CODEOWNERS', 'CODEOWNERS'])
    for (const [path, wanted] of Object.entries(expected)) assert.equal(owners(path, file), wanted, path);
  assert.equal(owners('uv.lock', '.github/CODEOWNERS'), '@all');
});

test('reviewers come from .gitlab/CODEOWNERS, in the index and at the base', async () => {
  const repository = await indexed({ 'db/a.py': 'A = 1\n', '.gitlab/CODEOWNERS': '* @all\n[Data] @dba\ndb/\n' });
  for (const base of [undefined, 'HEAD'])
    assert.deepEqual(
      (await ownersIn(repository, ['db/a.py'], base)).map(({ owner }) => owner),
      ['@all', '@dba'],
    );
});

test('other patterns match as in gitignore', () => {
  const pattern = fc
    .tuple(
      fc.constantFrom('', '/'),
      joined(['a', 'b', 'a.js', '*.js', 'a*', '?', '*', '**'], '/', 3),
      fc.constantFrom('', '/'),
    )
    .map((parts) => parts.join(''))
    .filter((text) => !/\/\*$|\*\*\/\*\*|^\/\*\*/.test(text));
  fc.assert(
    fc.property(pattern, joined(['a', 'b', 'A', 'ab', 'a.js'], '/', 4), (text, path) => {
      assert.equal(matches(text, path), ignore({ ignorecase: false }).add(text).ignores(path));
    }),
    { seed: 7, numRuns: 3000 },
  );
});

test('any text gives well-formed owners, and no pattern hangs', () => {
  const text = joined(
    ['*', '**', '/', '\\', ' ', '\t', '\n', '#', '!', '[', '(', '@', '@a', 'é', '\0', '\uD800'],
    '',
    30,
  );
  fc.assert(
    fc.property(text, text, (file, path) =>
      (rulesFor(parseCodeowners(file), path)[0]?.owners ?? []).every((owner) => /^\S*@\S+$/.test(owner)),
    ),
    { seed: 7, numRuns: 2000 },
  );
  assert.equal(matches(`${'*a'.repeat(60)}b`, 'a'.repeat(250)), false);
  assert.equal(matches(`${'**/a/'.repeat(60)}b`, 'a/'.repeat(250)), false);
});
