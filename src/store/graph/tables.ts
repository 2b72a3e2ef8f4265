import { at } from '../../model/sure.ts';
import { SECTION, SYMBOL, UNRESOLVED, USE } from '../format/file-layout.ts';
import { lazy } from '../lazy.ts';
import type { FileParts } from './file-parts.ts';
import { HashIndex } from './hash-index.ts';
import { Table } from './table.ts';
import { findUseEnds, groupByNode } from './use-ends.ts';

/** The parts of a graph, each built from the packed files when a question first needs it. */
export function openTables(files: readonly FileParts[]) {
  const table = (section: number, width: number) => {
    const parts = files.map(({ sections }) => (sections.lengthOf(section) > 0 ? sections.words(section) : undefined));
    return new Table(parts, width);
  };

  const symbols = table(SECTION.symbols, SYMBOL.width);
  const uses = lazy(() => table(SECTION.uses, USE.width));
  const unresolved = lazy(() => table(SECTION.unresolved, UNRESOLVED.width));
  const importedPaths = lazy(() => table(SECTION.importedPaths, 1));
  const byId = lazy(() => new HashIndex(symbols, SYMBOL.low));
  const ends = lazy(() => findUseEnds(symbols, byId(), table(SECTION.targets, 2), uses()));

  return {
    parts: (file: number) => at(files, file),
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
  };
}

export type Tables = ReturnType<typeof openTables>;
