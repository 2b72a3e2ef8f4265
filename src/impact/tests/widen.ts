import { posix } from 'node:path';
import { isProse, isShowcase, isTestData, packageWideKind, scopeOfWideFile } from '../../languages/file-kinds.ts';
import { languageOf } from '../../languages/paths.ts';
import type { Warning } from '../../model/errors.ts';
import { folderOf } from '../../model/folder-of.ts';
import type { FileStatus, Graph } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import type { FileReading } from '../change/reading.ts';
import { filesBelow } from '../graph/projects.ts';
import { FAR } from './walk/how.ts';
import type { Start } from './walk/reach.ts';
import { loadOf } from './walk/vertices.ts';

/** What the graph's edges alone would miss. */
export interface Widening {
  starts: Start[];
  /** Why no selection is safe. */
  everything: string[];
  /** Each keeps the risk above `low`. */
  blindSpots: Warning[];
}

const UNSEEN: Partial<Record<FileStatus, string>> = {
  failed: 'could not be parsed',
  unsupported: 'is in a language that has no parser here',
  vendored: 'is vendored, so it is not parsed',
  minified: 'is minified, so it is not parsed',
  too_large: 'is too large to parse',
};
/** Each search reads the whole index. A change of more data files than this runs every test. */
const MOST_SEARCHES = 20;

/** Everything in these files, as if all of it had changed. */
function startsIn(graph: Graph, files: readonly number[], note: string): Start[] {
  return files.flatMap((file) => {
    const { path, language } = at(graph.files, file);
    const vertices = language === undefined ? [] : [loadOf(graph, file), ...graph.nodesIn(path)];
    return vertices.map((vertex) => ({ vertex, cost: FAR, note }));
  });
}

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

function blindSpotOf(graph: Graph, file: FileReading): Warning | undefined {
  const { path } = file;
  const status = graph.file(path)?.status;
  if (file.mismatch) {
    const cause = status
      ? `The diff of ${path} fits the indexed text neither before nor after it`
      : `${path} is not in the index`;
    return { code: 'diff_mismatch', message: `${cause}, so the tests of that whole file are selected.` };
  }
  if (status === 'partial' || (file.comparison && file.whole)) {
    return {
      code: 'unparsed_file',
      message: `${path} has syntax errors, so some of its symbols and uses may be missed.`,
    };
  }
  return undefined;
}

export async function widen(snapshot: Snapshot, files: readonly FileReading[]): Promise<Widening> {
  const { graph } = snapshot;
  const widening: Widening = { starts: [], everything: [], blindSpots: [] };
  const include = (some: readonly number[], note: string) => {
    for (const start of startsIn(graph, some, note)) widening.starts.push(start);
  };
  const giveUp = (code: string, cause: string) => {
    widening.everything.push(cause);
    widening.blindSpots.push({ code, message: `${cause}, so every test is selected.` });
  };
  const folders = new Set<string>();
  let searches = 0;
  const includeReaders = async ({ oldPath, path }: FileReading) => {
    searches += 1;
    const readers = searches > MOST_SEARCHES ? [] : await readersOf(snapshot, oldPath ?? path);
    include(readers, `may read the file ${path}`);
    return readers.length > 0;
  };

  for (const file of files) {
    const { path } = file;
    if (!file.whole && file.symbols.every(({ kind }) => kind === 'comment')) continue;
    const wide = packageWideKind(path) ?? packageWideKind(file.oldPath ?? path);
    const status = graph.file(path)?.status;
    const unseen = status ? UNSEEN[status] : file.comparison || file.mismatch ? undefined : 'is not parsed';
    if (wide) {
      const folder = scopeOfWideFile(path);
      if (folder === '') widening.everything.push(`${path} is ${wide}`);
      else if (folders.size < folders.add(folder).size)
        include(filesBelow(graph, folder), `is in the package of ${path}, ${wide}`);
    } else if (languageOf(path)) {
      const blindSpot = blindSpotOf(graph, file);
      const code = status === 'unsupported' ? 'unsupported_language' : 'unparsed_file';
      if (unseen && (isShowcase(path) || isProse(path))) await includeReaders(file);
      else if (unseen) giveUp(code, `${path} ${unseen}`);
      else if (blindSpot) widening.blindSpots.push(blindSpot);
    } else if (isProse(path)) {
      include(
        graph.importersOf(path).map(({ importer }) => graph.fileIndex(importer)),
        `imports ${path}`,
      );
    } else if (!(await includeReaders(file)) && !isShowcase(path)) {
      giveUp('unseen_file', `The graph cannot see what reads ${path}`);
    }
  }
  return widening;
}
