import { posix } from 'node:path';
import { isLockfile, isToolSetting, packageWideKind, scopeOfWideFile } from '../../languages/file-kinds.ts';
import type { ProjectFile } from '../../languages/packaging.ts';
import type { Bump } from '../../model/impact.ts';
import type { Snapshot } from '../../model/repository.ts';
import type { FileReading } from '../change/reading.ts';
import { compareLocked, compareRequired, isMajor, type PackageEdit } from './compare-packages.ts';
import { importersIn, runsWithin } from './importers.ts';
import { editOf, manifestsIn, type ProjectEdit } from './project-files.ts';

/** What a change to a project file reaches. Each entry has its cause. */
export interface Affected {
  /** Source files, with the end of the sentence "…, which". */
  files: Map<string, string>;
  /** Folders in which every test is affected. */
  folders: Map<string, string>;
}

function memoized<Value>(find: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => known.get(key) ?? known.set(key, find(key)).get(key) ?? find(key);
}

/** The edits of a file's packages. What a lockfile of the same change tells exactly, a manifest does not tell again. */
async function packageEditsOf(edit: ProjectEdit, files: readonly FileReading[]): Promise<PackageEdit[]> {
  const locked = compareLocked(edit.before, edit.after);
  const required = compareRequired(edit.before, edit.after);
  const told = new Set(locked.map(({ name }) => name));
  for (const file of required.length > 0 ? files : []) {
    const covers = file.path !== edit.path && isLockfile(file.path) && edit.path.startsWith(scopeOfWideFile(file.path));
    const lock = covers ? await editOf(file) : undefined;
    if (lock && 'before' in lock && lock.ecosystem === edit.ecosystem)
      for (const { name } of compareLocked(lock.before, lock.after)) told.add(name);
  }
  return [...locked, ...required.filter(({ name }) => !told.has(name))];
}

/** The files that say why a package is installed: this one, or for a lockfile the manifests below it, on both sides. */
async function manifestsFor(snapshot: Snapshot, edit: ProjectEdit, files: readonly FileReading[]) {
  const own: [string, ProjectFile][] = [
    [edit.path, edit.before],
    [edit.path, edit.after],
  ];
  if (!isLockfile(edit.path)) return own;
  const all = [...own, ...(await manifestsIn(snapshot, edit.ecosystem))];
  for (const file of files.filter(({ path }) => !isLockfile(path))) {
    const other = await editOf(file);
    if (other && 'before' in other && other.ecosystem === edit.ecosystem)
      all.push([other.path, other.before], [other.path, other.after]);
  }
  return all.filter(([path]) => path.startsWith(scopeOfWideFile(edit.path)));
}

function describe({ name, from, to }: PackageEdit): string {
  if (from.length === 0 || to.length === 0) return `${name} is ${to.length === 0 ? 'removed' : 'added'}`;
  return from.join() === to.join()
    ? `${name} is installed differently`
    : `${name} goes from ${from.join(', ') || 'any version'} to ${to.join(', ') || 'any version'}`;
}

