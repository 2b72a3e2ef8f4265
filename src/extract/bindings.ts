import { type DefinitionKind, FLAG, holdsMethods, isFunction, isVariable } from '../model/facts.ts';
import { addMember, declare, extentOf, flagsOf, kindOf, noteKey } from './definitions.ts';
import {
  Draft,
  draftTerm,
  type Extraction,
  type Match,
  memberTerm,
  type Role,
  type Scope,
  type SyntaxNode,
  type Term,
  termOf,
  wordOf,
  wrapTerm,
} from './drafts.ts';
import { importAt } from './imports.ts';
import { claim, hasMark, MARK, notesOf } from './notes.ts';
import { enclosing, lookUp, thisOf } from './scopes.ts';

/** One `@define` of something without a body, or one `@assign`. Its target may be a pattern with many names. */
interface Binding {
  extraction: Extraction;
  /** Absent for an assignment to what exists already. */
  kind: DefinitionKind | undefined;
  node: SyntaxNode;
  match: Match;
  scope: Scope;
  flags: number;
  extent: SyntaxNode[];
  /** The `require` or dynamic import that the value comes from. */
  module: SyntaxNode | undefined;
}

export const BODILESS = new Set(['variable', 'field', 'parameter', 'type_parameter', 'alias']);

function moduleBehind(node: SyntaxNode | undefined, members = 1): SyntaxNode | undefined {
  const role = node?.notes?.expression;
  if (role?.kind === 'module') return node;
  if (role?.kind === 'same' && role.match.all('inner').length === 1)
    return moduleBehind(role.match.get('inner'), members);
  return role?.kind === 'member' && members > 0 ? moduleBehind(role.match.get('object'), members - 1) : undefined;
}

/** With `(#set! into "list")` or `"map"`, a type or a value is that of the elements. */
function contained({ settings }: Match, element: Term): Term {
  if (settings.into === 'map') return (tables) => tables.add(['map', tables.add(['unknown']), element(tables)]);
  return settings.into === 'list' ? wrapTerm('list', element) : element;
}

function valueOf(match: Match): Term | undefined {
  const node = match.get('value');
  if (!node) return undefined;
  const { each, through } = match.settings;
  if ('into' in match.settings) return contained(match, termOf(node));
  if (through) return (tables) => tables.add(['through', tables.of(node), through]);
  return each === undefined ? termOf(node) : wrapTerm(each === 'key' ? each : 'each', termOf(node));
}

/** `a.add(b)` tells what is in `a` only if `a` was made here. Otherwise `add` may be any method. */
const takes = ({ kind, body }: Draft, { settings }: Match): boolean =>
  !('into' in settings) ||
  (kind !== 'parameter' && /^(?:list|map|tuple|new|call)$/.test(body?.notes?.expression?.kind ?? ''));

function createVariable(binding: Binding, name: string, target: SyntaxNode, value: Term | undefined, whole: boolean) {
  const { extraction, node, match, kind = 'variable' } = binding;
  const draft = new Draft(binding.module ? 'alias' : kind, name, node, binding.scope.draft);
  draft.flags = binding.flags | (target.notes?.flags ?? 0);
  draft.nameNode = target;
  draft.extent = binding.extent;
  draft.body = match.get('value');
  const key = wordOf(extraction, match, 'key');
  if (key !== undefined) [draft.label, draft.name] = [name, key];
  if (value) draft.values.push(value);
  draft.typeNode = whole ? match.get('type') : undefined;
  if (draft.typeNode) draft.type = contained(match, termOf(draft.typeNode));
  return draft;
}

/** `this.name = value` adds to what the field may hold, and defines it where the language says so. */
function assignField(
  binding: Binding,
  target: SyntaxNode,
  member: Match,
  value: Term | undefined,
  whole: boolean,
): void {
  const { extraction, scope } = binding;
  const object = member.get('object');
  const name = wordOf(extraction, member, 'name');
  if (!name || (object && object.notes?.expression?.kind !== 'this' && !isReceiver(extraction, object, scope))) return;
  extraction.afterwards.push(() => {
    const holder = thisOf(scope.draft);
    if (!holder) return;
    const draft = createVariable({ ...binding, kind: 'field', module: undefined }, name, target, value, whole);
    const known = holder.members?.find((other) => other.name === name);
    if (known && isVariable(known)) {
      if (takes(known, binding.match)) known.values.push(...draft.values);
      known.type ??= draft.type;
    } else if (!known && extraction.language.dynamic && !('into' in binding.match.settings)) {
      draft.flags |= FLAG.assigned;
      addMember(extraction, holder, draft);
    }
  });
}

function isReceiver(extraction: Extraction, node: SyntaxNode, scope: Scope): boolean {
  if (node.notes?.expression?.kind !== 'name') return false;
  const [draft] = lookUp(extraction, extraction.textOf(node), scope, node.start, 'any');
  return ((draft?.flags ?? 0) & FLAG.receiver) !== 0;
}

