import type { KindChange } from '../../contracts/change.ts';
import type { Side } from '../../diff/patch.ts';
import type { SymbolEdit } from '../../diff/symbol-edit.ts';
import type { Warning } from '../../model/errors.ts';
import type { Graph, NodeId } from '../../model/graph.ts';
import type { Outline } from '../../model/outline.ts';
import type { TopicValues } from '../../model/topics.ts';
import type { ChangedFile } from './change.ts';

export type { SymbolEdit };

/** Symbols that are said to change, with no word on how. */
export const namedEdits = (graph: Graph, nodes: readonly NodeId[]): SymbolEdit[] =>
  nodes.map((node) => {
    const { path, name } = graph.symbol(node);
    return { kind: 'unknown', path, name, node };
  });

interface Alignment {
  indexed: Side;
  /** For each indexed line, its 0-based position on the other side, or -1 if the change touches it. */
  kept: Int32Array;
}

/** Both sides of a file of any type whose diff fits the index. A side where it does not exist has no text. */
export type Texts = Alignment & Partial<Record<Side, string>>;

/** The same for a source file, parsed. A side where it does not exist has an empty outline. */
export interface Comparison extends Alignment {
  before: Pick<Outline, 'symbols' | 'imports'>;
  after: Outline;
}

/** What is known of one changed file. */
export interface FileReading extends ChangedFile {
  oldPath?: string;
  newPath?: string;
  symbols: SymbolEdit[];
  texts?: Texts;
  comparison?: Comparison;
  /** What each side says of contracts. Absent if a side cannot be read. */
  contractFacts?: Record<Side, TopicValues | undefined>;
  /** Any of its code may have changed, not only `symbols`. */
  whole: boolean;
  /** Its `<module>` changed in import lines alone. */
  onlyImports?: boolean;
  /** Its `symbols` are only imagined to change, so there is no other text. */
  supposed?: boolean;
  /** It is in a diff that fits neither side. */
  mismatch?: boolean;
  /** The diff breaks off in this file, so it may have held more files. */
  truncated?: boolean;
}

/** A request's change, mapped onto the index. A file may appear once for each part of the request. */
export interface Reading {
  files: FileReading[];
  warnings: Warning[];
  /** The kinds of contract that a diff touches, on both sides of it. */
  contracts?: KindChange[];
}
