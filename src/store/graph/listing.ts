import { hash } from 'node:crypto';
import { perSource } from '../../model/derived.ts';
import type { ListedFile, Listing } from '../../model/graph.ts';

const spell = ({ path, language, status, test }: ListedFile) => `${path}\0${language}\0${status}\0${test}`;

export const isListedAlike = (a: ListedFile, b: ListedFile): boolean => spell(a) === spell(b);

export function listingOf(files: readonly ListedFile[]): Listing {
  const positions = new Map<string, number>();
  files.forEach(({ path }, position) => positions.set(path, position));
  return { files, fileIndex: (path) => positions.get(path) ?? -1 };
}

export const digestOf = perSource(({ files }: Listing) => hash('sha1', files.map(spell).join('\0')));
