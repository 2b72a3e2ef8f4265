import { perSource } from '../model/derived.ts';
import type { Listing } from '../model/graph.ts';
import type { Commit } from '../model/history.ts';
import { at, sure } from '../model/sure.ts';
import type { PartReader, Root } from './backend.ts';
import { readCommits } from './format/history-segment.ts';
import { byPath, type PageEntry, readPage } from './format/page.ts';
import { damaged } from './format/version.ts';
import { partsOf } from './graph/file-parts.ts';
import { isListedAlike, listingOf } from './graph/listing.ts';
import { lazy } from './lazy.ts';

/** The files and the history of one version. */
export interface Contents {
  /** Sorted by path. */
  entries: readonly PageEntry[];
  listing: Listing;
  commits: () => readonly Commit[];
  root: Root;
  /** The entries of each page, and the bytes of each segment of history. */
  pages: readonly (readonly PageEntry[])[];
  segments: readonly Uint8Array[];
}

/** Reads these parts, in this order. */
export async function readParts(reader: PartReader, name: string, keys: readonly string[]): Promise<Uint8Array[]> {
  const parts = await reader.read(keys);
  return keys.map((key) => {
    const part = parts.get(key);
    if (!part) throw damaged(name, `part ${key} is missing`);
    return part;
  });
}

const commitsIn = perSource(readCommits);
const commitsOf = (segments: readonly Uint8Array[]) => lazy(() => segments.flatMap((segment) => commitsIn(segment)));

/** Reads only the parts that `last` lacks, and gives the very same objects for what has not changed. */
export async function readContents(reader: PartReader, root: Root, last?: Contents): Promise<Contents> {
  const newPages = root.pages.filter((key, page) => key && key !== last?.root.pages[page]);
  const oldSegments = new Map(last?.root.history.map((key, index) => [key, at(last.segments, index)]));
  const keys = [...newPages, ...root.history.filter((key) => !oldSegments.has(key))];
  const read = new Map((await readParts(reader, root.manifest.name, keys)).map((part, index) => [keys[index], part]));

  const pages = root.pages.map((key, page) => {
    if (key === last?.root.pages[page]) return at(last.pages, page);
    return key ? readPage(sure(read.get(key))) : [];
  });
  const segments = root.history.map((key) => oldSegments.get(key) ?? sure(read.get(key)));
  const commits = last?.root.history.join() === root.history.join() ? last.commits : commitsOf(segments);
  return { root, pages, segments, commits, ...((last && editedFiles(pages, last)) ?? allFiles(pages)) };
}

function allFiles(pages: Contents['pages']) {
  const entries = pages.flat().sort(byPath);
  return { entries, listing: listingOf(entries.map(({ record }) => record)) };
}

/** Nothing if the listing has changed. */
function editedFiles(pages: Contents['pages'], { listing, ...last }: Contents) {
  const entries = [...last.entries];
  for (const [index, page] of pages.entries()) {
    if (page === last.pages[index]) continue;
    if (page.length !== last.pages[index]?.length) return undefined;
    for (const entry of page) {
      const file = listing.fileIndex(entry.record.path);
      const old = entries[file];
      if (!old || !isListedAlike(old.record, entry.record)) return undefined;
      if (old.record.hash !== entry.record.hash || partsOf(old).stamp !== partsOf(entry).stamp) entries[file] = entry;
    }
  }
  return { entries, listing };
}
