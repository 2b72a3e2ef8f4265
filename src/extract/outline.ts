import { hash } from 'node:crypto';
import { CONTRACT_READERS } from '../contracts/readers.ts';
import { directivesIn } from '../languages/directives.ts';
import { FLAG, isVariable } from '../model/facts.ts';
import type { FileStatus } from '../model/graph.ts';
import { EMPTY_OUTLINE, type Outline, type OutlineSymbol, type OutlineUse } from '../model/outline.ts';
import type { Draft, Extraction, SyntaxNode } from './drafts.ts';
import { shapeOf, wordUsed } from './expressions.ts';
import { factsOf } from './extract-facts.ts';
import { hasMark, MARK } from './notes.ts';
import { type ReadFile, readSource } from './read-file.ts';
import { readTopics, syntaxOf } from './read-topics.ts';
import { signaturesOf } from './signatures.ts';
import { collectSymbols } from './symbols.ts';
import { writeTokens } from './tokens.ts';

/** A symbol's own text is what lies in its extent and in that of no symbol inside it. */
const standsApart = (draft: Draft) => draft.symbol !== undefined && !(isVariable(draft) && draft.flags & FLAG.assigned);

function hashesOf({ extraction, text }: ReadFile, drafts: Draft[], apart: Set<SyntaxNode>) {
  const [head, body]: [string[], string[]] = [[], []];
  for (const draft of drafts) {
    const own = new Set(draft.extent);
    const skip = (node: SyntaxNode) =>
      node === draft.nameNode || hasMark(node, MARK.inert) || (apart.has(node) && !own.has(node));
    const inBody =
      draft.kind === 'module' ? draft.node : (draft.body ?? (draft.kind === 'object' ? draft.node : undefined));
    for (const node of draft.extent)
      writeTokens(extraction, node, head, (inner) => inner === inBody || (skip(inner) && !own.has(inner)));
    if (inBody) writeTokens(extraction, inBody, body, (inner) => inner !== inBody && skip(inner));
  }
  if (drafts[0]?.kind === 'module') body.push(extraction.markup ?? '', directivesIn(text));
  const digest = (tokens: string[]) => hash('sha1', tokens.join('\0'), 'base64url').slice(0, 16);
  return { head: digest(head), body: digest(body) };
}

function accessOf({ text }: ReadFile, drafts: Draft[] = []): Pick<OutlineSymbol, 'access'> {
  const isProtected = ({ extent, nameNode }: Draft) =>
    /\bprotected\b/.test(text.slice(extent[0]?.start, nameNode?.start ?? 0));
  if (drafts.every(({ flags }) => flags & FLAG.private)) return { access: 'private' };
  return drafts.every(isProtected) ? { access: 'protected' } : {};
}

function isLate(drafts: Draft[] = []): boolean {
  const inConstructor = (node: SyntaxNode | undefined): boolean =>
    node !== undefined && (node.notes?.draft?.kind === 'constructor' || inConstructor(node.parent));
  return drafts.every(({ kind, flags, node }) => kind === 'field' && flags & FLAG.assigned && !inConstructor(node));
}

function usesOf(extraction: Extraction): OutlineUse[] {
  return extraction.references.flatMap(({ node, term, call, word }) => {
    const role = node.notes?.expression;
    if (term && !call && word === undefined) return [];
    const line = extraction.lineAt((role?.match.get('name') ?? node).start);
    const member = word !== undefined || role?.kind === 'member' || role?.match.get('object') !== undefined;
    return { name: word ?? wordUsed(extraction, node), line, member, ...(call && { call: shapeOf(extraction, call) }) };
  });
}

function outlineOf(file: ReadFile): Outline {
  const { extraction, status, lines } = file;
  const records = collectSymbols(extraction, lines);
  const drafts = Map.groupBy([extraction.module, ...extraction.drafts], ({ symbol }) => symbol);
  const apart = new Set(extraction.drafts.filter(standsApart).flatMap(({ extent }) => extent));
  const imports = [...extraction.imports.values()].map(({ source, node, flags, locals }) => ({
    source,
    line: extraction.lineAt(node.start),
    endLine: extraction.lineAt(node.end - 1),
    ...(flags & FLAG.exported && { reExport: true }),
    names: locals,
  }));
  const signatures = signaturesOf(extraction);
  const symbols = records.map((record) => ({
    ...record,
    ...accessOf(file, drafts.get(record.name)),
    ...(isLate(drafts.get(record.name)) && { late: true }),
    signatures: signatures.get(record.name) ?? [],
    ...hashesOf(file, drafts.get(record.name) ?? [], apart),
  }));
  const offered = extraction.offered.map((node) => ({
    name: extraction.textOf(node),
    line: extraction.lineAt(node.start),
  }));
  return { status, symbols, uses: usesOf(extraction), imports, offered };
}

/** The contract facts of a text that is not parsed. */
export const contractsIn = (path: string, text: string, status: FileStatus) =>
  readTopics(path, text, status, undefined, {}, CONTRACT_READERS);

/** The symbols of one text, for comparing two versions of a file. Nothing for a language with no parser. */
export async function outline(path: string, text: string): Promise<Outline | undefined> {
  const found = await readSource(path, text, false, (file) => ({
    ...outlineOf(file),
    contracts: readTopics(
      path,
      text,
      file.status,
      syntaxOf(file, () => factsOf(file)),
      {},
      CONTRACT_READERS,
    ),
  }));
  return found && 'module' in found ? { ...EMPTY_OUTLINE, status: found.status } : found;
}
