import { hash } from 'node:crypto';
import { directivesIn } from '../languages/directives.ts';
import { FLAG, isVariable } from '../model/facts.ts';
import { EMPTY_OUTLINE, type Outline, type OutlineUse } from '../model/outline.ts';
import type { Draft, Reading } from './drafts.ts';
import { shapeOf, wordUsed } from './expressions.ts';
import { hasMark, MARK } from './notes.ts';
import { type ReadFile, readSource } from './read-file.ts';
import { signaturesOf } from './signatures.ts';
import { collectSymbols } from './symbols.ts';
import type { SyntaxNode } from './syntax-tree.ts';
import { writeTokens } from './tokens.ts';

/** A symbol's own text is what lies in its extent and in that of no symbol inside it. */
const standsApart = (draft: Draft) => draft.symbol !== undefined && !(isVariable(draft) && draft.flags & FLAG.assigned);

function hashesOf({ reading, text }: ReadFile, drafts: Draft[], apart: Set<SyntaxNode>) {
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
  if (drafts[0]?.kind === 'module') body.push(reading.markup ?? '', directivesIn(text));
  const digest = (tokens: string[]) => hash('sha1', tokens.join('\0'), 'base64url').slice(0, 16);
  return { head: digest(head), body: digest(body) };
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

function outlineOf(file: ReadFile): Outline {
  const { reading, status, lines } = file;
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
  const signatures = signaturesOf(reading);
  const symbols = records.map((record) => ({
    ...record,
    signatures: signatures.get(record.name) ?? [],
    ...hashesOf(file, drafts.get(record.name) ?? [], apart),
  }));
  const offered = reading.offered.map((node) => ({ name: reading.textOf(node), line: reading.lineAt(node.start) }));
  return { status, symbols, uses: usesOf(reading), imports, offered };
}

/** The symbols of one text, for comparing two versions of a file. Nothing for a language with no parser. */
export async function outline(path: string, text: string): Promise<Outline | undefined> {
  const found = await readSource(path, text, false, outlineOf);
  return found && 'module' in found ? { ...EMPTY_OUTLINE, status: found.status } : found;
}
