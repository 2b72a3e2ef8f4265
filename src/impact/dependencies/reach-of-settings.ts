import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isLockfile, packageWideKind, scopeOfWideFile } from '../../languages/file-kinds.ts';
import type { Snapshot } from '../../model/repository.ts';
import { importersIn } from './importers.ts';
import { manifestsIn, type ProjectEdit } from './project-files.ts';
import type { Affected } from './reach-of-packages.ts';

const changedKeys = (before: Record<string, unknown> = {}, after: Record<string, unknown> = {}) =>
  Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));

/** A file, and those that inherit its settings at any distance. */
async function withHeirs(snapshot: Snapshot, { path, ecosystem }: ProjectEdit): Promise<Set<string>> {
  const manifests = await manifestsIn(snapshot, ecosystem);
  const paths = new Set([path]);
  for (const base of paths) {
    // A base that is named through a package is known by its file's name alone.
    const isBase = (heir: string, written: string) =>
      written.startsWith('.')
        ? posix.join(heir, '..', written) === base
        : posix.basename(written) === posix.basename(base);
    for (const [heir, { inherits }] of manifests)
      if (inherits?.some((written) => isBase(heir, written))) paths.add(heir);
  }
  return paths;
}

function matcherOf(alias: string): (source: string) => boolean {
  const [start = '', end] = alias.split('*');
  return (source) => (end === undefined ? source === alias : source.startsWith(start) && source.endsWith(end));
}

/** Follows what a project file changes besides packages, and adds what it reaches to `affected`. */
export async function followSettings(
  snapshot: Snapshot,
  edit: ProjectEdit,
  { files, folders }: Affected,
): Promise<void> {
  const { path, before, after, ecosystem } = edit;
  const { graph } = snapshot;
  const kept = new Set(after.entries);
  if (
    !isDeepStrictEqual([before.settings, before.inherits], [after.settings, after.inherits]) ||
    before.entries?.some((entry) => !kept.has(entry))
  ) {
    for (const heir of await withHeirs(snapshot, edit))
      folders.set(scopeOfWideFile(heir), `${path} changes how the project is built or tested`);
  }
  const aliases = changedKeys(before.aliases, after.aliases);
  const find = aliases.length > 0 ? importersIn(graph, ecosystem) : () => [];
  for (const alias of aliases)
    for (const file of find(matcherOf(alias))) files.set(file, `imports ${alias}, which ${path} maps anew`);
  for (const key of changedKeys(before.values, after.values)) {
    for (const holder of await snapshot.filesContaining(key)) {
      if (holder === path || isLockfile(holder)) continue;
      if (packageWideKind(holder)) folders.set(scopeOfWideFile(holder), `${path} changes ${key}, which ${holder} uses`);
      else if (ecosystem.languages.has(graph.file(holder)?.language))
        files.set(holder, `may read a value of ${path} through ${key}`);
    }
  }
}
