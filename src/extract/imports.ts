import { hasNamespaces } from '../languages/language.ts';
import { FLAG, holdsMethods, isFunction } from '../model/facts.ts';
import { declare } from './definitions.ts';
import {
  Draft,
  type DraftImport,
  type Extraction,
  memberTerm,
  type Role,
  type Scope,
  segmentsOf,
  type SyntaxNode,
  type Term,
  wordOf,
} from './drafts.ts';
import { enclosing } from './scopes.ts';

const moduleTerm =
  (specifier: string): Term =>
  (tables) =>
    tables.add(['module', specifier]);

function flagsAround(node: SyntaxNode): number {
  let flags = node.notes?.flags ?? 0;
  for (let outer = node.parent; outer; outer = outer.parent) flags |= (outer.notes?.flags ?? 0) & FLAG.erased;
  return flags;
}

/** The record of the import at this node; the first call for a node makes it. */
export function importAt(extraction: Extraction, node: SyntaxNode, scope: Scope, module?: Term): DraftImport {
  let record = extraction.imports.get(node);
  if (!record) {
    const deferred = enclosing(scope.draft, isFunction) !== undefined;
    extraction.imports.set(
      node,
      (record = { module, source: '', node, names: [], locals: [], flags: flagsAround(node), deferred }),
    );
  }
  record.module ??= module;
  return record;
}

/** The paths of the `@import.group` nodes around this one, outermost first: `a::{b::{…}}`. */
function groupPrefix(extraction: Extraction, node: SyntaxNode): { segments: string[]; flags: number } {
  const segments: string[] = [];
  let flags = 0;
  for (let outer = node.parent; outer; outer = outer.parent) {
    const group = outer.notes?.actions?.find((role) => role.group === 'import' && role.kind === 'group');
    if (!group) continue;
    const path = wordOf(extraction, group.match, 'path');
    if (path) segments.unshift(...segmentsOf(path).filter(Boolean));
    flags |= outer.notes?.flags ?? 0;
  }
  return { segments, flags };
}

function pathTerm(extraction: Extraction, segments: string[], role: Role, node: SyntaxNode, scope: Scope): Term {
  const [first = '', ...rest] = hasNamespaces(extraction.language) ? segments : segments.filter(Boolean);
  const fromRoot = hasNamespaces(extraction.language) && role.match.settings.relative === undefined;
  const root: Term = (tables) => tables.add(['root']);
  if (fromRoot || (!first && hasNamespaces(extraction.language)))
    return segments.filter(Boolean).reduce(memberTerm, root);
  const space = extraction.language.implied && (rest.length > 0 || role.kind === 'all') ? 'path' : 'any';
  return rest.reduce(memberTerm, (tables) => tables.name(first, node, scope, space));
}

/**
 * `@import` binds a name, `@import.all` opens all of a module's names, `@import.file` only loads it.
 * The module is a `@source` for the language to locate, or a `@path` of names.
 */
export function readImport(extraction: Extraction, role: Role, node: SyntaxNode, scope: Scope): void {
  const { match, kind } = role;
  const [source, path, name] = ['source', 'path', 'name'].map((capture) => wordOf(extraction, match, capture));

  if (kind === 'group') return;

  const group = source === undefined ? groupPrefix(extraction, node) : { segments: [], flags: 0 };
  const segments = [...group.segments, ...(path ? segmentsOf(path) : [])];
  if (segments.length > 1 && segments.at(-1) === extraction.language.moduleNames?.own) segments.pop();
  const base = source === undefined ? pathTerm(extraction, segments, role, node, scope) : moduleTerm(source);
  const term = name === undefined ? base : memberTerm(base, name);
  const sourceNode = match.get('source');
  const record = importAt(extraction, sourceNode ?? node, scope, source === undefined ? undefined : base);
  if (sourceNode && sourceNode !== node) record.node = sourceNode.parent ?? node;
  record.source = source ?? segments.slice(0, kind === 'all' ? undefined : -1).join('.');
  const flags = flagsAround(node) | group.flags;
  record.flags = record.locals.length > 0 ? record.flags & flags : record.flags | flags;
  const taken = name ?? segments.at(-1);
  if (taken) record.names.push({ name: taken, node: match.get('name') ?? match.get('path') ?? node, term });

  if (kind === 'all') {
    record.locals.push({ name: '*', local: '*' });
    const searched = (draft: Draft) => (extraction.language.receiver === 'implicit' ? true : !holdsMethods(draft));
    const outer = enclosing(scope.draft, (draft) => !isFunction(draft) && (draft === scope.draft || searched(draft)));
    const holder = outer ?? extraction.module;
    if (flags & FLAG.unbound) (holder.bases ??= []).push(term);
    else (holder.opens ??= []).push(term);
    return;
  }
  if (kind === 'file') return;
  const { binds, start } = match.settings;
  const guessed = binds === undefined ? undefined : source?.match(binds)?.[1]?.replaceAll('-', '');
  const alias = wordOf(extraction, match, 'alias') ?? taken ?? guessed;
  if (!alias) return;
  record.locals.push({ name: taken ?? '*', local: alias });
  const draft = new Draft('alias', alias, node, scope.draft);
  draft.flags = flags & (FLAG.exported | FLAG.unbound);
  draft.values.push(start === undefined ? term : moduleTerm(alias));
  declare(extraction, draft, scope);
}
