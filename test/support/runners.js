// The real test runners. `npm run runners` installs those of npm, PyPI and conda-forge; the others are looked for on the PATH.
import { existsSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { PROJECT } from './cli.js';
import { scratchRepo } from './scratch.js';
import { skipBecause } from './skip.js';

const INSTALLED = join(PROJECT, '.cache/runners');
const OURS = ['node_modules/.bin', 'python/bin', 'conda/bin'].map((folder) => join(INSTALLED, folder));
const PATH = [...OURS, process.env.PATH].join(delimiter);

/** For `commandIn`. The real home keeps the toolchains and their caches. */
export const runnerEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(?:GO|CARGO_|RUSTUP_|JAVA_|MAVEN_|GRADLE_)/.test(name)),
  ),
  PATH,
  HOME: homedir(),
  CI: 'true',
  NO_COLOR: '1',
  // These halve the time of a short run.
  GOFLAGS: '-vet=off',
  JAVA_TOOL_OPTIONS: `${process.env.JAVA_TOOL_OPTIONS ?? ''} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC`,
};

/** The `skip` option of a test that needs these programs. */
export function without(...programs) {
  const isOurs = (program) =>
    /^(?:jest|vitest|mocha|playwright|cucumber-js|pnpm|yarn|pytest|django-admin|behave|uv|gradle|cargo-nextest)$/.test(
      program,
    );
  const missing = programs.find(
    (program) => !(isOurs(program) ? OURS : PATH.split(delimiter)).some((folder) => existsSync(join(folder, program))),
  );
  return skipBecause(missing && `${missing} is not installed${isOurs(missing) ? ': npm run runners' : ''}`);
}

/** A repository in which the npm runners are installed. */
export function repoWithRunners(files) {
  const repo = scratchRepo({
    '.gitignore': 'node_modules\n__pycache__\n.*_cache\n.coverage\ntarget\nbuild\n.gradle\ntest-results\n.phpunit*\n',
    ...files,
  });
  symlinkSync(join(INSTALLED, 'node_modules'), join(repo.folder, 'node_modules'));
  return repo;
}
