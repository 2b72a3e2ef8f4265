import { FLAG } from '../model/facts.ts';
import type { Argument, Calls, CallSite, ResultUse } from '../model/outline.ts';
import { lastWord } from '../model/symbol-id.ts';
import { type Draft, type Extraction, type SyntaxNode, wordOf } from './drafts.ts';
import { argumentsOf, shapeOf, wordUsed } from './expressions.ts';
import { type ReadFile, readSource } from './read-file.ts';
import { matchesOf } from './read-topics.ts';
import { lookUp } from './scopes.ts';
import { collectSymbols } from './symbols.ts';

const LITERALS = { string: /^[a-z]{0,2}["'`]/i, number: /^-?\d[\w.]*$/, boolean: /^(?:true|false)$/i };
/** Where several captures meet on a node, the first of these holds. */
const FATES = ['awaited', 'tested', 'consumed', 'dropped'] as const;

function variablesAt(extraction: Extraction, node: SyntaxNode): readonly Draft[] {
  const { expression, scope } = node.notes ?? {};
  if (expression?.kind !== 'name' || !scope) return [];
  return lookUp(extraction, extraction.textOf(node), scope, node.start, 'any');
}

function argumentOf(extraction: Extraction, node: SyntaxNode): Argument {
  const role = node.notes?.expression;
  const inner = role?.kind === 'keyword' && role.match.get('inner');
  if (inner) return { ...argumentOf(extraction, inner), keyword: wordOf(extraction, role.match, 'name') };
  const [text, object] = [extraction.textOf(node), node.notes?.draft];
  if (object?.kind === 'object') return { keys: object.members?.map(({ name }) => name) };
  if (role?.kind === 'name' || role?.kind === 'member') {
    const declared = variablesAt(extraction, node).at(-1)?.typeNode;
    return { name: lastWord(text), type: declared && extraction.textOf(declared).replace(/^:|\s+/g, '') };
  }
  const isPlain = role?.kind === 'literal' && !/binary|unary|operator/.test(node.type);
  return { literal: (['string', 'number', 'boolean'] as const).find((kind) => isPlain && LITERALS[kind].test(text)) };
}

function callsOf({ extraction, text, lines }: ReadFile): Calls {
  collectSymbols(extraction, lines);
  const query = extraction.language.conventions?.calls?.query;
  const matches = query ? matchesOf(query, extraction.module.node, text) : [];
  const fates = new Map<SyntaxNode, (typeof FATES)[number]>();
  for (const fate of FATES.toReversed()) {
    for (let node of matches.flatMap((match) => match.all(fate))) {
      while (node.type.startsWith('parenthesized'))
        node = node.children.find(({ named }) => named) ?? extraction.module.node;
      fates.set(node, fate);
    }
  }
  const ofVariable = new Map<SyntaxNode | undefined, Set<string>>();
  for (const [node, fate] of fates) {
    for (const { nameNode } of variablesAt(extraction, node))
      ofVariable.set(nameNode, (ofVariable.get(nameNode) ?? new Set<string>()).add(fate));
  }
  const holders = new Map(matches.map((match) => [match.get('held'), match.get('name')]));
  function resultOf(call: SyntaxNode): ResultUse {
    const later = holders.has(call) ? ofVariable.get(holders.get(call)) : undefined;
    const fate = fates.get(call) ?? FATES.find((one) => later?.has(one)) ?? 'handed';
    return fate === 'tested' ? 'consumed' : fate;
  }

  const original = new Map(
    [...extraction.imports.values()].flatMap(({ locals }) => locals.map(({ name, local }) => [local, name])),
  );
  const placeOf = (named: SyntaxNode, whole: SyntaxNode) => {
    const written = wordUsed(extraction, named);
    const line = extraction.lineAt((named.notes?.expression?.match.get('name') ?? named).start);
    return { names: [written, original.get(written) ?? written], line, text: extraction.textOf(whole) };
  };
  const sites = extraction.references.flatMap(({ node, call }): CallSite[] => {
    if (!call) return [];
    const args = argumentsOf(call).map((argument) => argumentOf(extraction, argument));
    return [{ ...placeOf(node, call), shape: shapeOf(extraction, call), args, result: resultOf(call) }];
  });
  for (const match of matches) {
    const tag = match.get('tag');
    const args = [{ keys: match.all('key').map((key) => extraction.textOf(key)) }];
    if (tag) sites.push({ ...placeOf(tag, tag.parent ?? tag), shape: { positional: 1 }, args, result: 'handed' });
  }

  const isNeeded = ({ name, nameNode, flags }: Draft) => {
    const fate = ofVariable.get(nameNode);
    // Taking a missing argument apart fails at once.
    if (!name) return !(flags & FLAG.optional);
    return !fate?.has('tested') && (fate?.has('consumed') || fate?.has('awaited'));
  };
  const needs = extraction.drafts.flatMap(({ symbol, parameters = [] }) =>
    symbol ? [[symbol, parameters.filter(isNeeded).map(({ name }) => name)] as const] : [],
  );
  return { sites, needs: new Map(needs) };
}

/** The calls in one text, in more detail than the index keeps. Nothing if it cannot be parsed. */
export async function readCalls(path: string, text: string): Promise<Calls | undefined> {
  const found = await readSource(path, text, false, callsOf);
  return found && 'module' in found ? undefined : found;
}
