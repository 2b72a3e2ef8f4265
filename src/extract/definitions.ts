import { hasNamespaces, hasOverloads } from '../languages/language.ts';
import { CONSTRUCTOR, type DefinitionKind, FLAG, holdsMethods, isFunction, isVariable } from '../model/facts.ts';
import { SYMBOL_KINDS } from '../model/graph.ts';
import {
  Draft,
  draftTerm,
  type Extraction,
  type Match,
  memberTerm,
  type Role,
  type Scope,
  segmentsOf,
  type SyntaxNode,
  termOf,
  wordOf,
} from './drafts.ts';
import { claim, hasMark, MARK, notesOf } from './notes.ts';
import { bind, enclosing, lookUp, openScope } from './scopes.ts';

const KINDS: DefinitionKind[] = [...SYMBOL_KINDS, 'parameter', 'type_parameter', 'alias', 'object', 'extension'];

export function kindOf(role: Role): DefinitionKind {
  const kind = KINDS.find((known) => known === role.kind);
  if (!kind) throw new Error(`The query uses the unknown capture @define.${role.kind}.`);
  return kind;
}

/** The node with the wrappers around it and the prefixes before it: all the text of a definition. */
export function extentOf(node: SyntaxNode): SyntaxNode[] {
  let outer = node;
  while (outer.parent && hasMark(outer.parent, MARK.wrapper)) outer = outer.parent;
  const extent = [outer];
  const siblings = outer.parent?.children ?? [];
  if (!hasMark(outer, MARK.prefixed)) return extent;
  for (let at = siblings.indexOf(outer) - 1; hasMark(siblings[at], MARK.prefix); at--) {
    extent.unshift(...siblings.slice(at, at + 1));
  }
  return extent;
}

export function flagsOf(node: SyntaxNode, extent: SyntaxNode[]): number {
  let flags = node.notes?.flags ?? 0;
  for (let outer = node.parent; outer && hasMark(outer, MARK.wrapper); outer = outer.parent) {
    flags |= outer.notes?.flags ?? 0;
  }
  for (const part of extent) flags |= part.notes?.flags ?? 0;
  return flags;
}

function adopt(parent: Draft, draft: Draft): void {
  draft.parent = parent;
  draft.flags |= FLAG.member;
  (parent.members ??= []).push(draft);
  if (parent.kind === 'module' || parent.kind === 'namespace') return;
  if (draft.kind === 'function') draft.kind = 'method';
  if (draft.kind === 'variable') draft.kind = 'field';
}

/** Enters a draft in its scope: as a parameter, a member or a local. */
export function declare(extraction: Extraction, draft: Draft, scope: Scope): void {
  const holder = scope.draft;
  draft.inBlock = scope.block;
  extraction.drafts.push(draft);
  if (draft.kind === 'parameter') (holder.parameters ??= []).push(draft);
  else if (draft.kind === 'type_parameter' && holder.kind !== 'module' && !scope.block)
    (holder.typeParameters ??= []).push(draft);
  else if (!scope.block && !isFunction(holder) && !(draft.flags & FLAG.expression)) {
    const hidden =
      holder.kind === 'module' && extraction.language.topLevel === 'exports' && !(draft.flags & FLAG.exported);
    const onlyHere = isVariable(draft) && draft.flags & FLAG.local && hasNamespaces(extraction.language);
    if (!hidden && !onlyHere && (draft.name || draft.kind === 'extension')) adopt(holder, draft);
  } else if (draft.kind === 'extension' && !enclosing(holder, ({ kind }) => kind === 'macro')) {
    // Wherever it is written, it adds to its type for all to see.
    draft.flags |= FLAG.member;
    (extraction.module.members ??= []).push(draft);
  }
  // Where a constructor bears the name of its class, that name still means the class.
  if (draft.kind === 'constructor' && hasOverloads(extraction.language)) return;
  if (draft.name && !(draft.flags & (FLAG.unbound | FLAG.expression))) bind(scope, draft.label ?? draft.name, draft);
}

/** Makes a draft a member of a type or object whose body it is not in. */
export function addMember(extraction: Extraction, holder: Draft, draft: Draft): void {
  extraction.drafts.push(draft);
  adopt(holder, draft);
}

/** The simple name of the type that an expression names: `Stack` for `*pkg.Stack[T]`. */
function typeNameOf(extraction: Extraction, node: SyntaxNode | undefined): string {
  const role = node?.notes?.expression;
  if (!node || !role) return node ? (/\w+/.exec(extraction.textOf(node))?.[0] ?? '') : '';
  if (role.kind === 'member') return wordOf(extraction, role.match, 'name') ?? '';
  const inner = role.match.get('object') ?? role.match.get('inner');
  return inner ? typeNameOf(extraction, inner) : (segmentsOf(extraction.textOf(node)).at(-1) ?? '');
}

