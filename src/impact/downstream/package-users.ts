import { type Ecosystem, ecosystems } from '../../languages/ecosystems.ts';
import { isLockfile } from '../../languages/file-kinds.ts';
import { derived } from '../../model/derived.ts';
import type { FileRecord } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { importersIn } from '../dependencies/importers.ts';
import { manifestsIn } from '../dependencies/project-files.ts';
import { isPublished } from './published.ts';

/** The names under which a repository can be installed. A `*` at the end of one stands for any text. */
async function publishedBy(snapshot: Snapshot, ecosystem: Ecosystem): Promise<string[]> {
  const manifests = [...(await manifestsIn(snapshot, ecosystem))];
  return manifests.flatMap(([path, { publishes }]) => (isPublished(snapshot, path) && publishes) || []);
}

/** Whether a manifest asks for one of these packages, or a lockfile has one that another package brings in. */
async function installs(user: Snapshot, ecosystem: Ecosystem, names: readonly string[]): Promise<boolean> {
  const isOne = ({ name }: { name: string }) =>
    names.some((one) => (one.endsWith('*') ? name.startsWith(one.slice(0, -1)) : name === one));
  const manifests = [...(await manifestsIn(user, ecosystem)).values()];
  if (manifests.some(({ requires = [], locked = [] }) => requires.some(isOne) || locked.some(isOne))) return true;
  const lockfiles = user.graph.files.flatMap(({ path }) => (isLockfile(path) && ecosystem.owns(path) ? path : []));
  const likely = [...(await user.texts(lockfiles))].filter(([, text]) => names.some((name) => text.includes(name)));
  const read = await Promise.allSettled(likely.map(([path, text]) => ecosystem.read(path, text)));
  return read.some((result) => result.status === 'fulfilled' && result.value.locked?.some(isOne));
}

/** Tells whether an import may lead into these files, because its dotted source starts with one of their names or folders. */
function leadsInto(paths: readonly string[]): (source: string) => boolean {
  const parts = new Set(paths.flatMap((path) => path.replace(/\.\w+$/, '').split('/')));
  return (source) => parts.has(source.replace(/\..*/, ''));
}

export interface PackageUsers {
  /** The files that may import a package of the provider. */
  importers: Set<string>;
  /** The languages in which one is installed. */
  languages: Set<string | undefined>;
}

async function findUsers(user: Snapshot, provider: Snapshot): Promise<PackageUsers> {
  const [importers, languages] = [new Set<string>(), new Set<string | undefined>()];
  for (const ecosystem of await ecosystems()) {
    const isOfIt = ({ language }: FileRecord) => ecosystem.languages.has(language);
    const sources = provider.graph.files.flatMap((file) =>
      isOfIt(file) && isPublished(provider, file.path) ? file.path : [],
    );
    if (sources.length === 0 || !user.graph.files.some(isOfIt)) continue;
    // A fork, or another checkout of the provider, has its own copy.
    const own = await publishedBy(user, ecosystem);
    const names = (await publishedBy(provider, ecosystem)).filter((name) => name.endsWith('*') || !own.includes(name));
    if (names.length === 0 || !(await installs(user, ecosystem, names))) continue;
    // A package's modules need not bear its name.
    const tests = [...names.map((name) => ecosystem.importsOf(name)), leadsInto(sources)];
    for (const path of importersIn(user.graph, ecosystem)((source) => tests.some((test) => test(source))))
      importers.add(path);
    for (const language of ecosystem.languages) languages.add(language);
  }
  return { importers, languages };
}

const known = derived((provider: Snapshot) => derived((user: Snapshot) => findUsers(user, provider)));

export const packageUsers = (user: Snapshot, provider: Snapshot): Promise<PackageUsers> => known(provider)(user);
