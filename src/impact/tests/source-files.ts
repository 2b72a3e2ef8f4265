import { posix } from 'node:path';
import { isProse, isShowcase, isToolSetting, standsApart } from '../../languages/file-kinds.ts';
import { conventionsOf, dialectOf, isShell, languageOf, testRoleOf } from '../../languages/paths.ts';
import { SIGNS } from '../../languages/signs.ts';
import type { Warning } from '../../model/errors.ts';
import { type FileStatus, type Graph, MODULE } from '../../model/graph.ts';
import { valueIn } from '../../model/topics.ts';
import type { FileReading } from '../change/reading.ts';
import { startsAtReaders } from './data-files.ts';
import { type FileRule, startsInFiles } from './effect.ts';
import { projectTests, projectWide } from './open-ends.ts';
import { FAR } from './walk/how.ts';
import { vertexOf } from './walk/places.ts';
import type { Start } from './walk/reach.ts';
import { readersOf } from './walk/readers.ts';
import { askersOf } from './walk/wiring.ts';

const UNREAD: Partial<Record<FileStatus, string>> = {
  failed: 'could not be parsed',
  unsupported: 'is in a language that has no parser here',
  vendored: 'is vendored, so it is not parsed',
  minified: 'is minified, so it is not parsed',
  too_large: 'is too large to parse',
};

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

/**
 * A new file that the index lacks has no edges. A framework may load it, a glob may match it, or the rest of the change
 * may use it. If nothing is seen to, any test of its project may.
 */
async function newFile(graph: Graph, file: FileReading, files: readonly FileReading[]): Promise<Start[]> {
  const { path, texts, symbols } = file;
  const note = `may load the new file ${path}`;
  const place = { path, language: languageOf(path) };
  const { extractTopics } = await import('../../extract/extract-facts.ts');
  const signs = valueIn(await extractTopics(path, texts?.after ?? ''), SIGNS) ?? [];
  const offers = signs.filter(({ kind, key }) => kind === 'offer' && key !== 'templates');
  const asks = offers.flatMap((offer) => askersOf(graph, -1, offer));
  const starts = [
    ...startsAtReaders(graph, readersOf(graph, path), note),
    ...asks.map((ask) => ({ vertex: vertexOf(graph, ask), line: ask.line, cost: FAR, note })),
  ];
  const names = [posix.parse(path).name, ...symbols.flatMap(({ name }) => (name.includes('.') ? [] : name))];
  const isUsed = files.some(
    (other) =>
      other !== file &&
      languageOf(other.path) &&
      other.lines?.added.some((line) => names.some((name) => line.includes(name))),
  );
  const forAll =
    offers.some(({ key }) => key === 'all') ||
    signs.some(({ kind }) => kind === 'step') ||
    conventionsOf(place).audienceOf?.(path, testRoleOf(path))?.onlyTests;
  if (forAll) return [...starts, ...projectTests(graph, place, note)];
  return starts.length > 0 || isUsed || testRoleOf(path) || standsApart(path) || isToolSetting(path)
    ? starts
    : projectTests(graph, place, note);
}

/** Source is followed by its symbols, as far as it could be read. */
export const sourceFile: FileRule = async ({ graph }, file, files) => {
  const { path } = file;
  const language = languageOf(path);
  // A script of the shell is run by whatever names it, as data is read.
  if (!language || (isShell(language) && graph.file(path)?.test !== 'test')) return undefined;
  const record = graph.file(path);
  const unread = record ? UNREAD[record.status] : file.comparison || file.mismatch ? undefined : 'is not parsed';
  const inert = isShowcase(path) || isProse(path);
  if (unread && inert) return undefined;
  if (unread && (record?.test ?? testRoleOf(path)) === 'test')
    return { starts: record && startsInFiles(graph, [graph.fileIndex(path)], 'is part of the change') };
  if (unread) {
    const isUnsupported = record ? record.status === 'unsupported' : !dialectOf(path);
    return projectWide(graph, { path }, isUnsupported ? 'unsupported_language' : 'unparsed_file', `${path} ${unread}`);
  }
  const blindSpot = blindSpotOf(graph, file);
  const starts =
    !record && file.status === 'added' && testRoleOf(path) !== 'test' ? await newFile(graph, file, files) : [];
  if (!blindSpot) return { starts, inert };
  return { starts, blindSpots: [blindSpot], unseen: [{ path, symbol: MODULE, why: blindSpot.message }], inert };
};
