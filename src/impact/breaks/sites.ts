import type { Outline } from '../../extract/outline.ts';
import { derived } from '../../model/derived.ts';
import type { Confidence, Graph, NodeId, Relation } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { FileReading, Reading, SymbolEdit } from '../change/reading.ts';

/** A place that a change can break. */
export interface Site {
  from: NodeId;
  line: number;
  /** The id that the changed symbol had before the change. */
  uses: string;
  why: string;
  confidence: Confidence;
  misfit: boolean;
}

const VERBS: Record<Relation, string> = {
  calls: 'calls',
  constructs: 'constructs',
  reads: 'reads',
  references: 'refers to',
  decorates: 'is decorated with',
  renders: 'renders',
  inherits: 'extends',
  overrides: 'overrides',
  annotates: 'has the type',
  fixture: 'uses the fixture',
  patches: 'patches',
  defines: 'defines',
};
export const verbOf = (relation: Relation): string => VERBS[relation];

/** A file's uses under the name that their target has, which an import may have changed. */
const usesByName = derived(({ uses, imports }: Outline) => {
  const original = new Map(imports.flatMap(({ names }) => names.map(({ name, local }) => [local, name])));
  return Map.groupBy(uses, ({ name, member }) => {
    const imported = member ? undefined : original.get(name);
    return imported === undefined || imported === 'default' || imported === '*' ? name : imported;
  });
});

/** What a change does to the places where symbols are used. All paths and lines are those of the index. */
export class Edits {
  readonly graph: Graph;
  readonly files: readonly FileReading[];
  /** The abstract members that changed members answer to. */
  readonly promises: ReadonlySet<NodeId>;
  private readonly compared: Map<string, FileReading>;
  private readonly byWord: Map<string, SymbolEdit[]>;

  constructor(graph: Graph, { files }: Reading, promises: ReadonlySet<NodeId>) {
    this.graph = graph;
    this.promises = promises;
    this.files = files;
    this.compared = new Map(files.flatMap((file) => (file.comparison ? [[file.path, file]] : [])));
    const symbols = [...this.compared.values()].flatMap((file) => file.symbols);
    this.byWord = Map.groupBy(symbols, ({ name }) => lastWord(name));
  }

  /** The compared symbols whose name ends in this word. */
  named(word: string): readonly SymbolEdit[] {
    return this.byWord.get(word) ?? [];
  }

  pathOf(node: NodeId): string {
    return this.graph.files[this.graph.fileIndexOf(node)]?.path ?? '';
  }

  file(path: string): FileReading | undefined {
    return this.compared.get(path);
  }

  /** The file, if the index holds its text from before the change. */
  pending(path: string): FileReading | undefined {
    const file = this.compared.get(path);
    return file?.comparison?.indexed === 'before' ? file : undefined;
  }

  touches(node: NodeId, line: number): boolean {
    return this.compared.get(this.pathOf(node))?.comparison?.kept[line - 1] === -1;
  }

  /**
   * The uses of these names that stand, after the change, where this line stood. Nothing if the index already holds
   * that text, in which case its own edge is the truth.
   */
  usesAfter(node: NodeId, line: number, names: readonly string[]): Outline['uses'] | undefined {
    const comparison = this.pending(this.pathOf(node))?.comparison;
    if (!comparison) return undefined;
    const { kept, after } = comparison;
    let [first, last] = [(kept[line - 1] ?? -1) + 1, (kept[line - 1] ?? -1) + 1];
    if (first === 0) {
      let [above, below] = [line - 1, line - 1];
      while (kept[above] === -1) above -= 1;
      while (kept[below] === -1) below += 1;
      [first, last] = [(kept[above] ?? -1) + 2, kept[below] ?? Infinity];
    }
    const byName = usesByName(after);
    return names.flatMap((name) => byName.get(name) ?? []).filter((use) => use.line >= first && use.line <= last);
  }
}