function assignName(
  { extraction, scope, match }: Binding,
  name: string,
  target: SyntaxNode,
  value: Term | undefined,
): void {
  if (!value) return;
  extraction.afterwards.push(() => {
    const draft = lookUp(extraction, name, scope, target.start, 'any').at(-1);
    if (draft && (isVariable(draft) || draft.kind === 'type_parameter') && takes(draft, match))
      draft.values.push(value);
  });
}

/** In `const f = () => {}` the function is the definition, and there is no variable besides. */
function definesAlready(value: SyntaxNode | undefined, name: SyntaxNode): boolean {
  const defines = (role: Role) =>
    role.group === 'define' && role.match.get('name') === name && !BODILESS.has(role.kind);
  const near = (node: SyntaxNode, depth: number): boolean =>
    node.notes?.actions?.some(defines) === true ||
    (depth > 0 && node.children.some((child) => child.named && near(child, depth - 1)));
  return value !== undefined && near(value, 2);
}

function defineName(binding: Binding, name: string, target: SyntaxNode, value: Term | undefined, whole: boolean): void {
  const { extraction, node, match } = binding;
  let { scope } = binding;
  if (!binding.kind || scope.outerNames?.has(name)) return assignName(binding, name, target, value);
  // A block may assign to a variable of the code around it.
  if (
    match.settings.scope === 'closure' &&
    lookUp(extraction, name, scope, target.start, 'any').some(
      (known) => isVariable(known) && !(known.flags & FLAG.hoisted) && known.parent !== scope.draft,
    )
  ) {
    return assignName(binding, name, target, value);
  }
  const promoted = binding.kind === 'field' && isFunction(scope.draft);
  const repeated = promoted || 'repeated' in match.settings;
  const valueNode = match.get('value');
  if (!repeated && hasMark(target, MARK.defined)) return;
  if (!repeated && definesAlready(valueNode, target)) return claim(target);
  const type = match.get('type');
  const alsoUsed =
    target === valueNode ||
    (type !== undefined && type.start <= target.start && target.end <= type.end && type !== node);
  notesOf(target).marks |= (alsoUsed ? 0 : MARK.claimed) | (repeated ? 0 : MARK.defined);
  const draft = createVariable(binding, name, target, value, whole);
  if (promoted) {
    const holder = enclosing(scope.draft, holdsMethods);
    draft.flags |= FLAG.assigned;
    if (holder) addMember(extraction, holder, draft);
    return;
  }
  if (match.settings.scope === 'function') while (scope.block && scope.parent) scope = scope.parent;
  if (match.settings.scope === 'block') while (!scope.block && scope.parent) scope = scope.parent;
  if (match.settings.scope === 'module') while (scope.parent) scope = scope.parent;
  draft.parent = scope.draft;
  if (isVariable(draft) && !(draft.flags & FLAG.hoisted)) {
    draft.visibleFrom = Math.max(target.end, match.get('value')?.end ?? 0, match.get('type')?.end ?? 0);
    let branch = node.parent;
    while (branch && branch !== scope.draft.node && !hasMark(branch, MARK.branch)) branch = branch.parent;
    if (branch && branch !== scope.draft.node) draft.sureUntil = branch.end;
  }
  declare(extraction, draft, scope);
  noteKey(extraction, scope.draft, draft);
  if (draft.kind === 'alias' && draft.body && (draft.flags | scope.draft.flags) & FLAG.exported)
    markExported(extraction, draft.body, scope);
}

function markExported(extraction: Extraction, value: SyntaxNode, scope: Scope): void {
  extraction.afterwards.push(() => {
    for (const draft of lookUp(extraction, extraction.textOf(value), scope, Infinity, 'any')) draft.reExported = true;
  });
}

function bindTarget(binding: Binding, target: SyntaxNode, value: Term | undefined, whole: boolean): void {
  const { extraction } = binding;
  const { pattern, expression } = target.notes ?? {};
  const named = target.children.filter((child) => child.named);
  if (pattern?.kind === 'list') {
    const items = pattern.match.get('inner') ? pattern.match.all('inner') : named;
    const rest = items.findIndex(({ notes }) => (notes?.flags ?? 0) & FLAG.rest);
    for (const [at, item] of items.entries()) {
      const position = rest >= 0 && at > rest ? at - items.length : at;
      const term: Term | undefined = value && ((tables) => tables.add(['item', value(tables), position]));
      bindTarget(binding, item, at === rest ? value : term, false);
    }
  } else if (pattern?.kind === 'field') {
    const key = wordOf(extraction, pattern.match, 'key') ?? '';
    const term = value && memberTerm(value, key);
    const inner = pattern.match.get('inner') ?? target;
    claim(pattern.match.get('key'));
    if (term && binding.module)
      importAt(extraction, binding.module, binding.scope).names.push({ name: key, node: target, term });
    else if (term) extraction.references.push({ node: target, relation: 'reads', term, word: key });
    if (binding.module)
      importAt(extraction, binding.module, binding.scope).locals.push({ name: key, local: extraction.textOf(inner) });
    if (inner === target) defineName(binding, extraction.textOf(target), target, term, false);
    else bindTarget(binding, inner, term, false);
  } else if (pattern) {
    const type = pattern.match.get('type');
    const inners = pattern.match.get('inner') || type ? pattern.match.all('inner') : named;
    const { through } = pattern.match.settings;
    const passed: Term | undefined =
      value && through !== undefined ? (tables) => tables.add(['through', value(tables), through]) : value;
    const same = whole && through === undefined;
    for (const inner of inners) bindTarget(binding, inner, type ? wrapTerm('instance', termOf(type)) : passed, same);
  } else if (expression?.kind === 'member' && binding.kind !== 'field') {
    assignField(binding, target, expression.match, value, whole);
  } else if (whole && target === binding.match.get('name') && (named.length === 0 || binding.kind === 'field')) {
    defineName(binding, wordOf(extraction, binding.match, 'name') ?? '', target, value, whole);
  } else if (named.length === 0 || expression?.kind === 'name') {
    defineName(binding, extraction.textOf(target), target, value, whole);
  } else if (!expression) {
    for (const child of named) bindTarget(binding, child, undefined, false);
  }
}

