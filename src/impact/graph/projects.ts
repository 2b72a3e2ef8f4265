import { isManifest } from '../../languages/file-kinds.ts';
import { conventionsOf } from '../../languages/paths.ts';
import { derived } from '../../model/derived.ts';
import { folderOf } from '../../model/folder-of.ts';
import type { Graph } from '../../model/graph.ts';
import { at, sure } from '../../model/sure.ts';

/** Positions in `graph.files` of all files below a folder, which ends in `/` or is empty. */
export function filesBelow({ files }: Graph, folder: string): number[] {
  let [low, high] = [0, files.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(files, middle).path < folder) low = middle + 1;
    else high = middle;
  }
  const found: number[] = [];
  for (; files[low]?.path.startsWith(folder); low += 1) found.push(low);
  return found;
}

const manifestsOf = derived(({ files }: Graph) => files.flatMap(({ path }) => (isManifest(path) ? path : [])));

/** The innermost of `folders` that holds a path, or the root. */
function nearestIn(folders: { has(folder: string): boolean }, path: string): string {
  const folder = folderOf(path);
  return folder === '' || folders.has(folder) ? folder : nearestIn(folders, folder.slice(0, -1));
}

/** The nearest folder above a file that has a manifest of its language, or the root. */
export function packageOf(graph: Graph, file: { path: string; language?: string }): string {
  const own = manifestsOf(graph).filter((path) => isManifest(path, conventionsOf(file)));
  return nearestIn(new Set(own.map(folderOf)), file.path);
}

/** A project is the root, or a folder with a manifest and tests. A package without tests is tested from around it. */
function projectFolders(graph: Graph): string[] {
  const packages = new Set(manifestsOf(graph).map(folderOf));
  const tested = graph.files.flatMap(({ path, test }) => (test === 'test' ? nearestIn(packages, path) : []));
  return [...new Set(['', ...tested])];
}

/** For each project, itself and all that it imports or uses, at any distance. */
function dependenciesOf(graph: Graph, projectOf: Int32Array, count: number): Set<number>[] {
  const direct = Array.from({ length: count }, () => new Set<number>());
  graph.visitFileLinks((from, to) => {
    const [user, used] = [at(projectOf, from), at(projectOf, to)];
    if (user !== used) at(direct, user).add(used);
  });
  return direct.map((_, project) => {
    const all = new Set([project]);
    for (const known of all) for (const next of at(direct, known)) all.add(next);
    return all;
  });
}

/**
 * The parts of a monorepo, and which of them can run in one process. Two projects meet if one brings in the other, or a third brings in both. One that lies inside another meets it too,
 * since the outer may load it by its path.
 */
export const projectsOf = derived((graph: Graph) => {
  const folders = projectFolders(graph);
  const numbers = new Map(folders.map((folder, number) => [folder, number]));
  const projectOf = Int32Array.from(graph.files, ({ path }) => sure(numbers.get(nearestIn(numbers, path))));
  const dependencies = folders.length > 1 ? dependenciesOf(graph, projectOf, folders.length) : [];
  const known = new Map<number, Uint8Array>();

  function metBy(project: number): Uint8Array {
    const own = at(folders, project);
    const met = Uint8Array.from(folders, (folder) => Number(folder.startsWith(own) || own.startsWith(folder)));
    for (const together of dependencies) if (together.has(project)) for (const other of together) met[other] = 1;
    known.set(project, met);
    return met;
  }
  const of = (file: number) => (file < 0 ? 0 : at(projectOf, file));
  return {
    of,
    /** Tells of any file whether its code may meet an object of this file's project. A file that is not indexed is in the root's. */
    meeting(file: number) {
      const met = known.get(of(file)) ?? metBy(of(file));
      return (other: number) => met[of(other)] === 1;
    },
  };
});
