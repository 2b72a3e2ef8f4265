import type { NodeId } from '../model/graph.ts';
import type { ChangeKind } from '../model/impact.ts';
import type { OutlineSymbol } from '../model/outline.ts';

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
  /** A lost member that called one of its own name, as an override calls its base's. */
  passedOn?: boolean;
  /** Absent when it does not exist on the side that the index holds. */
  node?: NodeId;
}

/** Its name is gone from its file. */
export const isGone = ({ kind }: SymbolEdit): boolean => kind === 'removed' || kind === 'renamed';