/** Follows each changed package to the code that can run it, and adds that to `affected`. */
export async function followPackages(
  snapshot: Snapshot,
  edit: ProjectEdit,
  files: readonly FileReading[],
  affected: Affected,
): Promise<Bump[]> {
  const edits = await packageEditsOf(edit, files);
  if (edits.length === 0) return [];
  const { graph } = snapshot;
  const { ecosystem } = edit;
  const scope = scopeOfWideFile(edit.path);
  const [find, isInScope] = [importersIn(graph, ecosystem, files), runsWithin(graph, scope)];
  const counts = (path: string) => isInScope(path) && !isToolSetting(path);
  const importersOf = memoized((name) => find(ecosystem.importsOf(name)).filter(counts));
  const manifests = await manifestsFor(snapshot, edit, files);
  const declarations = Map.groupBy(
    manifests.flatMap(([path, file]) => (file.requires ?? []).map((requirement) => ({ ...requirement, path, file }))),
    ({ name }) => name,
  );
  // Code and configuration can name a package without importing it: a command, a preset, a reporter.
  const namersOf = memoized(async (name) => {
    const paths = (await snapshot.filesContaining(name)).filter(
      (path) =>
        counts(path) &&
        !ecosystem.owns(path) &&
        !isLockfile(path) &&
        (graph.file(path)?.language ?? packageWideKind(path)),
    );
    const quoted = new RegExp(`(?:["'\`/]|: |- )${RegExp.escape(name)}(?![\\w-])`);
    return [...(await snapshot.texts(paths))].flatMap(([path, text]) => (quoted.test(text) ? path : []));
  });
  const members = Object.keys(edit.after.members ?? {})
    .map((key) => ({ key, folder: posix.join(scope, key, '/').replace(/^\.?\/$/, '') }))
    .sort((a, b) => b.folder.length - a.folder.length);

  async function follow(change: PackageEdit): Promise<Bump> {
    const { name, from, to, reached, needed, spared } = change;
    const [importers, via] = [new Set<string>(), new Set<string>()];
    let affects: Bump['affects'] = 'nothing';
    const widen = (path: string, why: string) => {
      affects = 'project';
      if (!affected.folders.has(scopeOfWideFile(path)))
        affected.folders.set(scopeOfWideFile(path), `${describe(change)}, and ${why}`);
    };
    for (const other of reached) {
      const isReached = (path: string) =>
        !spared.get(members.find(({ folder }) => path.startsWith(folder))?.key ?? '\0')?.has(other);
      const it = other === name ? 'it' : `${other}, which depends on it`;
      const users = importersOf(other).filter(isReached);
      const declared = declarations.get(other)?.filter(({ path }) => isReached(path)) ?? [];
      if (other !== name && declared.length > 0) via.add(other);
      for (const path of users) importers.add(path);
      for (const { path, file, runs } of declared) {
        if (runs === 'never' || ecosystem.tools.test(other)) continue;
        const isNamedBySettings = () =>
          new RegExp(`[^\\w-]${RegExp.escape(other)}[^\\w-]`).test(JSON.stringify([file.settings, file.entries]));
        if (ecosystem.runners.test(other)) widen(path, `every test runs under ${it}`);
        else if (runs === 'named' && isNamedBySettings()) widen(path, `${path} has the tests run with ${it}`);
        else if (importersOf(other).length > 0) continue;
        else if (runs === 'named') users.push(...(await namersOf(other)));
        else if (!needed.has(other)) widen(path, `any test may load ${it}, although no file imports that`);
      }
      for (const path of users) {
        if (packageWideKind(path)) widen(path, `${path} uses ${it}`);
        else if (affects === 'nothing') affects = 'importers';
        if (!affected.files.has(path)) affected.files.set(path, `uses ${other} (${describe(change)})`);
      }
    }
    if (
      !manifests.some(([, { requires, publishes }]) => requires?.length || publishes) &&
      importers.size === 0 &&
      isLockfile(edit.path)
    )
      widen(edit.path, 'no manifest says what it is for');
    return {
      ecosystem: ecosystem.ecosystem,
      package: name,
      from: from.length > 0 ? from.join(', ') : null,
      to: to.length > 0 ? to.join(', ') : null,
      major: isMajor(change, ecosystem.minorsBreakAtZero),
      file: edit.path,
      via: [...via].sort(),
      importers: [...importers].sort(),
      affects,
    };
  }

  const bumps: Bump[] = [];
  for (const change of edits) bumps.push(await follow(change));
  return bumps;
}

/** Major bumps that tests can run come first, and those that no test can run last. */
export function inOrder(bumps: readonly Bump[]): Bump[] {
  const rank = ({ major, affects, via }: Bump) =>
    (affects === 'nothing' ? 4 : 0) + (major ? 0 : 2) + Math.min(via.length, 1);
  return bumps.toSorted((a, b) => rank(a) - rank(b) || a.package.localeCompare(b.package, 'en'));
}
