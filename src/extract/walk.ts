import { FLAG, holdsMethods, isFunction } from '../model/facts.ts';
import { RELATIONS } from '../model/graph.ts';
import { bindNames, BODILESS } from './bindings.ts';
import { defineScoped, extentOf } from './definitions.ts';
import {
  type Draft,
  draftTerm,
  type Extraction,
  memberTerm,
  type Role,
  type Scope,
  segmentsOf,
  type SyntaxNode,
  type Term,
  termOf,
  wordOf,
  wrapTerm,
} from './drafts.ts';
import { noteExpression } from './expressions.ts';
import { readImport } from './imports.ts';
import { hasMark, MARK, notesOf } from './notes.ts';
import { enclosing, openScope } from './scopes.ts';

/** A use that no expression spells: a name in a string, or a method that a statement calls. */
function readUse(extraction: Extraction, { kind, match }: Role, node: SyntaxNode, scope: Scope): void {
  const relation = RELATIONS.find((known) => known === kind) ?? 'reads';
  const [name, source, object] = [
    wordOf(extraction, match, 'name'),
    wordOf(extraction, match, 'source'),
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
      extraction.references.push({ node, relation, term: memberTerm(termOf(object), word), quiet, word });
    return;
  } else if (relation === 'fixture') term = (tables) => tables.add(['fixture', name, tables.idOf(scope.draft)]);
  else term = (tables) => tables.name(name, node, scope);
  const word = name ?? source?.split(/[.:\\]/).at(-1);
  extraction.references.push({
    node,
    relation,
    term,
    word,
    quiet: hasMark(node, MARK.quiet) || 'quiet' in match.settings,
  });
}

function readTest(extraction: Extraction, role: Role, node: SyntaxNode): void {
  const names = [wordOf(extraction, role.match, 'name') ?? ''];
  for (let outer = node.parent; outer; outer = outer.parent) {
    const suite = outer.notes?.actions?.find(({ group }) => group === 'suite');
    if (suite) names.unshift(wordOf(extraction, suite.match, 'name') ?? '');
  }
  const name = names.join(extraction.language.testSeparator ?? '.');
  const line = extraction.lineAt(extentOf(node)[0]?.start ?? node.start);
  const previous = extraction.testCases.at(-1);
  if (previous?.name !== name || previous.line !== line) {
    extraction.testCases.push({ name, line, endLine: extraction.lineAt(node.end - 1) });
  }
}

function act(extraction: Extraction, role: Role, node: SyntaxNode, scope: Scope): void {
  const notes = notesOf(node);
  switch (role.group) {
    case 'define':
    case 'assign':
      return bindNames(extraction, role, node, scope);
    case 'import':
      return readImport(extraction, role, node, scope);
    case 'use':
      return readUse(extraction, role, node, scope);
    case 'test':
      return readTest(extraction, role, node);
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
      return void (extraction.module.opens ??= []).push(termOf(node));
    case 'global':
      return void (scope.outerNames ??= new Set()).add(extraction.textOf(node));
    case 'package':
      return void (extraction.package = extraction.textOf(node));
    case 'offered':
      return void extraction.offered.push(node);
    case 'listed':
      return void (extraction.listed ??= []).push(extraction.textOf(node));
  }
}

/** Adds to the definition that a node has just made. */
function amend(extraction: Extraction, { group, match }: Role, draft: Draft): void {
  if (group === 'given') (draft.given ??= []).push(...(wordOf(extraction, match, 'name')?.match(/\w+/g) ?? []));
  if (group !== 'decorated') return;
  draft.decorated = (tables) =>
    tables.add(['call', tables.of(match.get('callee')), tables.add(['definition', tables.idOf(draft)])]);
}

const opensScope = (role: Role) => role.group === 'define' && !BODILESS.has(role.kind);

/** Returns the scope of the siblings that follow, which a namespace without braces changes. */
function visit(extraction: Extraction, node: SyntaxNode, outer: Scope, inherited: number): Scope {
  const { notes } = node;
  let scope = outer;
  let marks = inherited;
  if (notes) {
    if (notes.marks & MARK.ignore) return outer;
    notes.scope = outer;
    if (notes.marks & MARK.scope && !(notes.marks & MARK.transparent)) scope = openScope(outer, outer.draft, true);
    if (notes.actions) {
      for (const role of notes.actions)
        if (!opensScope(role) && role.group !== 'suite') act(extraction, role, node, scope);
      for (const role of notes.actions)
        if (opensScope(role)) {
          const around = notes.flags & FLAG.onward && outer.draft.flags & FLAG.onward ? (outer.parent ?? outer) : outer;
          scope = defineScoped(extraction, role, node, around) ?? scope;
        }
      if (notes.draft) for (const role of notes.actions) amend(extraction, role, notes.draft);
    }
    marks = (notes.marks |= inherited) & (MARK.type | MARK.heading);
    if (notes.expression && !notes.draft) noteExpression(extraction, node, notes.expression, scope);
  }
  const after = notes?.draft && notes.draft.flags & FLAG.onward ? scope : outer;
  if (node.children.length === 0) return after;
  let afterPrefix = false;
  let current = scope;
  for (const child of node.children) {
    if (!child.named && !child.notes) continue;
    if (afterPrefix) notesOf(child).marks |= MARK.prefixed;
    afterPrefix = hasMark(child, MARK.prefix);
    current = visit(extraction, child, current, marks);
  }
  return after;
}

/** Turns the notes of an annotated tree into definitions, imports and references. */
export function walk(extraction: Extraction, root: SyntaxNode): void {
  visit(extraction, root, openScope(undefined, extraction.module), 0);
  for (const work of extraction.afterwards) work();
}
