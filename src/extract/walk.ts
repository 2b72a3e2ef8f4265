import { FLAG, holdsMethods, isFunction } from '../model/facts.ts';
import { RELATIONS } from '../model/graph.ts';
import { bindNames, BODILESS } from './bindings.ts';
import { defineScoped, extentOf } from './definitions.ts';
import {
  type Draft,
  draftTerm,
  memberTerm,
  type Reading,
  type Scope,
  segmentsOf,
  type Term,
  termOf,
  wordOf,
  wrapTerm,
} from './drafts.ts';
import { noteExpression } from './expressions.ts';
import { readImport } from './imports.ts';
import { hasMark, MARK, notesOf, type Role } from './notes.ts';
import { enclosing, openScope } from './scopes.ts';
import type { SyntaxNode } from './syntax-tree.ts';

/** A use that no expression spells: a name in a string, or a method that a statement calls. */
function readUse(reading: Reading, { kind, match }: Role, node: SyntaxNode, scope: Scope): void {
  const relation = RELATIONS.find((known) => known === kind) ?? 'reads';
  const [name, source, object] = [
    wordOf(reading, match, 'name'),
    wordOf(reading, match, 'source'),
    match.get('object'),
  ];
  let term: Term;
  if (source !== undefined) {
    const [first = '', ...rest] = segmentsOf(source.replace(/(?<!:):(?!:)/, '.'));
    term = rest.reduce(memberTerm, (tables) => tables.add(['module', first]));
  } else if (name === undefined) return;
  else if (object && 'key' in match.settings) {
    term = (tables) => tables.add(['entry', tables.of(object), name, tables.name(name, node, scope)]);
  } else if (object) {
    const quiet = hasMark(node, MARK.quiet) || 'quiet' in match.settings;
    for (const word of name.split(' '))
      reading.references.push({ node, relation, term: memberTerm(termOf(object), word), quiet, word });
    return;
  } else if (relation === 'fixture') term = (tables) => tables.add(['fixture', name, tables.idOf(scope.draft)]);
  else term = (tables) => tables.name(name, node, scope);
  const word = name ?? source?.split(/[.:\\]/).at(-1);
  reading.references.push({
    node,
    relation,
    term,
    word,
    quiet: hasMark(node, MARK.quiet) || 'quiet' in match.settings,
  });
}

function readTest(reading: Reading, role: Role, node: SyntaxNode): void {
  const names = [wordOf(reading, role.match, 'name') ?? ''];
  for (let outer = node.parent; outer; outer = outer.parent) {
    const suite = outer.notes?.actions?.find(({ group }) => group === 'suite');
    if (suite) names.unshift(wordOf(reading, suite.match, 'name') ?? '');
  }
  const name = names.join(reading.language.testSeparator ?? '.');
  const line = reading.lineAt(extentOf(node)[0]?.start ?? node.start);
  const previous = reading.testCases.at(-1);
  if (previous?.name !== name || previous.line !== line) {
    reading.testCases.push({ name, line, endLine: reading.lineAt(node.end - 1) });
  }
}

function act(reading: Reading, role: Role, node: SyntaxNode, scope: Scope): void {
  const notes = notesOf(node);
  switch (role.group) {
    case 'define':
    case 'assign':
      return bindNames(reading, role, node, scope);
    case 'import':
      return readImport(reading, role, node, scope);
    case 'use':
      return readUse(reading, role, node, scope);
    case 'test':
      return readTest(reading, role, node);
    case 'base': {
      const holder = enclosing(notes.draft ? notes.draft.parent : scope.draft, holdsMethods);
      if (!holder) return;
      if ('prepended' in role.match.settings) (holder.opens ??= []).push(termOf(node));
      holder.bases ??= [];
      holder.bases.splice(notes.flags & FLAG.mixin ? 0 : holder.bases.length, 0, termOf(node));
      notes.relation ??= 'inherits';
      notes.marks |= MARK.heading;
      return;
    }
    case 'return':
    case 'yield': {
      const holder = enclosing(scope.draft, isFunction);
      if (!holder) return;
      if (role.group === 'yield') holder.flags |= FLAG.generator;
      else if (holder.type || holder.expected) notes.expected ??= draftTerm('result', holder);
      if (!holder.type) holder.values.push(role.group === 'yield' ? wrapTerm('list', termOf(node)) : termOf(node));
      return;
    }
    case 'result':
      scope.draft.typeNode = node;
      return void (scope.draft.type = termOf(node));
    case 'opened':
      return void (reading.module.opens ??= []).push(termOf(node));
    case 'global':
      return void (scope.outerNames ??= new Set()).add(reading.textOf(node));
    case 'package':
      return void (reading.package = reading.textOf(node));
    case 'offered':
      return void reading.offered.push(node);
    case 'listed':
      return void (reading.listed ??= []).push(reading.textOf(node));
  }
}

/** Adds to the definition that a node has just made. */
function amend(reading: Reading, { group, match }: Role, draft: Draft): void {
  if (group === 'given') (draft.given ??= []).push(...(wordOf(reading, match, 'name')?.match(/\w+/g) ?? []));
  if (group !== 'decorated') return;
  draft.decorated = (tables) =>
    tables.add(['call', tables.of(match.get('callee')), tables.add(['definition', tables.idOf(draft)])]);
}

const opensScope = (role: Role) => role.group === 'define' && !BODILESS.has(role.kind);

/** Returns the scope of the siblings that follow, which a namespace without braces changes. */
function visit(reading: Reading, node: SyntaxNode, outer: Scope, inherited: number): Scope {
  const { notes } = node;
  let scope = outer;
  let marks = inherited;
  if (notes) {
    if (notes.marks & MARK.ignore) return outer;
    notes.scope = outer;
    if (notes.marks & MARK.scope && !(notes.marks & MARK.transparent)) scope = openScope(outer, outer.draft, true);
    if (notes.actions) {
      for (const role of notes.actions)
        if (!opensScope(role) && role.group !== 'suite') act(reading, role, node, scope);
      for (const role of notes.actions)
        if (opensScope(role)) {
          const around = notes.flags & FLAG.onward && outer.draft.flags & FLAG.onward ? (outer.parent ?? outer) : outer;
          scope = defineScoped(reading, role, node, around) ?? scope;
        }
      if (notes.draft) for (const role of notes.actions) amend(reading, role, notes.draft);
    }
    marks = (notes.marks |= inherited) & (MARK.type | MARK.heading);
    if (notes.expression && !notes.draft) noteExpression(reading, node, notes.expression, scope);
  }
  const after = notes?.draft && notes.draft.flags & FLAG.onward ? scope : outer;
  if (node.children.length === 0) return after;
  let afterPrefix = false;
  let current = scope;
  for (const child of node.children) {
    if (!child.named && !child.notes) continue;
    if (afterPrefix) notesOf(child).marks |= MARK.prefixed;
    afterPrefix = hasMark(child, MARK.prefix);
    current = visit(reading, child, current, marks);
  }
  return after;
}

/** Turns the notes of an annotated tree into definitions, imports and references. */
export function walk(reading: Reading, root: SyntaxNode): void {
  visit(reading, root, openScope(undefined, reading.module), 0);
  for (const work of reading.afterwards) work();
}
