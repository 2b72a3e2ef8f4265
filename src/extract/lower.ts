import { hasNamespaces } from '../languages/language.ts';
import { type ExpressionId, FLAG, holdsMethods, isFunction, type NameSpace } from '../model/facts.ts';
import {
  type Draft,
  type Extraction,
  type Role,
  type Scope,
  segmentsOf,
  type SyntaxNode,
  type Tables,
  wordOf,
} from './drafts.ts';
import { argumentsOf } from './expressions.ts';
import { hasMark, MARK, notesOf } from './notes.ts';
import { enclosing, lookUp, thisOf } from './scopes.ts';

/** Later arguments and elements are left out of an expression: the first few decide its type. */
const MAX_PARTS = 16;

const SPACES: NameSpace[] = ['value', 'type', 'call', 'path', 'macro'];
export const spaceOf = ({ match: { settings } }: Role): NameSpace =>
  (settings.space !== undefined && SPACES.find((space) => space === settings.space)) || 'any';

export function either(tables: Tables, parts: ExpressionId[]): ExpressionId {
  if (parts.length === 1 && parts[0] !== undefined) return parts[0];
  const [first, ...rest] = new Set(parts);
  if (first === undefined) return tables.add(['unknown']);
  return rest.length === 0 ? first : tables.add(['either', first, ...rest]);
}

/** Whether `this` is the class here, and not one of its objects. */
function onClassSide({ language }: Extraction, scope: Scope): boolean {
  const member =
    language.members === 'message' &&
    enclosing(scope.draft, (draft) => holdsMethods(draft) || (isFunction(draft) && draft.name !== ''));
  return member ? !isFunction(member) || (member.flags & FLAG.static) !== 0 : false;
}

const searched = (draft: Draft) => !isFunction(draft) && draft.kind !== 'object';

export function lowerName(
  extraction: Extraction,
  tables: Tables,
  name: string,
  node: SyntaxNode,
  scope: Scope,
  space: NameSpace,
) {
  const found: ExpressionId[] = [];
  for (const draft of lookUp(extraction, name, scope, node.start, space)) {
    // An import never means itself: `use log::log` starts from the crate.
    if (draft.kind !== 'alias' || draft.node !== node) found.push(guarded(extraction, tables, draft, node));
  }
  if (found.length > 0) return either(tables, found);
  let holder = enclosing(scope.draft, searched) ?? extraction.module;
  // A mixin may be nested in the type that includes it.
  const isMixin =
    extraction.language.topLevel === 'open' &&
    hasMark(node, MARK.heading) &&
    (node.start >= (holder.body?.start ?? Infinity) || !node.named);
  if (isMixin) return tables.add(['name', name, tables.idOf(holder), 'nested']);
  if (hasMark(node, MARK.heading) && holder.kind !== 'namespace') holder = enclosing(holder.parent, searched) ?? holder;
  const [{ receiver }, namespaces] = [extraction.language, hasNamespaces(extraction.language)];
  if (receiver !== 'implicit' && !namespaces) {
    holder = enclosing(holder, (draft) => draft.kind === 'namespace') ?? extraction.module;
  }
  const called = extraction.language.callsWithoutParentheses && node.notes?.expression?.kind === 'call';
  const generic = extraction.language.typesByArity ? node.parent?.notes?.expression : undefined;
  if (generic?.kind === 'index' && 'generic' in generic.match.settings) {
    return tables.add(['name', name, tables.idOf(holder), space, Math.max(generic.match.all('inner').length, 1)]);
  }
  return tables.add([
    'name',
    name,
    tables.idOf(holder),
    called ? (onClassSide(extraction, scope) ? 'static' : 'call') : space,
  ]);
}

function lowerThis(tables: Tables, op: 'this' | 'super' | 'self', scope: Scope): ExpressionId {
  const holder = thisOf(scope.draft);
  const declaring =
    op === 'this' && enclosing(scope.draft, (draft) => draft === holder || draft.parameters?.[0]?.name === op);
  const [declared] = (declaring && declaring !== holder && declaring.parameters) || [];
  if (declared) return tables.add(['definition', tables.idOf(declared)]);
  return holder ? tables.add([op, tables.idOf(holder)]) : tables.add(['unknown']);
}

/** `@object.@name`. With no `@object` it is a member of `this`, or of what the setting `object` names. */
function lowerMember(extraction: Extraction, tables: Tables, { match }: Role, scope: Scope): ExpressionId {
  const object = match.get('object');
  const inClassMethod = isFunction(scope.draft) && onClassSide(extraction, scope);
  const implied =
    match.settings.object === 'super' || match.settings.object === 'self'
      ? match.settings.object
      : inClassMethod
        ? 'self'
        : 'this';
  const name =
    wordOf(extraction, match, 'name') ??
    enclosing(scope.draft, (draft) => isFunction(draft) && draft.name !== '')?.name;
  return tables.add(['member', object ? tables.of(object) : lowerThis(tables, implied, scope), name ?? '']);
}

