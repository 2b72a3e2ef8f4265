import type { FileRecord } from '../../model/graph.ts';
import { lowHash } from './name-hash.ts';
import { joinSections, jsonSection, Sections } from './sections.ts';

/** Files are spread over this many pages: few enough to load in one query, and an edit rewrites only one. */
export const PAGE_COUNT = 256;

export interface PackedFile {
  record: FileRecord;
  /** From `packFile`. */
  graph: Uint8Array;
}

export interface PageEntry extends PackedFile {
  terms: Uint32Array;
}

export const pageOf = (path: string): number => lowHash(path) % PAGE_COUNT;

export const byPath = ({ record: a }: PackedFile, { record: b }: PackedFile): number =>
  a.path < b.path ? -1 : a.path > b.path ? 1 : 0;

export function packPage(entries: Iterable<PageEntry>): Uint8Array {
  const sorted = [...entries].sort(byPath);
  const records = jsonSection(sorted.map(({ record }) => record));
  return joinSections([records, ...sorted.flatMap(({ graph, terms }) => [graph, terms])]);
}

export function readPage(page: Uint8Array): PageEntry[] {
  const sections = new Sections(page);
  return sections.json<FileRecord[]>(0).map((record, index) => ({
    record,
    graph: sections.bytes(1 + 2 * index),
    terms: sections.words(2 + 2 * index),
  }));
}

export const textKey = ({ hash, path }: FileRecord): string => `${hash}:${path}`;
