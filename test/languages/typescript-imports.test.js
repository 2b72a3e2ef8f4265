import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

const FIRE = 'export function fire() {}';
const calling = (specifier) => `import { fire } from '${specifier}'\nfire()`;
const json = (value) => JSON.stringify(value);

/** Every file of `users` must call `fire` in `home`, and no other may. */
function testImports(title, home, users, others = {}) {
  const expected = Object.keys(users).map((path) => `${path}#<module>`);
  testUses(title, { [home]: FIRE, ...others, ...users }, { [`${home}#fire`]: expected, '?fire': [] });
}

testImports('every form of import leads to the same function', 'kiln/index.ts', {
  'named.ts': `import { fire as light } from './kiln'\nlight()`,
  'whole.ts': `import * as kiln from './kiln/index.js'\nkiln.fire()`,
  'picked.ts': `import * as kiln from './kiln/'\nkiln['fire']()`,
  'awaited.ts': `const { fire } = await import('./kiln')\nfire()`,
  'promised.ts': `import('./kiln').then((kiln) => kiln.fire())`,
  'required.cjs': `require('./kiln').fire()`,
  'assigned.ts': `import kiln = require('./kiln')\nkiln.fire()`,
  'kiln/deep/up.ts': calling('..'),
});

testImports(
  'a chain of re-exports is followed, and a cycle of them ends',
  'kiln.ts',
  {
    'starred.ts': calling('./star'),
    'renamed.ts': `import { light } from './star'\nlight()`,
    'grouped.ts': `import { kiln } from './star'\nkiln.fire()`,
    'default.ts': `import light from './barrel'\nlight()`,
  },
  {
    'star.ts': `export * from './loop'\nexport * from './barrel'`,
    'loop.ts': `export * from './star'`,
    'barrel.ts': `export * from './kiln'\nexport { fire as light, fire as default } from './kiln'\nexport * as kiln from './kiln'`,
  },
);

testUses(
  'syntax that is newer than the grammar loses nothing',
  {
    'kiln.ts': 'export interface Hot<out T,\n  // read only\n  out U = 1> {}',
    'types.ts': `export type * from './kiln'`,
    'a.ts': `import { Hot } from './types'\nlet hot: Hot<1> = load<typeof import('./kiln')>()`,
  },
  { 'kiln.ts#Hot': ['a.ts#<module> annotates'] },
);

testUses(
  'what a module does not export is not seen',
  {
    'kiln.ts': 'function fire() {}\nexport {}',
    'a.ts': calling('./kiln'),
  },
  { 'kiln.ts#fire': [], '?fire': ['a.ts#<module>'] },
);

testUses(
  'CommonJS exports are found in each of their forms',
  {
    'object.js': 'function fire() {}\nmodule.exports = { light: fire, cool() {} }',
    'members.js': 'exports.fire = function () {}\nmodule.exports.cool = () => exports.fire()',
    'whole.js': 'module.exports = class Kiln { fire() {} }',
    'both.js': 'function build() {}\nfunction extra() {}\nmodule.exports = build\nmodule.exports.extra = extra',
    'onward.js': `module.exports = require('./members')`,
    'spread.js': `module.exports = { ...require('./object') }`,
    'a.js': `
    const { light } = require('./object')
    const Kiln = require('./whole')
    const build = require('./both')
    light(), require('./spread').cool(), require('./onward').cool(), new Kiln().fire(), build(), build.extra()`,
    'b.mjs': `import members from './members.js'\nimport build from './both.js'\nmembers.fire(), build()`,
  },
  {
    'object.js#fire': ['a.js#<module>'],
    'object.js#cool': ['a.js#<module>'],
    'members.js#fire': ['members.js#cool', 'b.mjs#<module>'],
    'members.js#cool': ['a.js#<module>'],
    'whole.js#Kiln.fire': ['a.js#<module>'],
    'both.js#build': ['a.js#<module>', 'a.js#<module> references', 'b.mjs#<module>'],
    'both.js#extra': ['a.js#<module>'],
  },
);

testImports(
  'paths and baseUrl hold through `extends` and `references`',
  'lib/hot/kiln.ts',
  {
    'app/mapped.ts': calling('@hot/kiln'),
    'app/based.ts': calling('hot/kiln'),
    'site/referred.ts': calling('oven'),
  },
  {
    'config/base.json':
      '// shared\n{ "compilerOptions": { "baseUrl": "../lib", "paths": { "@hot/*": ["no/*", "hot/*"], }, } }',
    'app/tsconfig.json': json({ extends: '../config/base' }),
    'site/tsconfig.json': json({ references: [{ path: './tsconfig.web.json' }] }),
    'site/tsconfig.web.json': json({ compilerOptions: { paths: { oven: ['../lib/hot/kiln.ts'] } } }),
  },
);

