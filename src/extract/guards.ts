import type { ExpressionId } from '../model/facts.ts';
import { type Draft, type Extraction, type SyntaxNode, type Tables, wordOf } from './drafts.ts';

/** A variable as it is at `node`, after the checks of its type that lead there. */
export function guarded(extraction: Extraction, tables: Tables, draft: Draft, node: SyntaxNode): ExpressionId {
  let id = tables.add(['definition', tables.idOf(draft)]);
  // A variable that is assigned to again may no longer be what was checked.
  if (!draft.narrowed || draft.values.length > 1 || draft.symbol) return id;
  for (let outer: SyntaxNode | undefined = node; outer && outer.start >= draft.visibleFrom; outer = outer.parent) {
    for (const { group, match } of outer.notes?.actions ?? []) {
      if ((group === 'holds' || group === 'fails') && wordOf(extraction, match, 'name') === draft.name)
        id = tables.add([group, id, tables.of(match.get('type'))]);
    }
  }
  return id;
}