/** A call names its `@callee`, or else has the `@object` and `@name` of a member, or only a `@name`. */
export function lowerCallee(extraction: Extraction, tables: Tables, call: SyntaxNode): ExpressionId {
  const { expression: role, scope } = call.notes ?? {};
  if (!role || !scope) return tables.add(['unknown']);
  const { match } = role;
  if (match.get('callee')) return tables.of(match.get('callee'));
  if (role.kind === 'new' && !match.get('name')) {
    // It makes the enclosing type, a value like another, or else what its place expects.
    if ('calls' in match.settings) return lowerThis(tables, 'self', scope);
    // What a call expects of an argument depends on the arguments, so this one counts as unknown meanwhile.
    notesOf(call).lowered = tables.add(['unknown']);
    const expected = match.get('value') ? tables.of(match.get('value')) : call.notes?.expected?.(tables);
    return tables.add(expected === undefined ? ['unknown'] : ['typeof', expected]);
  }
  if (match.get('object') || match.settings.object) return lowerMember(extraction, tables, role, scope);
  return lowerName(extraction, tables, wordOf(extraction, match, 'name') ?? '', call, scope, spaceOf(role));
}

function lowerPath(extraction: Extraction, tables: Tables, node: SyntaxNode, role: Role, scope: Scope): ExpressionId {
  const [first = '', ...rest] = segmentsOf(wordOf(extraction, role.match, 'path') ?? extraction.textOf(node));
  const start = first ? lowerName(extraction, tables, first, node, scope, spaceOf(role)) : tables.add(['root']);
  return rest.reduce((object, name) => tables.add(['member', object, name]), start);
}

function lowerAll(tables: Tables, nodes: SyntaxNode[]): ExpressionId[] {
  const ids: ExpressionId[] = [];
  for (let at = 0; at < nodes.length && at < MAX_PARTS; at++) ids.push(tables.of(nodes[at]));
  return ids;
}

/** Enters the expression that a node spells. */
export function lowerNode(extraction: Extraction, tables: Tables, node: SyntaxNode): ExpressionId {
  const { draft, expression: role, scope } = node.notes ?? {};
  if (draft) return tables.add(['definition', tables.idOf(draft)]);
  if (!role || !scope) return tables.add(['unknown']);
  const { kind, match } = role;
  if (match.settings.only === 'types' && !hasMark(node, MARK.type)) return tables.add(['literal', 'string']);
  switch (kind) {
    case 'name':
      if (
        'local' in match.settings &&
        lookUp(extraction, extraction.textOf(node), scope, node.start, 'any').length === 0
      )
        return tables.add(['unknown']);
      return lowerName(extraction, tables, match.settings.name ?? extraction.textOf(node), node, scope, spaceOf(role));
    case 'path':
      return lowerPath(extraction, tables, node, role, scope);
    case 'member':
      return lowerMember(extraction, tables, role, scope);
    case 'call':
    case 'new': {
      const types = lowerAll(tables, match.all('type'));
      const callee = types.length > 0 ? tables.add(['index', tables.calleeOf(node), ...types]) : tables.calleeOf(node);
      return tables.add([kind, callee, ...lowerAll(tables, argumentsOf(node))]);
    }
    case 'this':
    case 'super':
    case 'self':
      return lowerThis(tables, kind === 'this' && onClassSide(extraction, scope) ? 'self' : kind, scope);
    case 'sent':
      return tables.add([kind, tables.idOf(scope.draft)]);
    case 'same':
      return either(tables, lowerAll(tables, match.all('inner')));
    case 'list':
      return tables.add(['list', ...new Set(lowerAll(tables, match.all('inner')))]);
    case 'tuple':
      return tables.add(['tuple', ...lowerAll(tables, match.all('inner'))]);
    case 'map':
      return tables.add(['map', tables.of(match.get('key')), either(tables, lowerAll(tables, match.all('inner')))]);
    case 'index':
      return tables.add(['index', tables.of(match.get('object')), ...lowerAll(tables, match.all('inner'))]);
    case 'lookup': {
      const object = tables.add(['instance', tables.of(match.get('object'))]);
      return tables.add(['typeof', tables.add(['member', object, wordOf(extraction, match, 'name') ?? ''])]);
    }
    case 'cast':
      return tables.add(['instance', tables.of(match.get('type'))]);
    case 'typeof':
    case 'each':
    case 'key':
    case 'spread':
      return tables.add([kind, tables.of(match.get('inner'))]);
    case 'through':
      return tables.add(['through', tables.of(match.get('inner')), match.settings.through ?? '']);
    case 'keyword':
      return tables.add(['keyword', tables.of(match.get('inner')), wordOf(extraction, match, 'name') ?? '']);
    case 'module':
      return tables.add(['module', wordOf(extraction, match, 'source') ?? '']);
    case 'literal':
      return tables.add(['literal', match.settings.type ?? '']);
    case 'nothing':
    case 'unknown':
    case 'root':
      return tables.add([kind]);
    default:
      throw new Error(`The query uses the unknown capture @expr.${kind}.`);
  }
}

/** A variable as it is at `node`, after the checks of its type that lead there. */
function guarded(extraction: Extraction, tables: Tables, draft: Draft, node: SyntaxNode): ExpressionId {
  let id = tables.add(['definition', tables.idOf(draft)]);
  // A variable that is assigned to again may no longer be what was checked.
  if (!draft.narrowed || draft.values.length > 1 || draft.symbol) return id;
  for (let outer: SyntaxNode | undefined = node; outer && outer.start >= draft.visibleFrom; outer = outer.parent) {
    for (const { group, match } of outer.notes?.actions ?? []) {
      if ((group === 'holds' || group === 'fails') && wordOf(extraction, match, 'name') === draft.name)
        id = tables.add([group, id, tables.of(match.get('type'))]);
    }
  }
  return id;
}
