import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { without } from '../support/runners.js';
import { brokenProject } from './real.js';

const check = (name, value) => `if (${name}() !== ${value}) throw new Error('${name}_ran'.toUpperCase());`;
const esm = (name, value, from, up = '../') =>
  `import { test } from '${from}';\nimport { ${name} } from '${up}${name}.js';\ntest('it', () => { ${check(name, value)} });\n`;
const cjs = (name, value, up = '../') =>
  `const { ${name} } = require('${up}${name}.js');\nit('it', () => { ${check(name, value)} });\n`;
const MODULES = {
  'price.js': 'export function price() { return 41; }\n',
  'other.js': 'export function other() { return 1; }\n',
};
const COMMON = {
  'price.js': 'exports.price = function () { return 41; };\n',
  'other.js': 'exports.other = function () { return 1; };\n',
};
const manifest = (test, rest) => JSON.stringify({ scripts: { test }, ...rest });
const modular = (script, from, more) =>
  brokenProject(
    {
      ...MODULES,
      'package.json': manifest(script, { type: 'module' }),
      'test/price.test.js': esm('price', 41, from),
      'test/other.test.js': esm('other', 2, from),
      ...more,
    },
    'price.js',
  );

describe(
  'the runners of JavaScript',
  { skip: without('jest', 'vitest', 'mocha', 'playwright', 'cucumber-js', 'pnpm', 'yarn') },
  () => {
    const shop = brokenProject(
      {
        ...COMMON,
        'package.json': JSON.stringify({
          scripts: { test: 'jest', own: 'sh run.sh' },
          jest: { transform: {}, testPathIgnorePatterns: ['e2e'] },
        }),
        'run.sh': 'jest "$@"\n',
        '[id]/price.test.js': cjs('price', 41),
        'test/other.test.js': cjs('other', 2),
        'smoke/smoke.test.js': "it('smoke', () => console.log('smoke_ran'.toUpperCase()));\n",
        'e2e/price.spec.js': esm('price', 41, '@playwright/test'),
      },
      'price.js',
    );

    it('jest, behind a script that hides it, with a name that looks like a pattern', () =>
      shop.failsNarrowly('npm run own', { options: ['--runner', 'jest'] }));

    it("jest, beside the user's own pattern", async () => {
      assert.match(await shop.failsNarrowly('npx jest -i smoke'), /SMOKE_RAN/);
    });

    it('jest, with a test in the next package', async () => {
      const files = {
        'a/package.json': manifest('jest', { jest: { transform: {} } }),
        'a/price.js': COMMON['price.js'],
        'a/other.js': COMMON['other.js'],
        'a/other.test.js': cjs('other', 2, './'),
        'b/package.json': manifest('jest', { jest: { transform: {} } }),
        'b/price.test.js': cjs('price', 41, '../a/'),
      };
      assert.match(await brokenProject(files, 'a/price.js').failsNarrowly('jest', { from: 'a' }), /In \.\.\/b/);
    });

    it('vitest, with an option at the end that would take a path', () =>
      modular('vitest run --silent', 'vitest').failsNarrowly('npm test'));

    it('vitest, with a test inside a source file', () =>
      modular('vitest run', 'vitest', {
        'vitest.config.js': "export default { test: { includeSource: ['use.js'] } };\n",
        'use.js': `import { price } from './price.js';\nimport.meta.vitest?.it('it', () => { ${check('price', 41)} });\n`,
        'test/price.test.js': esm('price', 42, 'vitest'),
      }).failsNarrowly('npm test'));

    it('mocha, behind pnpm and yarn, with and without a pattern of its own', async () => {
      const files = { ...COMMON, 'test/price.js': cjs('price', 41), 'test/other.js': cjs('other', 2) };
      const project = brokenProject(
        { ...files, 'package.json': JSON.stringify({ scripts: { test: 'mocha', all: "mocha 'test/*.js'" } }) },
        'price.js',
      );
      await project.failsNarrowly('pnpm test --timeout 9000');
      await project.failsNarrowly('yarn all');
    });

    it('node --test', () => modular('node --test', 'node:test').failsNarrowly('node --test --test-reporter tap'));

    it('Playwright', () =>
      modular('playwright test', '@playwright/test', {
        'playwright.config.js': "export default { testDir: 'test' };\n",
      }).failsNarrowly('npx playwright test --workers 1'));

    it('Cucumber', async () => {
      const step = (name, value) =>
        `const { Then } = require('@cucumber/cucumber');\nconst { ${name} } = require('../../${name}.js');\nThen('the ${name} is right', function () { ${check(name, value)} });\n`;
      const feature = (name) => `Feature: ${name}\n  Scenario: one\n    Then the ${name} is right\n`;
      const files = {
        ...COMMON,
        'package.json': manifest('cucumber-js'),
        'features/shop/price.feature': feature('price'),
        'features/other.feature': feature('other'),
        'features/steps/price.js': step('price', 41),
        'features/steps/other.js': step('other', 2),
      };
      await brokenProject(files, 'price.js').failsNarrowly('npm test');
    });
  },
);
