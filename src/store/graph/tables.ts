import type { FileImport, ImportRecord, TestCase } from '../../model/graph.ts';
import { at } from '../../model/sure.ts';
import { SECTION, SYMBOL, UNRESOLVED, USE, type Details } from '../format/file-layout.ts';
import { lowHash } from '../format/name-hash.ts';
import type { PackedFile } from '../format/page.ts';
import { Sections } from '../format/sections.ts';
import { lazy, lazyEach } from '../lazy.ts';
import { HashIndex } from './hash-index.ts';
import { findUseEnds, groupByNode } from './use-ends.ts';
import { Table } from './table.ts';

const NO_VALUE: { value?: unknown } = {};

/** The parts of a graph, each built from the packed files when a question first needs it. */
export function openTables(files: readonly PackedFile[]) {
  const sections = files.map(({ graph }) => new Sections(graph));
  const table = (section: number, width: number) => {
    const parts = sections.map((file) => file.words(section));
    return new Table(parts, width);
  };
  const decode = <Value>(file: number, section: number) => at(sections, file).json<Value>(section);

  const symbols = table(SECTION.symbols, SYMBOL.width);
  const uses = lazy(() => table(SECTION.uses, USE.width));
  const unresolved = lazy(() => table(SECTION.unresolved, UNRESOLVED.width));
  const importedPaths = lazy(() => table(SECTION.importedPaths, 1));
  const byId = lazy(() => new HashIndex(symbols, SYMBOL.low));
  const ends = lazy(() => findUseEnds(symbols, byId(), table(SECTION.targets, 2), uses()));

  const topics = new Map<string, (file: number) => { value?: unknown }>();
  function topic(name: string) {
    const hash = lowHash(name);
    return lazyEach(files.length, (file) => {
      const position = at(sections, file).words(SECTION.topicNames).indexOf(hash);
      return position < 0 ? NO_VALUE : { value: at(sections, file).json<unknown>(SECTION.topics + position) };
    });
  }

  return {
    topicAt(name: string, file: number): unknown {
      const values = topics.get(name) ?? topic(name);
      topics.set(name, values);
      return values(file).value;
    },
    symbols,
    uses,
    unresolved,
    importedPaths,
    ends,
    byId,
    byWord: lazy(() => new HashIndex(symbols, SYMBOL.word)),
    unresolvedByWord: lazy(() => new HashIndex(unresolved(), UNRESOLVED.word)),
    importsByPath: lazy(() => new HashIndex(importedPaths(), 0)),
    incoming: lazy(() => groupByNode(ends().to, symbols.rows)),
    outgoing: lazy(() => groupByNode(ends().from, symbols.rows)),
    names: lazyEach(files.length, (file) => decode<string[]>(file, SECTION.names)),
    details: lazyEach(files.length, (file) => decode<Details>(file, SECTION.details)),
    testCases: lazyEach(files.length, (file) => decode<TestCase[]>(file, SECTION.testCases)),
    imports: lazyEach(files.length, (file): FileImport[] => {
      const importer = at(files, file).record.path;
      return decode<ImportRecord[]>(file, SECTION.imports).map((record) => Object.assign(record, { importer }));
    }),
  };
}

export type Tables = ReturnType<typeof openTables>;
