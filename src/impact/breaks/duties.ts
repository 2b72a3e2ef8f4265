import type { SymbolEdit } from '../../diff/symbol-edit.ts';
import type { NodeId } from '../../model/graph.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import { ancestorsOf, descendantsOf, holderOf, isOpen, memberOf } from '../graph/family.ts';
import type { Edits } from './edits.ts';
import { type Site, siteAt } from './site.ts';

/** The classes that lack a member which their interface or abstract base now asks for. */
export function newDutyBreaks(edits: Edits, file: FileReading, { path, name, after }: SymbolEdit): Site[] {
  const { graph } = edits;
  const base = holderOf(graph, file, name);
  if (base === undefined) return [];
  const word = lastWord(name);
  const gains = new Set(edits.named(word).flatMap((edit) => (edit.kind === 'added' ? ownerName(edit.name) : [])));
  const has = (type: NodeId) =>
    type !== base &&
    graph.kindOf(type) !== 'interface' &&
    (memberOf(graph, type, word) !== undefined || gains.has(graph.symbol(type).name));
  return descendantsOf(graph, base).flatMap((type) => {
    const { kind, abstract, path: home, line } = graph.symbol(type);
    // A class with subclasses may leave the member to them, and one with an outside base may have it from there.
    if (kind !== 'class' || abstract || descendantsOf(graph, type).length > 0) return [];
    if ([type, ...ancestorsOf(graph, type)].some(has) || edits.touches(home, line)) return [];
    const misfit = after?.kind === 'method' && !isOpen(graph, type);
    return siteAt(graph, type, { uses: symbolId(path, name), why: `does not implement the new ${name}`, misfit });
  });
}
