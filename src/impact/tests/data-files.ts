import { posix } from 'node:path';
import { isProse, isShowcase, isTestData } from '../../languages/file-kinds.ts';
import { folderOf } from '../../model/folder-of.ts';
import type { Snapshot } from '../../model/repository.ts';
import { filesBelow } from '../graph/projects.ts';
import { type FileRule, giveUp, startsInFiles } from './effect.ts';

/** The source files that have a file's name in a string or a directive, and not as a part of another word. */
async function spellersOf(snapshot: Snapshot, path: string): Promise<string[]> {
  const name = posix.basename(path);
  const holders = (await snapshot.filesContaining(name)).filter((holder) => snapshot.graph.file(holder)?.language);
  const literal = name.replace(/[^\p{L}\d]/gu, '.');
  const spelled = new RegExp(name.includes('.') ? `(?<![\\w-])${literal}(?!\\w)` : `["'\`/]${literal}["'\`]`, 'u');
  return [...(await snapshot.texts(holders))].flatMap(([holder, text]) => (spelled.test(text) ? holder : []));
}

/** The source files that may read a data file: those that import it or spell its name, and the tests that keep it. */
async function readersOf(snapshot: Snapshot, path: string): Promise<number[]> {
  const { graph } = snapshot;
  const owner = path.replace(/__snapshots__\/(.*)\.snap$/, '$1');
  if (owner !== path && graph.file(owner)) return [graph.fileIndex(owner)];
  const named = [...graph.importersOf(path).map(({ importer }) => importer), ...(await spellersOf(snapshot, path))];
  const readers = [...new Set(named)]
    .filter((reader) => graph.file(reader)?.language)
    .map((reader) => graph.fileIndex(reader));
  if (readers.length > 0 || !isTestData(path)) return readers;
  // Fixtures that nothing names are listed from their folder, by the tests nearest to it.
  for (let folder = folderOf(path); folder !== ''; folder = folderOf(folder.slice(0, -1))) {
    const tests = filesBelow(graph, folder).filter((file) => graph.files[file]?.test === 'test');
    if (tests.length > 0) return tests;
  }
  return [];
}

/** A file that is not source affects the code that reads it. */
export const dataFile: FileRule = async (snapshot, { path, oldPath = path }) => {
  const { graph } = snapshot;
  const readers = isProse(path)
    ? graph.importersOf(path).map(({ importer }) => graph.fileIndex(importer))
    : await readersOf(snapshot, oldPath);
  const inert = isProse(path) || isShowcase(path);
  if (readers.length === 0 && !inert) return giveUp('unseen_file', path, `The graph cannot see what reads ${path}`);
  return { starts: startsInFiles(graph, readers, `may read the file ${path}`), inert };
};
