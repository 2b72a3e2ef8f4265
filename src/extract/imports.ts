import { hasNamespaces } from '../languages/language.ts';
import { FLAG, holdsMethods, isFunction } from '../model/facts.ts';
import { declare } from './definitions.ts';
import {
  Draft,
  type DraftImport,
  memberTerm,
  type Reading,
  type Scope,
  segmentsOf,
  type Term,
  wordOf,
} from './drafts.ts';
import { type Role } from './notes.ts';
import { enclosing } from './scopes.ts';
import type { SyntaxNode } from './syntax-tree.ts';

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
export function importAt(reading: Reading, node: SyntaxNode, scope: Scope, module?: Term): DraftImport {
  let record = reading.imports.get(node);
  if (!record) {
    const deferred = enclosing(scope.draft, isFunction) !== undefined;
    reading.imports.set(
      node,
      (record = { module, source: '', node, names: [], locals: [], flags: flagsAround(node), deferred }),
    );
  }
  record.module ??= module;
  return record;
}

/** The paths of the `@import.group` nodes around this one, outermost first: `a::{b::{…}}`. */
function groupPrefix(reading: Reading, node: SyntaxNode): { segments: string[]; flags: number } {
  const segments: string[] = [];
  let flags = 0;
  for (let outer = node.parent; outer; outer = outer.parent) {
    const group = outer.notes?.actions?.find((role) => role.group === 'import' && role.kind === 'group');
    if (!group) continue;
    const path = wordOf(reading, group.match, 'path');
    if (path) segments.unshift(...segmentsOf(path).filter(Boolean));
    flags |= outer.notes?.flags ?? 0;
  }
  return { segments, flags };
}

function pathTerm(reading: Reading, segments: string[], role: Role, node: SyntaxNode, scope: Scope): Term {
  const [first = '', ...rest] = hasNamespaces(reading.language) ? segments : segments.filter(Boolean);
  const fromRoot = hasNamespaces(reading.language) && role.match.settings.relative === undefined;
  const root: Term = (tables) => tables.add(['root']);
  if (fromRoot || (!first && hasNamespaces(reading.language))) return segments.filter(Boolean).reduce(memberTerm, root);
  const space = reading.language.implied && (rest.length > 0 || role.kind === 'all') ? 'path' : 'any';
  return rest.reduce(memberTerm, (tables) => tables.name(first, node, scope, space));
}

/**
 * `@import` binds a name, `@import.all` opens all of a module's names, `@import.file` only loads it.
 * The module is a `@source` for the language to locate, or a `@path` of names.
 */
export function readImport(reading: Reading, role: Role, node: SyntaxNode, scope: Scope): void {
  const { match, kind } = role;
  const [source, path, name] = ['source', 'path', 'name'].map((capture) => wordOf(reading, match, capture));

  if (kind === 'group') return;

  const group = source === undefined ? groupPrefix(reading, node) : { segments: [], flags: 0 };
  const segments = [...group.segments, ...(path ? segmentsOf(path) : [])];
  if (segments.length > 1 && segments.at(-1) === reading.language.moduleNames?.own) segments.pop();
  const base = source === undefined ? pathTerm(reading, segments, role, node, scope) : moduleTerm(source);
  const term = name === undefined ? base : memberTerm(base, name);
  const sourceNode = match.get('source');
  const record = importAt(reading, sourceNode ?? node, scope, source === undefined ? undefined : base);
  if (sourceNode && sourceNode !== node) record.node = sourceNode.parent ?? node;
  record.source = source ?? segments.slice(0, kind === 'all' ? undefined : -1).join('.');
  const flags = flagsAround(node) | group.flags;
  record.flags = record.locals.length > 0 ? record.flags & flags : record.flags | flags;
  const taken = name ?? segments.at(-1);
  if (taken) record.names.push({ name: taken, node: match.get('name') ?? match.get('path') ?? node, term });

  if (kind === 'all') {
    record.locals.push({ name: '*', local: '*' });
    const searched = (draft: Draft) => (reading.language.receiver === 'implicit' ? true : !holdsMethods(draft));
    const outer = enclosing(scope.draft, (draft) => !isFunction(draft) && (draft === scope.draft || searched(draft)));
    const holder = outer ?? reading.module;
    if (flags & FLAG.unbound) (holder.bases ??= []).push(term);
    else (holder.opens ??= []).push(term);
    return;
  }
  if (kind === 'file') return;
  const { binds, start } = match.settings;
  const guessed = binds === undefined ? undefined : source?.match(binds)?.[1]?.replaceAll('-', '');
  const alias = wordOf(reading, match, 'alias') ?? taken ?? guessed;
  if (!alias) return;
  record.locals.push({ name: taken ?? '*', local: alias });
  const draft = new Draft('alias', alias, node, scope.draft);
  draft.flags = flags & (FLAG.exported | FLAG.unbound);
  draft.values.push(start === undefined ? term : moduleTerm(alias));
  declare(reading, draft, scope);
}
