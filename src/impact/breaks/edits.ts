import type { SymbolEdit } from '../../diff/symbol-edit.ts';
import { lineBefore, linesAfter } from '../../diff/versions.ts';
import { derived } from '../../model/derived.ts';
import { type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import type { Calls, CallSite, Outline, OutlineUse } from '../../model/outline.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord, symbolId } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import type { Site, Verdict } from './site.ts';

/** Calls in further files are only counted, and listed as uses of a changed signature. */
const MOST_READ = 300;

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
  readonly snapshot: Snapshot;
  readonly graph: Graph;
  /** The files that come from a diff. */
  readonly files: readonly FileReading[];
  /** By every name that a file has, before the change or after it. */
  readonly #byPath = new Map<string | undefined, FileReading>();
  readonly #byWord: Map<string, SymbolEdit[]>;
  readonly #supposed: Set<NodeId>;
  readonly #calls = new Map<string, Promise<Calls | undefined>>();

  constructor(snapshot: Snapshot, files: readonly FileReading[]) {
    this.snapshot = snapshot;
    this.graph = snapshot.graph;
    this.#supposed = new Set(files.flatMap(({ supposed, nodes }) => (supposed ? nodes : [])));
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

  isSupposed(node: NodeId): boolean {
    return this.#supposed.has(node);
  }

  /** Nothing for a file that is deleted. */
  pathAfter(path: string): string | undefined {
    const file = this.file(path);
    return file ? file.newPath : path;
  }

  async textAfter(path: string): Promise<string | undefined> {
    const file = this.file(path);
    return file ? file.texts?.after : (await this.snapshot.texts([path])).get(path);
  }

  /** The calls in a file as it is after the change. */
  callsAfter(path: string): Promise<Calls | undefined> {
    const read = async () => {
      const [{ readCalls }, text] = [await import('../../extract/read-calls.ts'), await this.textAfter(path)];
      return text === undefined ? undefined : readCalls(path, text);
    };
    if (!this.#calls.has(path) && this.#calls.size < MOST_READ) this.#calls.set(path, read());
    return this.#calls.get(path) ?? Promise.resolve(undefined);
  }

  /** The calls of these names that stand, after the change, where this line stood. */
  async callsAt(path: string, line: number, names: readonly string[]): Promise<CallSite[]> {
    const texts = this.file(path)?.texts;
    const [first, last] = texts?.indexed === 'before' ? linesAfter(texts.kept, line) : [line, line];
    const sites = (await this.callsAfter(path))?.sites ?? [];
    return sites.filter(
      (site) => site.line >= first && site.line <= last && site.names.some((name) => names.includes(name)),
    );
  }

  /** Whether the change has written this piece of a file's new text. */
  isNew(path: string, text: string): boolean {
    const texts = this.file(path)?.texts;
    return texts !== undefined && !texts.before?.includes(text);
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
