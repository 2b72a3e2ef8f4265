import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const testOf = (module) => `import { run } from '${module}';\ntest('runs', () => run());\n`;
const userOf = (source) => `import { make } from '${source}';\nexport const run = () => make();\n`;
const FILES = {
  'package.json': json({
    name: 'shop',
    version: '1.0.0',
    workspaces: ['apps/*'],
    scripts: { test: 'vitest run', lint: 'eslint .' },
    dependencies: { mailer: '^1.0.0', clock: '^1.0.0', 'sql-driver': '^1.0.0' },
    devDependencies: { vitest: '^3.0.0', eslint: '^9.0.0', chart: '^1.0.0', stylist: '^1.0.0' },
  }),
  'package-lock.json': json({
    lockfileVersion: 3,
    packages: {
      '': { dependencies: { mailer: '', clock: '', 'sql-driver': '' }, devDependencies: { vitest: '', eslint: '' } },
      'apps/till': { dependencies: { clock: '' } },
      'apps/till/node_modules/clock': { version: '0.7.0' },
      'node_modules/clock': { version: '1.1.0' },
      'node_modules/eslint': { version: '9.1.0', dependencies: { espree: '' } },
      'node_modules/espree': { version: '1.2.0' },
      'node_modules/mailer': { version: '1.3.0', dependencies: { mime: '' } },
      'node_modules/mime': { version: '1.4.0' },
      'node_modules/sql-driver': { version: '1.5.0' },
      'node_modules/tinypool': { version: '1.6.0' },
      'node_modules/vitest': { version: '3.1.0', dependencies: { tinypool: '' } },
    },
  }),
  'eslint.config.js': "import eslint from 'eslint';\nexport default [eslint];\n",
  'config/tsconfig.apps.json': json({ compilerOptions: { target: 'es2020', paths: { '#time': ['../src/time.js'] } } }),
  'src/mail.js': userOf('mailer/smtp'),
  'src/time.js': userOf('clock'),
  'test/mail.test.js': testOf('../src/mail.js'),
  'test/time.test.js': testOf('../src/time.js'),
  'test/version.test.js': "import manifest from '../package.json';\ntest('has a version', () => manifest.version);\n",
  'apps/till/package.json': json({ name: 'till', dependencies: { clock: '^0.7.0' } }),
  'apps/till/tsconfig.json': json({ extends: '../../config/tsconfig.apps.json' }),
  'apps/till/open.js': userOf('clock'),
  'apps/till/open.test.js': testOf('./open.js'),
  'api/.mvn/wrapper/maven-wrapper.properties': 'distributionUrl=maven-3.9.6.zip\n',
  'api/pyproject.toml':
    '[project]\nname = "api"\ndependencies = ["PyYAML>=6", "brotli>=1"]\n[dependency-groups]\ndocs = ["furo>=1"]\n',
  'api/load.py': 'import yaml\n\ndef load(text):\n    return yaml.safe_load(text)\n',
  'api/test_load.py': 'from load import load\n\ndef test_load():\n    assert load("1")\n',
  'api/test_other.py': 'def test_other():\n    assert len("a")\n',
};
const repo = scratchRepo(FILES);
const repository = await indexed(repo);

/** The answer for replacing one text with another in a file, along with any new files. */
async function after(path, old, fresh, added = {}) {
  assert.ok(FILES[path].includes(old));
  repo.write({ [path]: FILES[path].replace(old, fresh), ...added });
  repo.git('add', '-A');
  const diff = repo.git('diff', '--cached');
  repo.git('reset', '-q', '--hard');
  const { answer } = await answerImpact(repository, { diff });
  return { ...answer, selected: answer.runAll ? 'all' : answer.tests.map((one) => one.path).sort() };
}

