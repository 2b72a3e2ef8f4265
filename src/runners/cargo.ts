import { type Folder, folderOf, isWithin, joined, nearest, type Project, upFrom, wayTo } from './project.ts';
import { anyOf, type Job, type Runner, type Settings } from './runner.ts';

const manifestIn = (project: Project, folder: string) => project.text(joined(folder, 'Cargo.toml')) ?? '';
const isWorkspace = (manifest: string) => /^\[workspace[\].]/m.test(manifest);

/** A member of a workspace is run from that workspace. */
function suitesIn({ path }: Folder, project: Project): Settings[] {
  if (path === '' || isWorkspace(manifestIn(project, path))) return [{}];
  const outer = upFrom(folderOf(path)).find((folder) => isWorkspace(manifestIn(project, folder)));
  if (outer === undefined) return [{}];
  const excluded = /^exclude *= *\[([^\]]*)/m.exec(
    /^\[workspace\][^]*?(?=^\[|$(?![^]))/m.exec(manifestIn(project, outer))?.[0] ?? '',
  );
  const entries = [...(excluded?.[1] ?? '').matchAll(/"([^"]+)"/g)].map(([, entry]) => joined(outer, String(entry)));
  return entries.some((entry) => isWithin(path, entry)) ? [{}] : [];
}

/** The options that build the target of one file. Nothing where only the whole package is sure to hold it. */
function targetsOf(path: string, folder: string, project: Project): string[] | undefined {
  if (/^\[\[(?:test|example|bench)\]\]|^autotests|^path *= *"(?!src\/)[^"]*\.rs"/m.test(manifestIn(project, folder)))
    return undefined;
  const way = wayTo(path, folder);
  const [, file, directory] = /^tests\/(?:([^/]+)\.rs$|([^/]+)\/)/.exec(way) ?? [];
  if (file !== undefined) return [`--test=${file}`];
  if (directory !== undefined)
    return project.has(joined(folder, 'tests', directory, 'main.rs')) ? [`--test=${directory}`] : undefined;
  if (!way.startsWith('src/')) return undefined;
  const hasLibrary = project.has(joined(folder, 'src/lib.rs')) || /^\[lib\]/m.test(manifestIn(project, folder));
  const hasDoctests = /^\s*(?:\/\/[/!].*```|\/\/[/!] {5}\S|\/\*[*!]|#!?\[(?:cfg_attr\(.*)?doc *=)/m.test(
    project.text(path) ?? '/**',
  );
  return hasLibrary ? ['--lib', '--bins', ...(hasDoctests ? ['--doc'] : [])] : ['--bins'];
}

/** Cargo reads a path as a filter on names, so tests are named by their package and target. */
function select(job: Job, withDoctests: boolean): string[][] | string {
  const { project, words } = job;
  const names = new Set<string>();
  let targets: Set<string> | undefined = new Set();
  for (const path of job.tests) {
    const folder = nearest(project, folderOf(path), 'Cargo.toml') ?? '';
    const name = /^\[package\][^]*?^name *= *["']([^"']+)/m.exec(manifestIn(project, folder))?.[1];
    if (name === undefined) return `${path} is in no package`;
    if (
      folder !== job.folder &&
      words.some((word) => anyOf('-F --features').test(word)) &&
      !words.includes('--workspace')
    )
      return 'its features may not exist in every package';
    names.add(name);
    const own = targetsOf(path, folder, project);
    targets = own && targets && new Set([...targets, ...own]);
  }
  const packages = words.some((word) => word === '--workspace' || word === '--all')
    ? []
    : [...names].map((name) => `--package=${name}`);
  if (!targets) return [job.atEnd(packages)];
  // Cargo takes --doc with no other target.
  const doctests = targets.delete('--doc') && withDoctests ? [job.atEnd([...packages, '--doc'])] : [];
  return [job.atEnd([...packages, ...targets]), ...doctests];
}

const CARGO = {
  operands: 'names' as const,
  everything: ['--workspace'],
  files: /\.rs$/,
  readsTests: true,
  configs: /^Cargo\.toml$/,
  apart: true,
  anywhere: true,
  valued: anyOf(`-[EFjPZ] --features --jobs --profile --target(?:-dir)? --exclude --color --config --message-format
    --filterset --retries --partition --test-threads --cargo-profile`),
  unsafe: anyOf(`-p\\S* --package --manifest-path --lib --bins? --tests? --doc --examples? --bench(?:es)? --all-targets
    --archive-file`),
};

export const cargo: Runner = {
  ...CARGO,
  name: 'cargo',
  programs: ['cargo test', 'cargo t'],
  command: ['cargo', 'test'],
  suitesIn,
  select: (job) => select(job, true),
};

export const nextest: Runner = {
  ...CARGO,
  name: 'nextest',
  programs: ['cargo nextest run', 'cargo nextest r', 'cargo-nextest nextest run'],
  command: ['cargo', 'nextest', 'run'],
  suitesIn,
  noTests: 4,
  select: (job) => select(job, false),
};
