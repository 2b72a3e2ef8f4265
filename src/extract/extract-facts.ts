import { hash } from 'node:crypto';
import { libraryOf } from '../languages/library.ts';
import { type Facts, FLAG, type ImportFact, isVariable, type Reference } from '../model/facts.ts';
import type { SymbolRecord } from '../model/graph.ts';
import type { DraftReference, Reading, Tables } from './drafts.ts';
import { shapeOf, wordUsed } from './expressions.ts';
import { spaceOf } from './lower.ts';
import { providedKeys } from './provides.ts';
import { readSource } from './read-file.ts';
import { lookUp } from './scopes.ts';
import { collectSymbols } from './symbols.ts';
import type { SyntaxNode } from './syntax-tree.ts';
import { createTables } from './tables.ts';

/** Most names in a body only read a local, which is no use of any symbol. */
function readsLocal(reading: Reading, { node, relation, term }: DraftReference): boolean {
  const { expression, scope } = node.notes ?? {};
  if (term || relation !== 'reads' || expression?.kind !== 'name' || !scope) return false;
  const drafts = lookUp(reading, reading.textOf(node), scope, node.start, spaceOf(expression));
  return drafts.length > 0 && drafts.every((draft) => isVariable(draft) && !draft.symbol);
}

function lowerReferences(reading: Reading, tables: Tables, symbols: SymbolRecord[]): Reference[] {
  const positions = new Map(symbols.map(({ name }, position) => [name, position]));
  const { inertDecorators } = libraryOf(reading.language);
  const references: Reference[] = [];
  for (const reference of reading.references) {
    if (readsLocal(reading, reference)) continue;
    const { node, relation, term, call, quiet } = reference;
    let user: SyntaxNode | undefined = node;
    while (user && !user.notes?.user) user = user.parent;
    const from = positions.get(user?.notes?.user ?? '') ?? 0;
    const symbol = symbols[from];
    if (relation === 'decorates' && symbol && from > 0 && !inertDecorators.has(wordUsed(reading, node)))
      symbol.decorated = true;
    const line = reading.lineAt((node.notes?.expression?.match.get('name') ?? node).start);
    const expression = call && reading.language.overloads ? tables.of(call) : term ? term(tables) : tables.of(node);
    const detail = quiet ? 'quiet' : call && shapeOf(reading, call);
    references.push(detail ? [expression, relation, line, from, detail] : [expression, relation, line, from]);
  }
  return references;
}

function lowerImports(reading: Reading, tables: Tables): ImportFact[] {
  return [...reading.imports.values()].map(({ module, node, names, flags, deferred }) => ({
    ...(module && { module: module(tables) }),
    line: reading.lineAt(node.start),
    names: names.map(({ name, node: at, term }) => [name, reading.lineAt(at.start), term(tables)]),
    ...(flags & FLAG.erased && { typeOnly: true }),
    ...(flags & FLAG.exported && { reExport: true }),
    ...(deferred && { deferred }),
  }));
}

/** Needs no set-up, in any thread: grammars load on first use. `dialectOf(path)` must be defined. */
export async function extractFacts(path: string, text: string): Promise<Facts> {
  const file = await readSource(path, text);
  if (!file) throw new Error(`There is no parser for ${path}.`);
  const { reading, status, lines } = file;
  const symbols = collectSymbols(reading, lines);
  const tables = createTables(reading);
  const { definitions, expressions } = tables;

  // What other files can reach is entered first, so it is the same whatever the rest of the file holds.
  tables.idOf(reading.module);
  const included = reading.language.includes
    ? [...reading.imports.values()].flatMap(({ module }) => module?.(tables) ?? [])
    : [];
  tables.complete();
  const header = {
    ...(reading.package && { package: reading.package }),
    ...(reading.listed && { listed: reading.listed }),
    ...(included.length > 0 && { included }),
  };
  const surface = hash('sha1', JSON.stringify([header, definitions, expressions]), 'base64url').slice(0, 16);
  const provides = providedKeys(reading.language, definitions, expressions);

  for (const draft of reading.drafts) if (draft.symbol) tables.idOf(draft);
  const references = lowerReferences(reading, tables, symbols);
  const imports = lowerImports(reading, tables);
  tables.complete();
  const { testCases } = reading;
  return { status, surface, provides, symbols, definitions, expressions, references, imports, testCases, ...header };
}
