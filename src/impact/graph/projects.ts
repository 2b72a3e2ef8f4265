import { isManifest } from '../../languages/file-kinds.ts';
import { conventionsOf } from '../../languages/paths.ts';
import { derived } from '../../model/derived.ts';
import { folderOf } from '../../model/folder-of.ts';
import type { FileRecord, Graph } from '../../model/graph.ts';
import { at, sure } from '../../model/sure.ts';

/** The parts of a monorepo, and which of them can run in one process. */
export interface Projects {
  /** The number of the project that holds this file. */
  of(file: number): number;
  /** Tells of any file whether its code may meet an object of this file's project. All meet a file that is not indexed. */
  meeting(file: number): (other: number) => boolean;
}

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

/** The nearest folder above a file that has a manifest of its language, or the root. */
export function packageOf(graph: Graph, file: FileRecord): string {
  const own = manifestsOf(graph).filter(
    (path) => file.path.startsWith(folderOf(path)) && isManifest(path, conventionsOf(file)),
  );
  return nearestIn(new Set(own.map(folderOf)))(folderOf(file.path));
}

/** A project is the root, or a folder with a manifest and tests. A package without tests is tested from around it. */
function projectFolders(graph: Graph): string[] {
  const nearest = nearestIn(new Set(manifestsOf(graph).map(folderOf)));
  return [
    ...new Set(['', ...graph.files.flatMap(({ path, test }) => (test === 'test' ? nearest(folderOf(path)) : []))]),
  ];
}

/** Gives the innermost of `folders` that holds a folder, or the root. */
function nearestIn(folders: ReadonlySet<string>): (folder: string) => string {
  const known = new Map([['', '']]);
  return function nearest(folder: string): string {
    let found = folders.has(folder) ? folder : known.get(folder);
    if (found === undefined) known.set(folder, (found = nearest(folderOf(folder.slice(0, -1)))));
    return found;
  };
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
 * Two projects meet if one brings in the other, or a third brings in both. One that lies inside another meets it too,
 * since the outer may load it by its path.
 */
export const projectsOf = derived((graph: Graph): Projects => {
  const folders = projectFolders(graph);
  if (folders.length === 1) return { of: () => 0, meeting: () => () => true };
  const numbers = new Map(folders.map((folder, number) => [folder, number]));
  const nearest = nearestIn(new Set(folders));
  const projectOf = Int32Array.from(graph.files, ({ path }) => sure(numbers.get(nearest(folderOf(path)))));
  const dependencies = dependenciesOf(graph, projectOf, folders.length);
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
    meeting(file) {
      const met = known.get(of(file)) ?? metBy(of(file));
      return (other) => met[of(other)] === 1;
    },
  };
});
