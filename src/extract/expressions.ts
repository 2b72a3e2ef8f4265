import { isVariable } from '../model/facts.ts';
import type { CallShape } from '../model/graph.ts';
import { type Extraction, type Role, type Scope, segmentsOf, type SyntaxNode, wordOf, wrapTerm } from './drafts.ts';
import { importAt } from './imports.ts';
import { claim, MARK, notesOf } from './notes.ts';
import { lookUp } from './scopes.ts';

const isNamed = ({ named }: SyntaxNode) => named;

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const match = call.notes?.expression?.match;
  const children = match?.get('arguments')?.children ?? [];
  const listed = children.every(isNamed) ? children : children.filter(isNamed);
  return match?.get('argument') ? [...listed, ...match.all('argument')] : listed;
}

export function shapeOf(extraction: Extraction, call: SyntaxNode): CallShape {
  const shape: CallShape = { positional: 0 };
  for (const argument of argumentsOf(call)) {
    const role = argument.notes?.expression;
    if (role?.kind === 'spread') shape.spread = true;
    else if (role?.kind === 'keyword') (shape.keywords ??= []).push(wordOf(extraction, role.match, 'name') ?? '');
    else if (!role || !('uncounted' in role.match.settings)) shape.positional++;
  }
  return shape;
}

/** Hands the part that a node plays on to the child that plays it: `(a.b)()` calls `a.b`. */
function handOn(node: SyntaxNode, child: SyntaxNode | undefined): void {
  if (!child || child === node) return;
  const from = notesOf(node);
  const to = notesOf(child);
  to.relation ??= from.relation;
  to.call ??= from.call;
  to.expected ??= from.expected;
}

function noteCall(node: SyntaxNode, { kind, match }: Role, extraction: Extraction): void {
  const notes = notesOf(node);
  const callee = match.get('callee');
  const relation = notes.relation === 'decorates' ? 'decorates' : kind === 'new' ? 'constructs' : 'calls';
  // A list of arguments that is absent because none can be given has no shape to check: `Point{x: 1}`.
  const call = 'shapeless' in match.settings ? undefined : node;
  if (notes.relation === 'inherits') extraction.references.push({ node, relation: 'inherits', quiet: true });
  // In `a()()`, the first call gives what the second calls.
  if (notes.call && notes.relation) extraction.references.push({ node, relation: notes.relation, call: notes.call });
  if (callee) {
    notesOf(callee).relation ??= relation;
    notesOf(callee).call = call;
  } else {
    claim(match.get('name'));
    extraction.references.push({ node, relation, call, term: (tables) => tables.calleeOf(node) });
  }
  argumentsOf(node).forEach((argument, position) => {
    if (argument.children.length === 0 || argument.notes?.expression?.kind === 'literal') return;
    notesOf(argument).expected ??= (tables) => tables.add(['argument', tables.of(node), position]);
  });
}

const isLocal = (extraction: Extraction, node: SyntaxNode, scope: Scope) =>
  lookUp(extraction, extraction.textOf(node), scope, node.start, 'any').some(isVariable);

/** Records the reference that an expression makes, and tells its children what they are part of. */
export function noteExpression(extraction: Extraction, node: SyntaxNode, role: Role, scope: Scope): void {
  const notes = notesOf(node);
  const { kind, match } = role;
  const inType = (notes.marks & MARK.type) !== 0;
  if (
    (notes.marks & MARK.claimed && kind !== 'call' && kind !== 'new' && kind !== 'module') ||
    (match.settings.only === 'types' && !inType)
  )
    return;
  if ('calls' in match.settings && !(kind === 'name' && isLocal(extraction, node, scope))) {
    return noteCall(node, (notes.expression = { ...role, kind: kind === 'self' ? 'new' : 'call' }), extraction);
  }
  switch (kind) {
    case 'call':
    case 'new':
      return noteCall(node, role, extraction);
    case 'same':
      for (const inner of match.all('inner')) handOn(node, inner);
      return;
    case 'list':
      for (const inner of notes.expected ? match.all('inner') : [])
        notesOf(inner).expected ??= notes.expected && wrapTerm('each', notes.expected);
      return;
    case 'keyword':
      claim(match.get('name'));
      return handOn(node, match.get('inner'));
    case 'index':
      if (inType || notes.relation === 'inherits' || 'generic' in match.settings) handOn(node, match.get('object'));
      else if (notes.call) break;
      return;
    case 'module': {
      const specifier = wordOf(extraction, match, 'source') ?? '';
      importAt(extraction, node, scope, (tables) => tables.add(['module', specifier])).source = specifier;
      if (!notes.call) return;
      break;
    }
    case 'member':
      if (match.get('name') !== node) claim(match.get('name'));
      break;
    case 'this':
    case 'super':
    case 'self':
      if (!notes.call && !notes.relation) return;
      break;
    case 'name':
    case 'path':
      break;
    default:
      return;
  }
  const relation = notes.relation ?? (inType ? 'annotates' : 'reads');
  extraction.references.push({ node, relation, call: notes.call, quiet: (notes.marks & MARK.quiet) !== 0 });
}

/** The last name in a reference, as it is written. */
export function wordUsed(extraction: Extraction, node: SyntaxNode): string {
  const match = node.notes?.expression?.match;
  const word =
    (match && (wordOf(extraction, match, 'name') ?? wordOf(extraction, match, 'path'))) ?? extraction.textOf(node);
  return segmentsOf(word).at(-1) ?? '';
}
