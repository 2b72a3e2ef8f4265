import assert from 'node:assert/strict';
import { it } from 'node:test';
import { scratchCatalog } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { projectOf } from './plan.js';

const testsOf = (config, paths, text = '') =>
  projectOf({ ...Object.fromEntries(paths.split(' ').map((path) => [path, text])), ...config }).tests;

it("reads pytest's patterns from each of its files", () => {
  const paths = 'qa/verify_a.py qa/test_b.py qa/old/verify_c.py tools/test_d.py';
  const ini = 'python_files =\n  # ours\n  verify_*.py\ntestpaths = qa\naddopts = -q --ignore=qa/old\n';
  const toml = 'python_files = "verify_*.py"\ntestpaths = ["./qa/"]\nnorecursedirs = ["ol*"]\n';
  for (const config of [
    { 'pytest.ini': `[pytest]\n${ini}`, 'tox.ini': '[pytest]\ntestpaths = tools' },
    { 'setup.cfg': `[metadata]\nname = a\n[tool:pytest]\n${ini}` },
    { 'pyproject.toml': `[tool.pytest.ini_options]\n${toml}` },
    { 'pyproject.toml': `[tool.pytest]\n${toml}` },
  ])
    assert.deepEqual(testsOf(config, paths), ['qa/verify_a.py'], JSON.stringify(config));
});

it('follows collect_ignore only where it always holds', () => {
  const conftest =
    'collect_ignore = ["test_a.py"]\ncollect_ignore_glob = [\n  "*_old.py",  # gone\n]\nif old:\n  collect_ignore = ["test_c.py"]\n';
  assert.deepEqual(testsOf({ 't/conftest.py': conftest }, 't/test_a.py t/x/test_b_old.py t/test_c.py'), [
    't/test_c.py',
  ]);
});

it('takes a file that fits a catch-all pattern for a test only if it holds one', () => {
  const files = {
    'pytest.ini': '[pytest]\npython_files = *.py\n',
    'a.py': 'def test_a(): pass',
    'b.py': 'def b(): pass',
  };
  assert.deepEqual(projectOf(files).tests, ['a.py']);
});

it('keeps a test that another suite may run', () => {
  const config = {
    'pytest.ini': '[pytest]\ntestpaths = tests\n',
    'plugin/setup.py': '',
    'site/manage.py': 'import django',
  };
  assert.deepEqual(testsOf(config, 'plugin/test_a.py site/tests.py other/test_b.py'), [
    'plugin/test_a.py',
    'site/tests.py',
  ]);
  const files = {
    'jest.config.js': "module.exports = { roots: ['src'] };",
    'e2e/a.spec.js': "import { test } from '@playwright/test';",
    'b.test.js': '',
  };
  assert.deepEqual(projectOf(files).tests, ['e2e/a.spec.js']);
});

it("reads the patterns of JavaScript's runners without running their configuration", () => {
  const paths = 'src/a.check.ts src/b.test.ts src/skip/c.check.ts';
  for (const config of [
    { 'package.json': JSON.stringify({ jest: { testMatch: ['**/*.check.ts', '!**/skip/**'] } }) },
    {
      'jest.config.ts':
        "const c: Config = {\n  // testMatch: [],\n  rootDir: 'src', testRegex: '\\\\.check\\\\.ts$', testPathIgnorePatterns: ['<rootDir>/skip'] };",
    },
    { 'jest.config.js': "module.exports = { testMatch: ['<rootDir>/src/*.check.?(m)[jt]s'] };" },
    {
      'vite.config.ts':
        "export default defineConfig({ test: { coverage: { include: ['src/**'] }, include: ['**/*.check.ts'], exclude: [...configDefaults.exclude, 'src/skip/**'] } });",
    },
    { 'playwright.config.js': "export default { testMatch: /check\\.ts/, testIgnore: 'skip/**' };" },
  ])
    assert.deepEqual(testsOf(config, paths), ['src/a.check.ts'], JSON.stringify(config));
  assert.deepEqual(testsOf({ '.mocharc.yml': "spec:\n  - 'src/*.check.ts'\n" }, paths), [
    'src/a.check.ts',
    'src/b.test.ts',
  ]);
});

it('shuts nothing out by a pattern that is computed, and then runs the whole suite', () => {
  const project = projectOf({
    'jest.config.js': "module.exports = { testMatch: [`${base}/*.js`, 'x'] };",
    'a.test.js': '',
  });
  assert.deepEqual(project.tests, ['a.test.js']);
  assert.match(project.runs('jest', 'a.test.js')[0], /^jest # .*computes/);
});

it('reads the suites of RSpec and PHPUnit, and knows what Go passes over', () => {
  assert.deepEqual(testsOf({ '.rspec': '--pattern **/*_check.rb' }, 'spec/a_check.rb spec/b_spec.rb'), [
    'spec/a_check.rb',
  ]);
  const xml = '<testsuites><testsuite name="a"><directory suffix="Check.php">./qa</directory></testsuite></testsuites>';
  assert.deepEqual(testsOf({ 'phpunit.xml.dist': xml }, 'qa/CartCheck.php qa/Cart.php'), ['qa/CartCheck.php']);
  assert.deepEqual(testsOf({ 'go.mod': '' }, 'a_test.go testdata/b_test.go _old/c_test.go'), ['a_test.go']);
});

it('follows an edit of the configuration when the index is updated', async () => {
  const { catalog } = await scratchCatalog();
  const repo = scratchRepo({ 'verify_a.py': 'def test_a(): pass\n', 'test_b.py': 'def test_b(): pass\n' });
  async function testsAfter(changes) {
    repo.commit(changes);
    await catalog.index({ source: repo.folder });
    const { graph } = (await catalog.open('repo')).snapshot;
    return graph.files.filter(({ test }) => test === 'test').map(({ path }) => path);
  }
  assert.deepEqual(await testsAfter({}), ['test_b.py']);
  assert.deepEqual(await testsAfter({ 'pytest.ini': '[pytest]\npython_files = verify_*.py\n' }), ['verify_a.py']);
  assert.deepEqual(await testsAfter({ 'pytest.ini': null }), ['test_b.py']);
});
