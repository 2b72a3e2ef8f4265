// Installs the test runners that the tests run for real and Debian lacks, into .cache/runners. A second run does nothing.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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

const cwd = join(import.meta.dirname, '../.cache/runners');
const run = (program, ...args) => promisify(execFile)(program, args, { cwd });

async function once(name, packages, install) {
  const stamp = join(cwd, `${name}.installed`);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === packages.join()) return;
  await install();
  writeFileSync(stamp, packages.join());
}

mkdirSync(cwd, { recursive: true });
await Promise.all([
  once('npm', NPM, () => {
    writeFileSync(join(cwd, 'package.json'), '{ "private": true }\n');
    return run('npm', 'install', '--prefix', '.', '--no-audit', '--no-fund', '--ignore-scripts', ...NPM);
  }),
  // Without its dependencies, Gradle uses the system's Java.
  once('conda', CONDA, () =>
    run('micromamba', 'create', '-qy', '--prefix', join(cwd, 'conda'), '-c', 'conda-forge', '--no-deps', ...CONDA),
  ).catch((error) => {
    if (error.code !== 'ENOENT') throw error;
    console.warn('micromamba is not on the PATH, so Gradle and nextest are not installed.');
  }),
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