function setOwner(extraction: Extraction, extension: Draft, owner: SyntaxNode | undefined): void {
  extension.label = typeNameOf(extraction, owner);
  extension.owner = termOf(owner);
  if (owner) notesOf(owner).marks |= MARK.heading;
}

/** `a.b = function () {}` adds to whatever `a` is in this file. With no such `a` the function stays anonymous. */
function attach(extraction: Extraction, draft: Draft, owner: SyntaxNode, scope: Scope): void {
  extraction.drafts.push(draft);
  extraction.afterwards.push(() => {
    const [holder] = lookUp(extraction, extraction.textOf(owner), scope, owner.start, 'any');
    if (holder && holder.kind !== 'parameter' && holder.kind !== 'alias') return adopt(holder, draft);
    draft.flags = (draft.flags & ~FLAG.attached) | FLAG.local;
  });
}

/** A key that an object literal's expected type does not have is an error, so each key is a use of that type's member. */
export function noteKey(extraction: Extraction, { kind, expected }: Draft, { name, nameNode }: Draft): void {
  if (kind !== 'object' || !expected || !nameNode) return;
  extraction.references.push({
    node: nameNode,
    relation: 'reads',
    term: memberTerm(expected, name),
    word: name,
    quiet: true,
  });
}

function nameDraft(extraction: Extraction, draft: Draft, match: Match): void {
  const name = wordOf(extraction, match, 'name') ?? '';
  const dotted = !isFunction(draft) && draft.kind !== 'object';
  draft.name = dotted ? segmentsOf(name).filter(Boolean).join('.') : name;
  const key = draft.kind === 'constructor' ? CONSTRUCTOR : wordOf(extraction, match, 'key');
  if (key !== undefined) [draft.label, draft.name] = [draft.name, key];
}

/** Defines a function, type, namespace or object, and returns the scope of its body. */
export function defineScoped(extraction: Extraction, role: Role, node: SyntaxNode, outer: Scope): Scope | undefined {
  const { match } = role;
  const notes = notesOf(node);
  const nameNode = match.get('name');
  if (notes.draft) claim(nameNode);
  const taken = hasMark(nameNode, MARK.defined) && !('repeated' in match.settings);
  if (notes.draft || hasMark(node, MARK.defined) || taken) return undefined;
  const draft = (notes.draft = new Draft(kindOf(role), '', node, outer.draft));
  nameDraft(extraction, draft, match);
  draft.nameNode = nameNode;
  if (nameNode) notesOf(nameNode).marks |= MARK.claimed | MARK.defined;
  claim(match.get('key'));
  const whole = match.get('extent') ?? node;
  draft.extent = draft.name || draft.kind === 'extension' ? extentOf(whole) : [whole];
  draft.flags = flagsOf(whole, draft.extent) | notes.flags | (nameNode?.notes?.flags ?? 0);
  if (whole !== node || nameNode?.parent !== node) draft.flags &= draft.name ? ~FLAG.expression : ~0;
  draft.body = match.get('body') ?? node.children.find((child) => child.field === 'body');
  draft.typeNode = match.get('type');
  if (draft.typeNode) draft.type = termOf(draft.typeNode);
  draft.values = match.all('value').map(termOf);
  draft.declared = match.get('declared');
  const expected = match.get('expected');
  draft.expected = expected ? (tables) => tables.add(['instance', tables.of(expected)]) : notes.expected;
  if (expected && draft.kind === 'object') draft.bases = [termOf(expected)];
  if (!draft.expected && outer.draft.kind === 'object' && draft.name) {
    const { expected: ofObject } = outer.draft;
    if (ofObject) draft.expected = (tables) => tables.add(['member', ofObject(tables), draft.name]);
  }

  // The methods of a named object are symbols, and override instead.
  if (!isFunction(draft) || !outer.draft.name) noteKey(extraction, outer.draft, draft);

  let scope = outer;
  const owner = match.get('owner');
  if (draft.kind === 'extension') setOwner(extraction, draft, owner);
  else if (owner && !(draft.flags & FLAG.attached)) {
    const extension = new Draft('extension', '', node, outer.draft);
    setOwner(extraction, extension, owner);
    declare(extraction, extension, outer);
    scope = openScope(outer, extension);
  }
  if (owner && draft.flags & FLAG.attached) attach(extraction, draft, owner, outer);
  else declare(extraction, draft, scope);

  const inner = openScope(scope, draft);
  if (draft.flags & FLAG.expression && draft.name) {
    if (!holdsMethods(outer.draft) && !owner) bind(inner, draft.name, draft);
    extraction.references.push({
      node: node.parent ?? node,
      relation: 'references',
      term: draftTerm('definition', draft),
    });
  }
  const returned = outer.draft.kind === 'object' && !outer.draft.name && enclosing(outer.draft, isFunction);
  if (returned && isFunction(draft)) {
    extraction.references.push({
      node: outer.draft.node,
      relation: 'references',
      term: draftTerm('definition', draft),
    });
  }
  return inner;
}
