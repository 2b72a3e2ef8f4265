import { derived } from '../model/derived.ts';
import type { Listing } from '../model/graph.ts';
import type { Snapshot } from '../model/repository.ts';
import { RUNNERS } from './all.ts';
import { OTHER_FRAMEWORK } from './javascript.ts';
import { folderOf, isWithin, joined, nameOf, nearest, type Project, upFrom } from './project.ts';
import type { Runner, Suite } from './runner.ts';

/** The suites that a project's configuration declares. */
export interface Suites {
  project: Project;
  /** Those that may hold a file of this folder, the nearest first. */
  over: (folder: string) => Suite[];
}

const CONFIG = new RegExp(RUNNERS.flatMap(({ configs }) => configs?.source ?? []).join('|'));
const isConfig = (path: string) => CONFIG.test(nameOf(path));

export function suitesOf(project: Project, configs = project.paths.filter(isConfig)): Suites {
  const declared = new Map<string, Suite[]>();
  for (const [path, files] of Map.groupBy(configs, folderOf)) {
    const suites = RUNNERS.flatMap((runner) => {
      const names = files.map(nameOf).filter((name) => runner.configs?.test(name));
      const folder = { path, names, text: (name: string) => project.text(joined(path, name)) };
      const found = (names.length > 0 && runner.suitesIn?.(folder, project)) || [];
      return found.map((settings) => ({ ...settings, runner, folder: path }));
    });
    declared.set(path, suites);
  }
  const outward = [...declared.values()].flat().filter((suite) => suite.outward);
  const over = (folder: string) => [
    ...upFrom(folder).flatMap((above) => declared.get(above) ?? []),
    ...outward.filter((suite) => !isWithin(folder, suite.folder)),
  ];
  return { project, over };
}

const configsOf = derived(({ files }: Listing) => files.flatMap(({ path }) => (isConfig(path) ? path : [])));
const lastOf = derived((_: Listing): { hashes?: string; suites?: Suites } => ({}));

const projectOf = (listing: Listing, texts: ReadonlyMap<string, string>): Project => ({
  paths: listing.files.map(({ path }) => path),
  has: (path) => listing.fileIndex(path) >= 0,
  text: (path) => texts.get(path),
  role: (path) => listing.files[listing.fileIndex(path)]?.test,
});

/** They are read again only after an edit to a configuration. */
async function indexed(snapshot: Snapshot): Promise<Suites> {
  const { graph } = snapshot;
  const [configs, last] = [configsOf(graph.listing), lastOf(graph.listing)];
  const hashes = configs.map((path) => graph.file(path)?.hash).join();
  if (last.suites && last.hashes === hashes) return last.suites;
  const suites = suitesOf(projectOf(graph.listing, await snapshot.texts(configs)), configs);
  return Object.assign(last, { hashes, suites }).suites;
}

/** The suites of an index, ready to be asked about these tests. */
export async function suitesFor(snapshot: Snapshot, tests: readonly string[]): Promise<Suites> {
  const read = tests.filter((path) => RUNNERS.some((runner) => runner.readsTests && runner.files.test(path)));
  const [suites, texts] = await Promise.all([indexed(snapshot), snapshot.texts(read)]);
  const { project } = suites;
  return { ...suites, project: { ...project, text: (path) => texts.get(path) ?? project.text(path) } };
}

/** The runners that a test says it needs, by what it imports. Nothing if it does not say. */
export function namedBy(path: string, project: Project): Runner[] | undefined {
  const signed = RUNNERS.filter(({ files, sign }) => sign && files.test(path));
  const text = signed.length > 0 && project.text(path);
  if (!text) return undefined;
  const named = signed.filter(({ sign }) => sign?.test(text));
  return named.length > 0 || OTHER_FRAMEWORK.test(text) ? named : undefined;
}

const takes = ({ files, documents }: Runner, path: string) => files.test(path) || documents?.test(path) === true;

/** Whether a runner could run this file at all. */
export const canRun = (runner: Runner, path: string, project: Project): boolean =>
  takes(runner, path) && !runner.skips?.(path, project) && namedBy(path, project)?.includes(runner) !== false;

export const reaches = (suite: Suite, path: string): boolean => suite.collects?.(path) ?? isWithin(path, suite.folder);

const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py', 'Gemfile', 'composer.json'];

/** The suite of a test that no configuration speaks for. */
export const plainSuite = (runner: Runner, path: string, project: Project): Suite => ({
  runner,
  folder: nearest(project, folderOf(path), ...MANIFESTS) ?? '',
});

/** The suite that a test belongs to: the nearest, and of those in one folder the one that asks for it. */
export function ownerOf(path: string, { over, project }: Suites, only?: Runner): Suite | undefined {
  const named = namedBy(path, project);
  const able = (runner: Runner) =>
    (only ?? runner) === runner && takes(runner, path) && named?.includes(runner) !== false;
  const around = over(folderOf(path)).filter(({ runner }) => able(runner));
  const fitting = around.filter((suite) => reaches(suite, path));
  const [first] = fitting;
  if (first) return fitting.find(({ folder, collects }) => folder === first.folder && collects?.(path)) ?? first;
  const runner = named?.find(able) ?? RUNNERS.find((candidate) => candidate.usual && able(candidate));
  return runner && plainSuite(runner, path, project);
}
