import { hasOverloads } from '../languages/language.ts';
import { libraryOf } from '../languages/library.ts';
import { type Facts, isVariable, NO_CALL, QUIET } from '../model/facts.ts';
import { type CallShape, RELATIONS, type SymbolRecord } from '../model/graph.ts';
import type { Draft, DraftReference, Extraction, SyntaxNode, Tables } from './drafts.ts';
import { shapeOf, wordUsed } from './expressions.ts';
import { spaceOf } from './lower.ts';
import { lookUp } from './scopes.ts';

const isLocal = (draft: Draft) => isVariable(draft) && !draft.symbol;

/** Most names in a body only read a local, which is no use of any symbol. */
function readsLocal(extraction: Extraction, { node, relation, term }: DraftReference): boolean {
  const { expression, scope } = node.notes ?? {};
  if (term || relation !== 'reads' || expression?.kind !== 'name' || !scope) return false;
  const drafts = lookUp(extraction, extraction.textOf(node), scope, node.start, spaceOf(expression));
  return drafts.length > 0 && drafts.every(isLocal);
}

export function userOf(node: SyntaxNode): string {
  let user: SyntaxNode | undefined = node;
  while (user && !user.notes?.user) user = user.parent;
  return user?.notes?.user ?? '';
}

export function lowerReferences(
  extraction: Extraction,
  tables: Tables,
  symbols: SymbolRecord[],
): Pick<Facts, 'references' | 'calls'> {
  const positions = new Map(symbols.map(({ name }, position) => [name, position]));
  const { inertDecorators } = libraryOf(extraction.language);
  const references: number[] = [];
  const calls: CallShape[] = [];
  const known = new Map<string | number, number>();

  function positionOf(shape: CallShape): number {
    const { positional, spread, keywords } = shape;
    const key = spread || keywords ? `${positional} ${spread} ${keywords?.join()}` : positional;
    let position = known.get(key);
    if (position === undefined) known.set(key, (position = calls.push(shape) - 1));
    return position;
  }

  for (const reference of extraction.references) {
    if (readsLocal(extraction, reference)) continue;
    const { node, relation, term, call, quiet } = reference;
    const from = positions.get(userOf(node)) ?? 0;
    const symbol = relation === 'decorates' && from > 0 ? symbols[from] : undefined;
    if (symbol && !inertDecorators.has(wordUsed(extraction, node))) symbol.decorated = true;
    const line = extraction.lineAt((node.notes?.expression?.match.get('name') ?? node).start);
    const expression =
      call && hasOverloads(extraction.language) ? tables.of(call) : term ? term(tables) : tables.of(node);
    const detail = quiet ? QUIET : call ? positionOf(shapeOf(extraction, call)) : NO_CALL;
    references.push(expression, RELATIONS.indexOf(relation), line, from, detail);
  }
  return { references, calls };
}
