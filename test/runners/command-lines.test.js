import assert from 'node:assert/strict';
import { it } from 'node:test';
import { recognise } from '../../src/runners/recognise.ts';
import { projectOf } from './plan.js';

const manifest = (scripts, rest) => JSON.stringify({ scripts, ...rest });
const one = (runs) => (assert.equal(runs.length, 1, runs.join('\n')), runs[0]);

it('knows a runner behind its wrappers, and nothing in a task or a package of that name', () => {
  const expected = {
    'python -m pytest -q': 'pytest',
    'uv run --with pytest python -m unittest': 'unittest',
    'poetry run coverage run manage.py test': 'django',
    'env CI=1 node_modules/.bin/jest': 'jest',
    'pnpm exec vitest run': 'vitest',
    'node --import tsx --test': 'node',
    'bundle exec rspec': 'rspec',
    'bundle exec rake test': 'rake',
    'bin/rails test': 'minitest',
    'cargo +nightly test': 'cargo',
    'cargo nextest run': 'nextest',
    './gradlew test': 'gradle',
    '.\\mvnw.cmd -B verify': 'maven',
    'dotnet test': 'dotnet',
    'go vet': undefined,
    'make pytest': undefined,
    'tox -e pytest': undefined,
    'bun test': undefined,
  };
  const found = Object.keys(expected).map((command) => [command, recognise(command.split(' '))?.runner.name]);
  assert.deepEqual(Object.fromEntries(found), expected);
});

it('hands no file to a runner as an option, or to an option as its value', () => {
  const { runs } = projectOf({ '-p_test.py': '', '@a_test.py': '', 'a/test_a.py': '' });
  assert.equal(one(runs('pytest --cov', '-p_test.py @a_test.py')), 'pytest ./-p_test.py ./@a_test.py --cov');
  assert.equal(one(runs('uv run --directory a pytest', 'a/test_a.py')), 'uv run --directory a pytest test_a.py');
});

it('runs the paths that the user gave beside the selected ones', () => {
  const { runs } = projectOf({
    'smoke/test_s.py': '',
    'unit/test_u.py': '',
    'go.mod': '',
    'a/a_test.go': '',
    'b/b_test.go': '',
  });
  assert.equal(one(runs('pytest -q smoke', 'unit/test_u.py smoke/test_s.py')), 'pytest -q unit/test_u.py smoke');
  assert.equal(one(runs('pytest smoke', 'smoke/test_s.py')), 'pytest smoke');
  assert.deepEqual(runs('pytest smoke', ''), []);
  assert.equal(one(runs('go test -count 1 ./b -v', 'a/a_test.go')), 'go test -count 1 ./a ./b -v');
  assert.equal(one(runs('go test ./...', 'a/a_test.go')), 'go test ./...');
  assert.deepEqual(runs('pytest smoke', 'unit/test_u.py smoke/test_s.py', { runAll: true }), [
    'pytest # every test is selected',
    'pytest smoke',
  ]);
  assert.equal(
    one(runs('go test -race', 'a/a_test.go', { runAll: true })),
    'go test ./... -race # every test is selected',
  );
});

