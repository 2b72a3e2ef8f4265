import type { Outline, OutlineSymbol } from '../../extract/outline.ts';
import type { Warning } from '../../model/errors.ts';
import type { NodeId } from '../../model/graph.ts';
import type { ChangeKind } from '../../model/impact.ts';
import type { ChangedFile } from './change.ts';
import type { Side } from '../../diff/patch.ts';

/** What a change does to one symbol. */
export interface SymbolEdit {
  kind: ChangeKind;
  /** As it was before the change, unless it is added. */
  path: string;
  name: string;
  /** Where a renamed or moved symbol went. */
  to?: { path: string; name: string };
  before?: OutlineSymbol;
  after?: OutlineSymbol;
  /** An added member that subtypes must implement. */
  isPromise?: boolean;
  /** A lost member that called one of its own name, as an override calls its base's. */
  passedOn?: boolean;
  /** Absent when it does not exist on the side that the index holds. */
  node?: NodeId;
}

/** Both sides of a file whose diff fits the index. A side where it does not exist has an empty outline. */
export interface Comparison {
  indexed: Side;
  /** For each indexed line, its 0-based position on the other side, or -1 if the change touches it. */
  kept: Int32Array;
  before: Pick<Outline, 'symbols' | 'imports'>;
  after: Outline;
  /** The indexed line of each name in an export list that the change leaves alone. */
  listed: ReadonlyMap<string, number>;
  /** The old text of a file that the index no longer has under that name. */
  lostText?: string;
}

/** What is known of one changed file. */
export interface FileReading extends ChangedFile {
  oldPath?: string;
  newPath?: string;
  symbols: SymbolEdit[];
  comparison?: Comparison;
  /** Any of its code may have changed, not only `symbols`. */
  whole: boolean;
  /** Its `<module>` changed in import lines alone. */
  onlyImports?: boolean;
  /** It is in a diff that fits neither side. */
  mismatch?: boolean;
}

/** A request's change, mapped onto the index. A file may appear once for each part of the request. */
export interface Reading {
  files: FileReading[];
  warnings: Warning[];
}