testImports(
  'a workspace package is found by `exports`, `imports` and `main`, behind its build output',
  'packages/hot/src/kiln.ts',
  {
    'apps/root.ts': calling('@shop/hot'),
    'apps/pattern.ts': calling('@shop/hot/parts/kiln'),
    'apps/main.ts': calling('old'),
    'packages/hot/src/own.ts': calling('#kiln'),
  },
  {
    'packages/hot/package.json': json({
      name: '@shop/hot',
      exports: { '.': { types: './dist/kiln.d.ts', import: './dist/kiln.js' }, './parts/*': './dist/*.js' },
      imports: { '#kiln': './src/kiln.ts' },
    }),
    'packages/old/package.json': json({ name: 'old', main: 'lib/entry.js' }),
    'packages/old/src/entry.ts': `export * from '@shop/hot'`,
    'apps/outside.ts': calling('@other/hot'),
  },
);

testImports(
  'the aliases that frameworks set up lead to the source folder',
  'src/lib/kiln.ts',
  {
    'src/at.ts': calling('@/lib/kiln'),
    'src/tilde.ts': calling('~/lib/kiln'),
    'src/dollar.ts': calling('$lib/kiln?worker'),
  },
  { 'package.json': '{}' },
);

test('an import says whether it runs when its file loads, and names what is missing', async () => {
  const { graphs } = await resolved({
    'kiln.ts': FIRE,
    'a.ts': `
      import type { fire } from './kiln'
      export { gone } from './kiln'
      const later = () => import('./kiln')`,
  });
  assert.deepEqual(graphs.get('a.ts').imports, [
    { path: 'kiln.ts', line: 1, typeOnly: true, names: [{ name: 'fire', line: 1, to: 'kiln.ts#fire' }] },
    { path: 'kiln.ts', line: 2, reExport: true, names: [{ name: 'gone', line: 2 }] },
    { path: 'kiln.ts', line: 3, deferred: true, names: [] },
  ]);
});

test('a chain of re-exports that is too long to follow leaves the use unresolved', async () => {
  const chain = Array.from({ length: 4000 }, (_, at) => [`${at}.js`, `export * from './${at + 1}'`]);
  const { doubtsOf } = await resolved({ ...Object.fromEntries(chain), '4000.js': FIRE, 'a.js': calling('./0') });
  assert.deepEqual(doubtsOf('fire'), ['a.js#<module>']);
});

const aliased = (folder, rest) =>
  JSON.stringify({ compilerOptions: { paths: { '#app/*': [`${folder}/*`] } }, ...rest });
const LOADS = "import { load } from '#app/store';\nexport function run() { load(); }";

testUses(
  "with references, a file's aliases are those of the project that includes it",
  {
    'tsconfig.json': JSON.stringify({
      files: [],
      references: [{ path: './tsconfig.web.json' }, { path: './tsconfig.api.json' }, { path: './setups' }],
    }),
    'tsconfig.web.json': aliased('./web', { include: ['web', 'shared/[id]/*.ts'], exclude: ['**/*.server.ts'] }),
    'tsconfig.api.json': aliased('./api', { include: ['api/**/*', '**/*.server.ts'], files: ['serve.ts'] }),
    'setups/tsconfig.json': JSON.stringify({
      files: [],
      references: [{ path: './tsconfig.jobs.json' }, { path: '..' }],
    }),
    'setups/tsconfig.jobs.json': JSON.stringify({ extends: './tsconfig.shared.json' }),
    'setups/tsconfig.shared.json': aliased('../jobs', { include: ['../jobs'] }),
    ...Object.fromEntries(['web', 'api', 'jobs'].map((part) => [`${part}/store.ts`, 'export function load() {}'])),
    'web/page.ts': LOADS,
    'web/page.server.ts': LOADS,
    'shared/[id]/view.ts': LOADS,
    'api/route.ts': LOADS,
    'serve.ts': LOADS,
    'jobs/nightly.ts': LOADS,
  },
  {
    'web/store.ts#load': ['web/page.ts#run', 'shared/[id]/view.ts#run'],
    'api/store.ts#load': ['api/route.ts#run', 'web/page.server.ts#run', 'serve.ts#run'],
    'jobs/store.ts#load': ['jobs/nightly.ts#run'],
  },
);