test('a bump selects the tests of the code that imports a package that depends on it, and says so', async () => {
  const { selected, dependencies } = await after('package-lock.json', '1.4.0', '2.0.0');
  assert.deepEqual(selected, ['test/mail.test.js']);
  assert.deepEqual(dependencies, [
    {
      ecosystem: 'npm',
      package: 'mime',
      from: '1.4.0',
      to: '2.0.0',
      major: true,
      file: 'package-lock.json',
      via: ['mailer'],
      importers: ['src/mail.js'],
      affects: 'importers',
    },
  ]);
});

const CASES = [
  [
    "a member's own copy of a package leaves the root's users out",
    ['package-lock.json', '0.7.0', '0.7.1'],
    ['apps/till/open.test.js'],
  ],
  [
    "the root's copy leaves out a member that has its own",
    ['package-lock.json', '1.1.0', '1.1.1'],
    ['test/time.test.js'],
  ],
  ["a linter's dependency selects nothing", ['package-lock.json', '1.2.0', '1.2.1'], []],
  ["the runner's dependency selects all", ['package-lock.json', '1.6.0', '1.6.1'], 'all'],
  ['a package that ships and that nothing imports selects all', ['package-lock.json', '1.5.0', '1.5.1'], 'all'],
  [
    'a development package that nothing names selects only readers',
    ['package.json', '"stylist": "^1', '"stylist": "^2'],
    ['test/version.test.js'],
  ],
  ["the project's own version selects only its readers", ['package.json', '1.0.0', '1.0.1'], ['test/version.test.js']],
  ['the script that lints selects only readers', ['package.json', 'eslint .', 'eslint src'], ['test/version.test.js']],
  ['the script that tests selects all', ['package.json', 'vitest run', 'vitest run --pool forks'], 'all'],
  ['a new member selects only readers', ['package.json', '"apps/*"', '"apps/*", "libs/*"'], ['test/version.test.js']],
  ['a lost member selects all', ['package.json', '"apps/*"', '"libs/*"'], 'all'],
  ['a field that is not known selects all', ['package.json', '"name"', '"type": "module", "name"'], 'all'],
  ["a linter's settings select nothing", ['eslint.config.js', '[eslint]', '[eslint, {}]'], []],
  [
    'a compiler option selects the projects that inherit it',
    ['config/tsconfig.apps.json', 'es2020', 'es2022'],
    ['apps/till/open.test.js'],
  ],
  [
    'a package is found under the name of its module',
    ['api/pyproject.toml', 'PyYAML>=6', 'PyYAML>=6.1'],
    ['api/test_load.py'],
  ],
  [
    'a plug-in selects its own project',
    ['api/pyproject.toml', 'brotli>=1', 'brotli>=2'],
    ['api/test_load.py', 'api/test_other.py'],
  ],
  ['a package for the manual selects nothing', ['api/pyproject.toml', 'furo>=1', 'furo>=2'], []],
  [
    'a new package that comes with its importer is no plug-in',
    [
      'api/pyproject.toml',
      '"brotli>=1"',
      '"brotli>=1", "rich"',
      { 'api/test_show.py': 'import rich\n\ndef test_show():\n    rich.print()\n' },
    ],
    ['api/test_show.py'],
  ],
];

for (const [title, [path, old, fresh, added], expected] of CASES)
  test(title, async () => assert.deepEqual((await after(path, old, fresh, added)).selected, expected));

test('a lockfile that does not parse selects all, and the warning names the cause', async () => {
  const { selected, warnings, risk } = await after(
    'package-lock.json',
    '"lockfileVersion"',
    '<<<<<<< ours\n"lockfileVersion"',
  );
  assert.equal(selected, 'all');
  assert.match(
    warnings.find(({ code }) => code === 'unparsed_file').message,
    /package-lock\.json does not parse \(.* in line 2\)/,
  );
  assert.notEqual(risk.level, 'low');
});

test("a build tool's wrapper selects its project, and is no blind spot", async () => {
  const { selected, unseen } = await after('api/.mvn/wrapper/maven-wrapper.properties', '3.9.6', '3.9.7');
  assert.deepEqual([selected, unseen], [['api/test_load.py', 'api/test_other.py'], []]);
});
