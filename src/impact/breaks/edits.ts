import type { SymbolEdit } from '../../diff/symbol-edit.ts';
import { lineBefore, linesAfter } from '../../diff/versions.ts';
import { derived } from '../../model/derived.ts';
import { type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import type { Outline, OutlineUse } from '../../model/outline.ts';
import { lastWord, symbolId } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import type { Site, Verdict } from './site.ts';

/** A file's uses under the name that their target has, which an import may have changed. */
const usesByName = derived(({ uses, imports }: Outline) => {
  const original = new Map(imports.flatMap(({ names }) => names.map(({ name, local }) => [local, name])));
  return Map.groupBy(uses, ({ name, member }) => {
    const imported = member ? undefined : original.get(name);
    return imported === undefined || imported === 'default' || imported === '*' ? name : imported;
  });
});

/** The edits of a file of which both sides are known. */
export const judgedIn = ({ comparison, supposed, symbols }: FileReading) => (comparison || supposed ? symbols : []);

/** What a change does to the places where symbols are used. Paths and lines are those of the index, unless said. */
export class Edits {
  readonly graph: Graph;
  /** The files that come from a diff. */
  readonly files: readonly FileReading[];
  /** By every name that a file has, before the change or after it. */
  readonly #byPath = new Map<string | undefined, FileReading>();
  readonly #byWord: Map<string, SymbolEdit[]>;

  constructor(graph: Graph, files: readonly FileReading[]) {
    this.graph = graph;
    this.files = files.filter(({ oldPath, newPath }) => (oldPath ?? newPath) !== undefined);
    for (const name of ['oldPath', 'newPath', 'path'] as const)
      for (const file of this.files) this.#byPath.set(file[name], file);
    const symbols = files.flatMap(judgedIn);
    this.#byWord = Map.groupBy(symbols, ({ name }) => lastWord(name));
  }

  /** The compared symbols whose name ends in this word. */
  named(word: string): readonly SymbolEdit[] {
    return this.#byWord.get(word) ?? [];
  }

  file(path: string): FileReading | undefined {
    return this.#byPath.get(path);
  }

  pathOf(node: NodeId): string {
    return this.graph.symbol(node).path;
  }

  touches(path: string, line: number): boolean {
    return this.file(path)?.texts?.kept[line - 1] === -1;
  }

  /**
   * The uses of these names that stand, after the change, where this line stood. Nothing if the index already holds
   * that text, in which case its own edge is the truth.
   */
  usesAfter(path: string, line: number, names: readonly string[]): OutlineUse[] | undefined {
    const comparison = this.file(path)?.comparison;
    if (comparison?.indexed !== 'before') return undefined;
    const [first, last] = linesAfter(comparison.kept, line);
    const byName = usesByName(comparison.after);
    return names.flatMap((name) => byName.get(name) ?? []).filter((use) => use.line >= first && use.line <= last);
  }

  /** The site for a place that is given as it is after the change. */
  siteAfter(newPath: string, user: string, newLine: number, verdict: Verdict): Site {
    const changed = this.file(newPath);
    const file = changed?.path ?? newPath;
    const kept = changed?.oldPath !== undefined && changed.texts?.indexed === 'before' && changed.texts.kept;
    const renamed = kept ? changed.symbols.find(({ to }) => to?.path === newPath && to.name === user) : undefined;
    const symbol = renamed?.name ?? user;
    const from = this.graph.node(symbolId(file, symbol)) ?? this.graph.node(symbolId(file, MODULE));
    return { from, file, symbol, line: kept ? lineBefore(kept, newLine) : newLine, confidence: 'exact', ...verdict };
  }
}
