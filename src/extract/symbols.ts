import { FLAG, isFunction, isType, isVariable } from '../model/facts.ts';
import { MODULE, type SymbolKind, type SymbolRecord } from '../model/graph.ts';
import { lastWord } from '../model/symbol-id.ts';
import type { Draft, Extraction } from './drafts.ts';
import { notesOf } from './notes.ts';
import { enclosing } from './scopes.ts';

const isTopLevel = (draft: Draft | undefined) => draft?.kind === 'module' || draft?.kind === 'namespace';
const shownName = (draft: Draft) => (isType(draft) ? lastWord(draft.label ?? draft.name) : (draft.label ?? draft.name));

/** The members of an object literal are symbols if the object has a name, or is flagged `exported`. */
function showsMembers(holder: Draft): boolean {
  if (holder.kind !== 'object') return holder.kind === 'extension' || !(holder.flags & FLAG.local);
  return holder.name ? !holder.parent || showsMembers(holder.parent) : (holder.flags & FLAG.exported) !== 0;
}

function symbolKindOf(draft: Draft): SymbolKind | undefined {
  const { kind, parent } = draft;
  if (!parent || !shownName(draft) || draft.flags & FLAG.local) return undefined;
  if (kind === 'parameter' || kind === 'alias' || kind === 'extension' || kind === 'namespace') return undefined;
  if (kind === 'type_parameter') return parent.kind === 'module' ? 'type' : undefined;
  if (draft.flags & FLAG.member && !showsMembers(parent)) return undefined;
  if (parent.kind === 'extension' && parent.flags & FLAG.namespace) return isFunction(draft) ? 'function' : 'variable';
  if (kind !== 'object' && !isVariable(draft))
    return kind === 'method' && parent.kind === 'object' && !parent.name ? 'function' : kind;
  if (isTopLevel(parent)) return draft.inBlock ? undefined : 'variable';
  if (!(draft.flags & FLAG.member)) return undefined;
  // Data in nested object literals would outnumber all other symbols.
  if (parent.kind === 'object') return isTopLevel(parent.parent) && !parent.inBlock ? 'field' : undefined;
  return parent.name || parent.kind === 'extension' ? 'field' : undefined;
}

function prefixOf(draft: Draft): string {
  const { parent } = draft;
  if (!parent || parent.kind === 'module') return '';
  if (parent.kind === 'extension')
    return prefixOf(parent) + (parent.label && !(parent.flags & FLAG.namespace) ? `${parent.label}.` : '');
  const skipped = parent.kind === 'namespace' || (parent.flags & FLAG.namespace && isType(draft));
  const silent = skipped || !shownName(parent) || parent.flags & FLAG.local;
  if (silent || (parent.flags & FLAG.member && parent.parent && !showsMembers(parent.parent))) return prefixOf(parent);
  return `${prefixOf(parent)}${shownName(parent)}.`;
}

function isExported(extraction: Extraction, draft: Draft): boolean {
  const { language } = extraction;
  const { parent } = draft;
  if (!parent || (parent.kind === 'extension' && draft.flags & FLAG.exported)) return true;
  if (draft.flags & FLAG.private) return false;
  if (isTopLevel(parent) && (draft.flags & FLAG.exported || draft.reExported)) return true;
  if (draft.kind === 'object' && !draft.name && isTopLevel(parent)) return false;
  if (!(draft.flags & FLAG.member)) return false;
  const own = draft.kind === 'extension' || (draft.flags & FLAG.exported) !== 0 || language.isPublic(shownName(draft));
  return own && (isTopLevel(parent) || isExported(extraction, parent));
}

/** The names of the namespaces around a draft, each followed by a dot. */
const namespacesOf = ({ parent }: Draft): string =>
  !parent ? '' : namespacesOf(parent) + (parent.kind === 'namespace' && parent.name ? `${parent.name}.` : '');

/**
 * The drafts that are symbols, with their names. A name leaves out its namespace, unless an earlier namespace of the file
 * has taken it. A field that bears the name of a method is left as a part of its type.
 */
function namedDrafts(extraction: Extraction): [Draft, SymbolKind, string][] {
  const homes = new Map<string, string>();
  const named: [Draft, SymbolKind, string][] = [];
  for (const draft of extraction.drafts) {
    const kind = symbolKindOf(draft);
    if (!kind) continue;
    const [name, home] = [prefixOf(draft) + shownName(draft), namespacesOf(draft)];
    if (!home) homes.set(name, '');
    named.push([draft, kind, name]);
  }
  for (const entry of named) {
    const [draft, , name] = entry;
    const home = namespacesOf(draft);
    if (!homes.has(name)) homes.set(name, home);
    else if (homes.get(name) !== home) entry[2] = home + name;
  }
  if (extraction.language.members !== 'kind') return named;
  const methods = new Set(named.flatMap(([, kind, name]) => (kind === 'method' ? name : [])));
  return named.filter(([, kind, name]) => kind !== 'field' || !methods.has(name));
}

/** Names the drafts that are symbols. Drafts of one name, such as overloads, share one record. */
export function collectSymbols(extraction: Extraction, lines: number): SymbolRecord[] {
  const records = new Map<string, SymbolRecord>();
  records.set(MODULE, { name: MODULE, kind: 'module', line: 1, endLine: lines, exported: true });
  extraction.module.symbol = MODULE;
  const defined = new Set<string>();
  for (const [draft, kind, name] of namedDrafts(extraction)) {
    const [first = draft.node] = draft.extent;
    draft.symbol = name;
    if (isFunction(draft) || isType(draft)) for (const node of draft.extent) notesOf(node).user = name;
    const line = extraction.lineAt(first.start);
    const endLine = extraction.lineAt(Math.max(first.start, (draft.extent.at(-1) ?? first).end - 1));
    const isDefinition = !(draft.flags & FLAG.declaration);
    let record = records.get(name);
    if (!record) records.set(name, (record = { name, kind, line, endLine, exported: false }));
    // A prototype may stand far from its definition, so only the definition's lines count.
    else if (extraction.language.topLevel === 'includes' && isDefinition !== defined.has(name))
      Object.assign(record, isDefinition ? { line, endLine } : {});
    else if (isFunction(draft) && !isFunction(record) && !isType(record))
      Object.assign(record, { kind, line, endLine });
    else if (!isVariable(draft) && draft.kind !== 'object') record.endLine = Math.max(record.endLine, endLine);
    if (isDefinition) defined.add(name);
    record.exported ||= isExported(extraction, draft);
    if (draft.flags & FLAG.implicit) record.implicit = true;
    if (draft.flags & FLAG.setup) record.setup = true;
    for (const node of [draft.node, draft.nameNode, ...draft.extent])
      for (const mark of node?.notes?.symbolMarks ?? []) record[mark] = true;
  }
  // The head of an `impl` block speaks for its type, where that is in the same file.
  for (const draft of extraction.drafts) {
    if (draft.kind !== 'extension' || !draft.label || !records.has(draft.label)) continue;
    if (!enclosing(draft.parent, isFunction)) notesOf(draft.node).user ??= draft.label;
  }
  return [...records.values()];
}
