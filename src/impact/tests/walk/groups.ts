// A group is the test files below one folder that may serve one family of languages. Its number follows from the listing.
import { familyOf } from '../../../languages/paths.ts';
import { derived } from '../../../model/derived.ts';
import { folderOf } from '../../../model/folder-of.ts';
import type { Graph, Listing } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';

export interface Group {
  folder: string;
  /** Absent: tests in any language. */
  family: string | undefined;
}

/** Stands for every family that the repository has no file of. */
const FOREIGN = 'foreign';

const layoutOf = derived(({ files }: Listing) => {
  const numbers = new Map([['', 0]]);
  for (const { path } of files) {
    for (let folder = folderOf(path); !numbers.has(folder); folder = folderOf(folder.slice(0, -1))) {
      numbers.set(folder, numbers.size);
    }
  }
  const languages = new Set([undefined, ...files.map(({ language }) => language)]);
  return { numbers, folders: [...numbers.keys()], families: [FOREIGN, ...new Set([...languages].map(familyOf))] };
});

export function groupCountOf({ listing }: Graph): number {
  const { folders, families } = layoutOf(listing);
  return folders.length * families.length;
}

/** Nothing if the folder holds no file. */
export function numberOfGroup({ listing }: Graph, { folder, family }: Group): number | undefined {
  const { numbers, families } = layoutOf(listing);
  const number = numbers.get(folder);
  return number === undefined ? undefined : number * families.length + Math.max(families.indexOf(family), 0);
}

export function groupAt({ listing }: Graph, number: number): Group {
  const { folders, families } = layoutOf(listing);
  return { folder: at(folders, Math.floor(number / families.length)), family: families[number % families.length] };
}
