// Installs the test runners that the tests run for real and Debian lacks, into .cache/runners. A second run does nothing.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const NPM = [
  'jest@30.5.2',
  'vitest@5.1.2',
  'mocha@12.0.3',
  '@playwright/test@1.66.1',
  '@cucumber/cucumber@13.3.0',
  'pnpm@10',
  'yarn@1.22.22',
];
const PYPI = ['pytest==9.2.0', 'pytest-cov==7.1.0', 'pytest-xdist==3.*', 'django==5.2.20', 'behave==1.3.3', 'uv'];
const CONDA = ['gradle=9', 'cargo-nextest'];
const DOTNET = ['dotnet-sdk=10', 'dotnet-runtime=10'];
// Ruby 4 comes with Minitest 6, the first with a program of its own.
const RUBY = ['ruby=4'];
const MVNW = ['org.apache.maven.plugins:maven-wrapper-plugin:3.3.4:wrapper', '-Dmaven=3.9.11'];

const cwd = join(import.meta.dirname, '../.cache/runners');
const env = { JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC', ...process.env };
const runIn = (folder, program, ...args) => promisify(execFile)(program, args, { cwd: join(cwd, folder), env });
const run = (...words) => runIn('.', ...words);

async function once(name, packages, install) {
  const stamp = join(cwd, `${name}.installed`);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === packages.join()) return;
  await install();
  writeFileSync(stamp, packages.join());
}

function withoutProgram(error) {
  if (!error.syscall?.startsWith('spawn') || error.code !== 'ENOENT') throw error;
  console.warn(`${error.path} is not on the PATH, so the runners that need it are not installed.`);
}

const conda = (name, packages, ...options) =>
  once(name, packages, () =>
    run('micromamba', 'create', '-qy', '--prefix', join(cwd, name), '-c', 'conda-forge', ...options, ...packages),
  );

/** Its distribution is the Gradle that is installed here, so it downloads nothing. */
async function makeGradlew() {
  const gradle = realpathSync(join(cwd, 'conda/bin/gradle'));
  const zip = join(realpathSync(cwd), 'gradle-bin.zip');
  await run('jar', 'cf0M', zip, '-C', join(gradle, '../../..'), basename(join(gradle, '../..')));
  mkdirSync(join(cwd, 'gradlew'), { recursive: true });
  writeFileSync(join(cwd, 'gradlew/settings.gradle'), '');
  await runIn('gradlew', gradle, '--no-daemon', 'wrapper', '--gradle-distribution-url', pathToFileURL(zip).href);
  for (const name of ['settings.gradle', '.gradle']) rmSync(join(cwd, 'gradlew', name), { recursive: true });
  // So it unpacks into the test's folder, and leaves no copy in the home folder.
  const settings = join(cwd, 'gradlew/gradle/wrapper/gradle-wrapper.properties');
  writeFileSync(settings, readFileSync(settings, 'utf8').replaceAll('GRADLE_USER_HOME', 'PROJECT'));
}

async function fromConda() {
  // Without their dependencies, these use the system's Java and C++ libraries.
  await conda('conda', CONDA, '--no-deps');
  await conda('dotnet', DOTNET, '--no-deps');
  await conda('ruby', RUBY);
  await once('gradlew', CONDA, makeGradlew);
}

mkdirSync(cwd, { recursive: true });
await Promise.all([
  once('npm', NPM, () => {
    writeFileSync(join(cwd, 'package.json'), '{ "private": true }\n');
    return run('npm', 'install', '--prefix', '.', '--no-audit', '--no-fund', '--ignore-scripts', ...NPM);
  }),
  fromConda().catch(withoutProgram),
  once('mvnw', MVNW, async () => {
    mkdirSync(join(cwd, 'mvnw'), { recursive: true });
    await runIn('mvnw', 'mvn', '-B', '-q', ...MVNW);
    await runIn('mvnw', './mvnw', '--version');
  }).catch(withoutProgram),
  once('pypi', PYPI, async () => {
    await run('python3', '-m', 'venv', 'python');
    await run(
      join(cwd, 'python/bin/pip'),
      'install',
      '--quiet',
      '--no-compile',
      '--disable-pip-version-check',
      ...PYPI,
    );
  }),
]);
