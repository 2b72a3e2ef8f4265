import { posix } from 'node:path';
import { isManifest } from '../../languages/file-kinds.ts';
import { conventionsOf } from '../../languages/paths.ts';
import { compared, remembered } from '../../model/derive/tables.ts';
import { derived } from '../../model/derived.ts';
import { folderOf } from '../../model/folder-of.ts';
import type { Graph, Listing } from '../../model/graph.ts';
import { at, sure } from '../../model/sure.ts';
import { wordAt } from '../../model/words.ts';

/** Positions in `graph.files` of all files below a folder, which ends in `/` or is empty. */
export function filesBelow({ files }: Listing, folder: string): number[] {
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

const byName = derived(({ files }: Listing) =>
  Map.groupBy(files.keys(), (file) => posix.basename(at(files, file).path)),
);

/** Positions in `graph.files` of the files whose path ends in this one, at a folder's boundary. */
export const filesEndingIn = ({ listing, files }: Graph, ending: string): number[] =>
  (byName(listing).get(posix.basename(ending)) ?? []).filter((file) =>
    `/${at(files, file).path}`.endsWith(`/${ending}`),
  );

const manifestsOf = derived(({ files }: Listing) => files.flatMap(({ path }) => (isManifest(path) ? path : [])));

const packagesOf = derived((listing: Listing) =>
  derived((conventions: ReturnType<typeof conventionsOf>) => {
    const own = manifestsOf(listing).filter((path) => isManifest(path, conventions));
    return new Set(own.map(folderOf));
  }),
);

/** The innermost of `folders` that holds a path, or the root. */
function nearestIn(folders: { has(folder: string): boolean }, path: string): string {
  const folder = folderOf(path);
  return folder === '' || folders.has(folder) ? folder : nearestIn(folders, folder.slice(0, -1));
}

/** The nearest folder above a file that has a manifest of its language, or the root. */
export function packageOf(graph: Graph, file: { path: string; language?: string }): string {
  return nearestIn(packagesOf(graph.listing)(conventionsOf(file)), file.path);
}

/** A project is the root, or a folder with a manifest and tests. A package without tests is tested from around it. */
const layoutOf = derived((listing: Listing) => {
  const packages = new Set(manifestsOf(listing).map(folderOf));
  const tested = listing.files.flatMap(({ path, test }) => (test === 'test' ? nearestIn(packages, path) : []));
  const folders = [...new Set(['', ...tested])];
  const numbers = new Map(folders.map((folder, number) => [folder, number]));
  const projectOf = new Int32Array(listing.files.length);
  if (folders.length > 1) projectOf.set(listing.files.map(({ path }) => sure(numbers.get(nearestIn(numbers, path)))));
  return { folders, projectOf };
});

/** For each project, itself and all that it imports or uses, at any distance. */
const dependenciesOf = compared('projects', (graph): number[][] => {
  const { folders, projectOf } = layoutOf(graph.listing);
  if (folders.length === 1) return [];
  const direct = folders.map(() => new Set<number>());
  graph.visitFileLinks((from, to) => {
    const user = wordAt(projectOf, from);
    if (user !== projectOf[to]) at(direct, user).add(wordAt(projectOf, to));
  });
  return direct.map((_, project) => {
    const all = new Set([project]);
    for (const known of all) for (const next of at(direct, known)) all.add(next);
    return [...all].sort((a, b) => a - b);
  });
});

/**
 * The parts of a monorepo, and which of them can run in one process. Two projects meet if one brings in the other, or a third brings in both. One that lies inside another meets it too,
 * since the outer may load it by its path.
 */
export const projectsOf = remembered((graph: Graph) => {
  const { folders, projectOf } = layoutOf(graph.listing);
  const dependencies = dependenciesOf(graph);
  const known = new Map<number, Uint8Array>();

  function metBy(project: number): Uint8Array {
    const own = at(folders, project);
    const met = Uint8Array.from(folders, (folder) => Number(folder.startsWith(own) || own.startsWith(folder)));
    for (const together of dependencies) if (together.includes(project)) for (const other of together) met[other] = 1;
    known.set(project, met);
    return met;
  }
  const of = (file: number) => (file < 0 ? 0 : wordAt(projectOf, file));
  return {
    of,
    /** Tells of any file whether its code may meet an object of this file's project. A file that is not indexed is in the root's. */
    meeting: (file: number) => {
      const met = known.get(of(file)) ?? metBy(of(file));
      return (other: number) => met[of(other)] === 1;
    },
  };
});
