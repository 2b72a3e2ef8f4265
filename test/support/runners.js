// The real test runners. `npm run runners` installs those of npm, PyPI and conda-forge; the others are looked for on the PATH.
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { PROJECT } from './cli.js';
import { scratchRepo } from './scratch.js';
import { skipBecause } from './skip.js';

const INSTALLED = join(PROJECT, '.cache/runners');
const OURS = ['node_modules/.bin', 'python/bin', 'conda/bin', 'dotnet/lib/dotnet'].map((folder) =>
  join(INSTALLED, folder),
);
// The second Ruby is there for the `minitest` program, and must not hide the system's.
const RUBY = join(INSTALLED, 'ruby/bin');
const PATH = [...OURS, process.env.PATH, RUBY].join(delimiter);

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
  DOTNET_TieredPGO: '0',
  // dotnet then needs no ICU, leaves the home folder alone, and calls no server.
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  DOTNET_CLI_HOME: join(INSTALLED, 'dotnet'),
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: '1',
  DOTNET_GENERATE_ASPNET_CERTIFICATE: '0',
};

/** The `skip` option of a test that needs these programs. */
export function without(...programs) {
  const isOurs = (program) =>
    /^(?:jest|vitest|mocha|playwright|cucumber-js|pnpm|yarn|pytest|django-admin|behave|uv|gradle|cargo-nextest|dotnet|minitest)$/.test(
      program,
    );
  const missing = programs.find(
    (program) =>
      !(isOurs(program) ? [...OURS, RUBY] : PATH.split(delimiter)).some((folder) => existsSync(join(folder, program))),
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

/** Puts the real `mvnw` or `gradlew` into a repository, as no part of its change. */
export function addWrapper(repo, name) {
  repo.write({ '.git/info/exclude': 'mvnw*\n.mvn\ngradle\ngradlew*\n' });
  cpSync(join(INSTALLED, name), repo.folder, { recursive: true });
}
