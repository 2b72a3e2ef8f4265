import { type Read, searchKey } from '../../model/derive/trace.ts';
import { wordAt } from '../../model/words.ts';
import { SECTION, SYMBOL, UNRESOLVED } from '../format/file-layout.ts';
import type { Sections } from '../format/sections.ts';

/** The searches over all files, each with the column of a packed file that holds the hashes by which it is found. */
export const SEARCH = {
  byId: { space: 1, section: SECTION.symbols, column: SYMBOL.low, width: SYMBOL.width },
  byWord: { space: 2, section: SECTION.symbols, column: SYMBOL.word, width: SYMBOL.width },
  users: { space: 3, section: SECTION.targets, column: 0, width: 2 },
  looseEnds: { space: 4, section: SECTION.unresolved, column: UNRESOLVED.word, width: UNRESOLVED.width },
  importers: { space: 5, section: SECTION.importedPaths, column: 0, width: 1 },
  byTopic: { space: 6, section: SECTION.topicNames, column: 0, width: 1 },
} as const;

export function searchesFinding(file: Sections): Read[] {
  const keys: Read[] = [];
  for (const { space, section, column, width } of Object.values(SEARCH)) {
    const words = file.words(section);
    for (let at: number = column; at < words.length; at += width) keys.push(searchKey(space, wordAt(words, at)));
  }
  return keys;
}
