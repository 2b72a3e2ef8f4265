import { hash } from 'node:crypto';
import { FLAG, isFunction, isVariable } from '../model/facts.ts';
import type { CallShape, SymbolRecord } from '../model/graph.ts';
import type { Draft, Reading } from './drafts.ts';
import { shapeOf, wordUsed } from './expressions.ts';
import { hasMark, MARK } from './notes.ts';
import { type ReadFile, readSource } from './read-file.ts';
import { collectSymbols } from './symbols.ts';
import type { SyntaxNode } from './syntax-tree.ts';
import { writeTokens } from './tokens.ts';

export interface Parameter {
  name: string;
  required: boolean;
  /** How an argument may reach it. `rest` and `keywords` take any number: `*args` and `**kwargs`. */
  passing: 'positional' | 'keyword' | 'either' | 'rest' | 'keywords';
  /** The declared type, without white space. */
  type?: string;
}

export interface OutlineSymbol extends SymbolRecord {
  /** One list for each overload, as a caller sees it: without `self`. Empty for what is not a function. */
  signatures: Parameter[][];
  /** Hash of the tokens before the body, the name apart: decorators, modifiers, parameters, result, base types. */
  head: string;
  /** Hash of the tokens of the body, without those of the symbols inside it, and without top-level imports. */
  body: string;
}

export interface OutlineUse {
  /** The last word, as it is written. */
  name: string;
  line: number;
  member: boolean;
  call?: CallShape;
}

export interface OutlineImport {
  source: string;
  line: number;
  endLine: number;
  reExport?: boolean;
  /** `name` is as the imported file spells it, or `*` for all of it. */
  names: { name: string; local: string }[];
}

export interface Outline {
  status: 'parsed' | 'partial' | 'failed';
  /** The same symbols as in the file's graph, `<module>` first. Comments and layout change no hash. */
  symbols: OutlineSymbol[];
  uses: OutlineUse[];
  imports: OutlineImport[];
}

function parametersOf(reading: Reading, draft: Draft): Parameter[] {
  const parameters = (draft.parameters ?? []).filter(({ flags }) => !(flags & FLAG.receiver));
  return parameters.map(({ name, flags, typeNode }) => {
    const byName = reading.language.keywordArguments && !(flags & FLAG.positional) ? 'either' : 'positional';
    const passing =
      flags & FLAG.keywords ? 'keywords' : flags & FLAG.rest ? 'rest' : flags & FLAG.keyword ? 'keyword' : byName;
    const type = typeNode && reading.textOf(typeNode).replace(/^:|\s+/g, '');
    const required = !(flags & (FLAG.optional | FLAG.rest | FLAG.keywords));
    return {
      name: name.replace(/^\$(?=.)/, reading.language.keywordArguments ? '' : '$$'),
      required,
      passing,
      ...(type && { type }),
    };
  });
}

/** A symbol's own text is what lies in its extent and in that of no symbol inside it. */
const standsApart = (draft: Draft) => draft.symbol !== undefined && !(isVariable(draft) && draft.flags & FLAG.assigned);

function describe(reading: Reading, record: SymbolRecord, drafts: Draft[], apart: Set<SyntaxNode>): OutlineSymbol {
  const [head, body]: [string[], string[]] = [[], []];
  for (const draft of drafts) {
    const own = new Set(draft.extent);
    const skip = (node: SyntaxNode) =>
      node === draft.nameNode || hasMark(node, MARK.inert) || (apart.has(node) && !own.has(node));
    const inBody =
      draft.kind === 'module' ? draft.node : (draft.body ?? (draft.kind === 'object' ? draft.node : undefined));
    for (const node of draft.extent)
      writeTokens(reading, node, head, (inner) => inner === inBody || (skip(inner) && !own.has(inner)));
    if (inBody) writeTokens(reading, inBody, body, (inner) => inner !== inBody && skip(inner));
  }
  if (drafts[0]?.kind === 'module') body.push(reading.markup ?? '');
  const digest = (tokens: string[]) => hash('sha1', tokens.join('\0'), 'base64url').slice(0, 16);
  const signatures = drafts
    .filter((draft) => isFunction(draft) && draft.kind !== 'property')
    .map((draft) => parametersOf(reading, draft));
  return { ...record, signatures, head: digest(head), body: digest(body) };
}

function usesOf(reading: Reading): OutlineUse[] {
  return reading.references.flatMap(({ node, term, call, word }) => {
    const role = node.notes?.expression;
    if (term && !call && word === undefined) return [];
    const line = reading.lineAt((role?.match.get('name') ?? node).start);
    const member = word !== undefined || role?.kind === 'member' || role?.match.get('object') !== undefined;
    return { name: word ?? wordUsed(reading, node), line, member, ...(call && { call: shapeOf(reading, call) }) };
  });
}

function outlineOf({ reading, status, lines }: ReadFile): Outline {
  const records = collectSymbols(reading, lines);
  const drafts = Map.groupBy([reading.module, ...reading.drafts], ({ symbol }) => symbol);
  const apart = new Set(reading.drafts.filter(standsApart).flatMap(({ extent }) => extent));
  const imports = [...reading.imports.values()].map(({ source, node, flags, locals }) => ({
    source,
    line: reading.lineAt(node.start),
    endLine: reading.lineAt(node.end - 1),
    ...(flags & FLAG.exported && { reExport: true }),
    names: locals,
  }));
  const symbols = records.map((record) => describe(reading, record, drafts.get(record.name) ?? [], apart));
  return { status, symbols, uses: usesOf(reading), imports };
}

/** The symbols of one text, for comparing two versions of a file. Nothing for a language with no parser. */
export async function outline(path: string, text: string): Promise<Outline | undefined> {
  const found = await readSource(path, text, false, outlineOf);
  return found && 'module' in found ? { status: found.status, symbols: [], uses: [], imports: [] } : found;
}