it('runs a command that reaches tests which its configuration shuts out, whenever code changes', () => {
  const { runs } = projectOf({
    'pytest.ini': '[pytest]\ntestpaths = unit\n',
    'unit/test_u.py': '',
    'slow/test_s.py': '',
  });
  assert.equal(one(runs('pytest slow', '')), 'pytest slow');
  assert.equal(one(runs('pytest -c other.ini', '')), 'pytest -c other.ini');
  assert.match(one(runs('jest --config elsewhere.js', '')), /^jest --config elsewhere.js # its configuration/);
});

it('passes arguments through each package manager to the script', () => {
  const { runs } = projectOf({
    'package.json': manifest({ test: 'tsc && cross-env A=1 jest', own: 'node run.js' }),
    'a.test.js': '',
  });
  assert.equal(one(runs('npm test', 'a.test.js')), 'npm test -- --runTestsByPath a.test.js');
  assert.equal(
    one(runs('npm run test --silent -- -i', 'a.test.js')),
    'npm run test --silent -- -i --passWithNoTests --runTestsByPath a.test.js',
  );
  assert.equal(one(runs('pnpm test', 'a.test.js')), 'pnpm test --runTestsByPath a.test.js');
  assert.equal(one(runs('yarn run test', 'a.test.js')), 'yarn run test --runTestsByPath a.test.js');
  assert.equal(one(runs('yarn jest', 'a.test.js')), 'yarn jest --runTestsByPath a.test.js');
  assert.equal(one(runs('npm exec jest', 'a.test.js')), 'npm exec -- jest --runTestsByPath a.test.js');
  assert.equal(one(runs('npm run own', 'a.test.js')), 'npm run own a.test.js');
  assert.equal(one(runs('npm run own', 'a.test.js', { runner: 'jest' })), 'npm run own -- --runTestsByPath a.test.js');
});

it('runs the whole suite, and says why, where a selection would not be safe', () => {
  const scripts = {
    lint: 'jest && eslint .',
    nested: 'npm run unit',
    unit: 'jest src',
    both: 'mocha && vitest run',
    moved: 'cd web && jest',
    globbed: 'node --test "test/**/*.js"',
  };
  const { runs } = projectOf({
    'package.json': manifest(scripts, { jest: { coverageThreshold: { global: { lines: 90 } } } }),
    'pyproject.toml': '[tool.pytest.ini_options]\n[tool.coverage.report]\nfail_under = 90\n',
    'pom.xml': '<plugin><artifactId>maven-surefire-plugin</artifactId><excludes/><excludes></excludes></plugin>',
    'build.gradle': '',
  });
  const expected = [
    ['npm run lint', 'a.test.js', /does not end in jest/],
    ['npm run nested', 'a.test.js', /does not end in jest/],
    ['npm run moved', 'a.test.js', /in its own folder/],
    ['npm run unit', 'a.test.js', /names test files of its own/],
    ['npm run globbed', 'a.test.js', /names test files of its own/],
    ['npm run both', 'a.test.js', /other tests too/],
    ['pnpm -r exec jest', 'a.test.js', /other packages/],
    ['jest --coverage', 'a.test.js', /coverage threshold/],
    ['jest --onlyChanged', 'a.test.js', /beside --onlyChanged/],
    ['pytest --cov', 'test_a.py', /coverage threshold/],
    ['python -m unittest discover -k fast', 'test_a.py', /second -k/],
    ['mvn test', 'src/test/java/ATest.java', /includes and excludes/],
    ['gradle check', 'src/test/java/ATest.java', /not check/],
    ['dotnet test --filter Fast', 'ATests.cs', /beside --filter/],
    ['ctest', 'test/a.c', /does not spell out/],
  ];
  for (const [command, tests, why] of expected) {
    const [argv, reason] = one(runs(command, tests)).split(' # ');
    assert.equal(argv, command);
    assert.match(reason, why, command);
  }
  const many = Array.from({ length: 2000 }, (_, at) => `src/${'deep/'.repeat(10)}n${at}.test.js`).join(' ');
  assert.match(one(runs('npx jest', many)), /^npx jest # .*too long/);
  assert.match(one(runs('./run', many)), /^\.\/run # .*too long/);
});

it('keeps the tests of other frameworks and languages from a runner', () => {
  const files = {
    'package.json': manifest({ test: 'jest' }),
    'e2e/a.spec.ts': "import { expect, test } from '@playwright/test';",
    'bun.test.ts': "import {\n  test,\n} from 'bun:test';",
    'deno.test.ts': "Deno.test('a', () => {});",
    'own.test.js': "import { mock } from 'node:test';",
    'test_a.py': '',
  };
  const { runs } = projectOf(files);
  const all = Object.keys(files).slice(1).join(' ');
  assert.equal(one(runs('jest', all)), 'jest --runTestsByPath own.test.js');
  assert.equal(one(runs('pytest', all)), 'pytest test_a.py');
  assert.deepEqual(runs('vitest run', 'e2e/a.spec.ts'), []);
});

it('names classes to the runners that take no paths', () => {
  const { runs } = projectOf({
    'pom.xml': '<modules><module>core</module></modules>',
    'core/pom.xml': '',
    'core/src/test/java/a/CartTest.java': 'class CartTest {\n  static class Inner {}\n}\nclass OtherTests {}',
    'core/src/test/java/a/CartIT.java': 'class CartIT {}',
    'Shop.Tests/CartTests.cs': 'namespace Shop\n{\n    [TestClass] public sealed class CartFacts {}\n}',
  });
  const both = 'core/src/test/java/a/CartTest.java core/src/test/java/a/CartIT.java';
  assert.equal(
    one(runs('mvn test', both)),
    'mvn test -Dtest=CartTest,OtherTests -Dsurefire.failIfNoSpecifiedTests=false',
  );
  assert.match(one(runs('mvn verify', both)), / -Dit.test=CartIT /);
  assert.equal(
    one(runs('dotnet test', 'Shop.Tests/CartTests.cs')),
    "dotnet test --filter 'FullyQualifiedName~CartFacts'",
  );
});

it('runs the project that dotnet is given, and other projects on their own', () => {
  const files = {
    'Directory.Build.props': '<PackageReference Include="xunit" />',
    'a/A.csproj': '',
    'a/CartTests.cs': 'class CartTests {}',
    'b/B.csproj': '',
    'b/TillTests.cs': 'class TillTests {}',
  };
  const both = 'a/CartTests.cs b/TillTests.cs';
  for (const target of ['a', 'a/A.csproj'])
    assert.deepEqual(projectOf(files).runs(`dotnet test ${target} --diag log /p:A=b`, both), [
      `dotnet test ${target} --diag log /p:A=b --filter 'FullyQualifiedName~CartTests'`,
      "b: dotnet test . --diag log /p:A=b --filter 'FullyQualifiedName~TillTests'",
    ]);
  for (const more of [
    { 'b/B.csproj': '<Project Sdk="MSTest.Sdk/4.0.0" />' },
    { 'global.json': '{ "test": { "runner": "Microsoft.Testing.Platform" } }' },
  ])
    assert.match(
      one(projectOf({ ...files, ...more }).runs('dotnet test', 'a/CartTests.cs')),
      /^dotnet test # .*Platform/,
    );
});

it('loses no test to a folder that the command names, where the selection is a filter', () => {
  const { runs } = projectOf({
    'unit/test_a.py': '',
    'more/test_b.py': '',
    'Cargo.toml': '[workspace]',
    'shop/Cargo.toml': '[package]\nname = "shop"',
    'shop/tests/a.rs': '',
    'till/Cargo.toml': '[package]\nname = "till"',
    'till/tests/b.rs': '',
  });
  assert.deepEqual(runs('python -m unittest discover unit', 'unit/test_a.py more/test_b.py'), [
    'python -m unittest more/test_b.py',
    'python -m unittest discover unit',
  ]);
  assert.equal(
    one(runs('cargo test shop', 'shop/tests/a.rs till/tests/b.rs')),
    'cargo test shop --package=shop --package=till --test=a --test=b',
  );
});

it('gives one ready command for each runner and folder', () => {
  const { commands } = projectOf({
    'uv.lock': '',
    'backend/pyproject.toml': '',
    'site/manage.py': 'import django',
    'web/package.json': manifest({ test: 'vitest' }),
    'web/pnpm-lock.yaml': '',
    'web/playwright.config.ts': "export default defineConfig({ testDir: './e2e' });",
    'api/package.json': manifest({}, { jest: { rootDir: 'src' } }),
    'api/test/jest-e2e.json': '{ "rootDir": ".", "testRegex": ".e2e-spec.ts$" }',
    'old/package.json': manifest({ test: 'jasmine' }),
    'tool/go.mod': '',
  });
  const tests =
    'backend/tests/test_a.py site/shop/tests.py web/src/a.test.ts web/e2e/a.spec.ts api/test/a.e2e-spec.ts old/a.spec.js tool/x/a_test.go';
  assert.deepEqual(commands(tests), [
    'backend: uv run pytest tests/test_a.py',
    'site: uv run python manage.py test shop.tests',
    'web: pnpm exec vitest run src/a.test.ts',
    "web: pnpm exec playwright test --pass-with-no-tests 'e2e/a\\.spec\\.ts$'",
    'api/test: npx jest --config=jest-e2e.json --passWithNoTests --runTestsByPath a.e2e-spec.ts',
    'tool: go test ./x',
    'old: npm test # its runner is not one that is known',
  ]);
  assert.deepEqual(commands('tool/x/a_test.go', true), ['tool: go test ./... # every test is selected']);
});