/** A parameter is one entry of its function's list, however many names its pattern binds. */
function defineParameter(binding: Binding, target: SyntaxNode | undefined, value: Term | undefined): void {
  const { extraction, node, scope } = binding;
  const holder = scope.draft;
  if (!isFunction(holder) || hasMark(target ?? node, MARK.defined)) return;
  const before = holder.parameters?.length ?? 0;
  const inner = target?.notes?.pattern?.kind === 'same' ? target.notes.pattern.match.get('inner') : target;
  const destructured = target && (!inner || /^(list|field)$/.test(inner.notes?.pattern?.kind ?? ''));
  if (target && !destructured) bindTarget(binding, target, value, true);
  if ((holder.parameters?.length ?? 0) === before) {
    const draft = createVariable(binding, '', target ?? node, value, true);
    declare(extraction, draft, scope);
    if (target && destructured)
      bindTarget({ ...binding, kind: 'variable' }, target, draftTerm('definition', draft), false);
    notesOf(target ?? node).marks |= MARK.defined;
  }
  const draft = holder.parameters?.at(-1);
  if (!draft) return;
  if (value) draft.flags |= FLAG.optional;
  const isMethod = holder.flags & FLAG.member && holder.parent && holdsMethods(holder.parent);
  if (
    before === 0 &&
    isMethod &&
    extraction.language.receiver === 'parameter' &&
    !((holder.flags & FLAG.static) | (draft.flags & FLAG.rest))
  ) {
    draft.flags |= FLAG.receiver;
  }
  if (draft.flags & FLAG.receiver && holder.parent && isMethod && !(holder.flags & FLAG.extends)) {
    draft.values = [draftTerm(holder.flags & FLAG.classmethod ? 'self' : 'this', holder.parent)];
  } else if (holder.flags & FLAG.injected && !(draft.flags & (FLAG.optional | FLAG.rest | FLAG.keywords))) {
    const term: Term = (tables) => tables.add(['fixture', draft.name, tables.idOf(holder)]);
    if (holder.given?.includes(draft.name)) return;
    draft.flags |= FLAG.fixture;
    draft.values.push((tables) => tables.add(['call', term(tables)]));
    extraction.references.push({ node, relation: 'fixture', term });
  }
}

/** Handles a definition that has no body of its own, or an assignment. */
export function bindNames(extraction: Extraction, role: Role, node: SyntaxNode, scope: Scope): void {
  const { match } = role;
  const kind = role.group === 'assign' ? undefined : kindOf(role);
  const valueNode = match.get('value');
  const typeNode = match.get('type');
  const target = match.get('name');
  const declared = typeNode && wrapTerm('instance', termOf(typeNode));
  if (valueNode && declared) notesOf(valueNode).expected ??= declared;
  const extent = extentOf(match.get('extent') ?? node);
  const module = kind === 'variable' && !typeNode ? moduleBehind(valueNode) : undefined;
  const binding = { extraction, kind, node, match, scope, extent, module, flags: flagsOf(node, extent) };
  const value = valueOf(match);
  if (kind === 'parameter') return defineParameter(binding, target, value);
  const name = match.settings.name;
  if (!target) return name === undefined ? undefined : defineName(binding, name, node, value, true);
  if (!kind && declared && !value) {
    const siblings = 'ahead' in match.settings ? (node.parent?.children ?? []) : [];
    const offset = siblings[siblings.indexOf(node) + 1]?.end ?? target.start;
    return void extraction.afterwards.push(() => {
      for (const draft of lookUp(extraction, extraction.textOf(target), scope, offset, 'any')) {
        if (isVariable(draft) && !(draft.flags & FLAG.member)) (draft.narrowed ??= []).push(declared);
      }
    });
  }
  const destructured = target.notes?.pattern && target.notes.pattern.kind !== 'same';
  bindTarget(binding, target, destructured ? (declared ?? value) : value, true);
}
