import { FLAG, isFunction, isType, isVariable, type Reference } from '../model/facts.ts';
import type { CallShape, Relation, UnresolvedUse, Use } from '../model/graph.ts';
import { callablesOf, calleeLink, constructorsOf } from './calls.ts';
import type { Context } from './context.ts';
import { valuesOfTarget } from './evaluate.ts';
import { isFinal } from './lineage.ts';
import { linkOf, preferring } from './links.ts';
import { inheritedMember } from './members.ts';
import { wholeOf } from './modules.ts';
import { type Arguments, parametersOf } from './overloads.ts';
import { type Entity, idOf } from './units.ts';
import { instanceOf, type Link, type Target, type Value } from './values.ts';

/** One place in the text that uses something. */
export interface Site {
  from: string;
  line: number;
  call?: CallShape | undefined;
  args?: Arguments | undefined;
}

const takesReceiver = ({ unit, parameters }: Entity) =>
  ((unit.entities[parameters?.[0] ?? -1]?.flags ?? 0) & FLAG.receiver) !== 0;

/** Gathers a file's uses, each once. */
export class UseList {
  readonly uses: Use[] = [];
  readonly unresolved: UnresolvedUse[] = [];
  readonly #seen = new Set<string>();

  #isNew({ from, line, call }: Site, what: string): boolean {
    const key = `${from} ${line} ${what} ${call?.positional ?? ''} ${call?.keywords?.join() ?? ''}`;
    return this.#seen.size < this.#seen.add(key).size;
  }

  add(site: Site, { entity, self }: Target, relation: Relation, inferred = false): void {
    const to = idOf(entity);
    if (!to) return;
    // `Trait::method(x)` runs the method of whatever `x` is.
    const onInterface = self?.sort === 'static' && self.of.kind === 'interface' && takesReceiver(entity);
    // `Shape::area` is the method of whatever shape it is later handed.
    const unbound =
      relation === 'references' &&
      self?.sort === 'static' &&
      entity.unit.language.overloads &&
      !(entity.flags & FLAG.static);
    const open =
      self &&
      (self.sort === 'declared' || self.sort === 'own' || onInterface || unbound) &&
      !isFinal(self.of) &&
      !isType(entity);
    const receiver = open ? idOf(self.of) : undefined;
    if (!this.#isNew(site, `${to} ${relation} ${receiver ?? ''}`)) return;
    const typed =
      inferred || (self !== undefined && self.sort !== 'static' && self.sort !== 'super' && self.of.kind !== 'object');
    const use: Use = { from: site.from, to, relation, confidence: typed ? 'typed' : 'exact', line: site.line };
    if (receiver) use.receiver = receiver;
    if (site.call && (relation === 'calls' || relation === 'constructs')) use.call = shapeFor(site.call, entity, self);
    this.uses.push(use);
  }

  miss(site: Site, { name, member, owner, within = [] }: NonNullable<Link['missing']>, relation: Relation): void {
    if (!name || !this.#isNew(site, `?${name} ${relation}`)) return;
    const use: UnresolvedUse = { from: site.from, name, relation, line: site.line, member };
    if (owner) use.owner = owner;
    if (site.call) use.call = site.call;
    this.unresolved.push(use, ...within.map((type) => ({ ...use, member: true, owner: type })));
  }
}

/** `Base.method(self, a)` passes the receiver as an argument; a signature does not count it. */
function shapeFor(call: CallShape, entity: Entity, self: Target['self']): CallShape {
  if (!self || !isFunction(entity)) return call;
  const counted = parametersOf({ entity, self }).length - parametersOf({ entity }).length;
  return counted > 0 ? { ...call, positional: Math.max(call.positional - 1, 0) } : call;
}

function addCall(
  context: Context,
  list: UseList,
  site: Site,
  target: Target,
  relation: Relation,
  inferred: boolean,
): void {
  const { entity } = target;
  if (!isType(entity)) return list.add(site, target, relation, inferred);
  list.add(site, { entity }, relation === 'calls' ? 'constructs' : relation, inferred);
  if (relation === 'constructs' && !site.call) return;
  const object = target.self?.of === entity ? target.self : instanceOf(entity, 'exact');
  const constructors = constructorsOf(context, object, site.args);
  // A record with no constructor of its own takes its fields by name.
  for (const keyword of (constructors.length === 0 && site.call?.keywords) || []) {
    for (const field of inheritedMember(context, object, keyword).targets)
      list.add(site, { entity: field.entity }, 'reads');
  }
  for (const found of constructors) {
    list.add(
      relation === 'renders' ? { ...site, call: undefined } : site,
      object.sort === 'exact' ? { entity: found.entity } : found,
      'calls',
      inferred,
    );
  }
}

/** A call of something that is not itself a function or class: a variable, an object, a module, `super`. */
function addIndirectCall(context: Context, list: UseList, site: Site, value: Value, relation: Relation): void {
  if (value.is === 'instance' && relation === 'constructs' && context.language.overloads) {
    addCall(context, list, site, { entity: value.of }, relation, true);
  } else if (
    value.is === 'instance' &&
    (value.sort === 'super' || (value.sort === 'own' && context.language.overloads))
  ) {
    for (const { entity } of constructorsOf(context, value, site.args)) list.add(site, { entity }, 'calls');
  } else if (value.is === 'module') {
    for (const target of wholeOf(context, value.paths).targets) addCall(context, list, site, target, relation, false);
  } else {
    for (const callable of callablesOf(context, value))
      if (callable.is === 'defined') addCall(context, list, site, callable, relation, true);
  }
}

const RUNS = new Set<Relation>(['calls', 'constructs', 'decorates', 'renders']);

function addCalls(context: Context, list: UseList, site: Site, link: Link, relation: Relation): void {
  for (const target of link.targets) {
    const { entity } = target;
    if (!isVariable(entity) && entity.kind !== 'property') {
      addCall(context, list, site, target, relation, false);
      continue;
    }
    list.add(site, target, relation);
    if (context.language.accessorFields && relation === 'calls') continue;
    for (const value of valuesOfTarget(context, target)) addIndirectCall(context, list, site, value, relation);
  }
  for (const value of link.others) addIndirectCall(context, list, site, value, relation);
}

function addMentions(context: Context, list: UseList, site: Site, link: Link, relation: Relation): void {
  const asType = relation === 'annotates' || relation === 'inherits';
  const asValue = (entity: Entity) =>
    context.language.overloads || context.language.separateMethods
      ? !isFunction(entity)
      : entity.kind !== 'interface' && entity.kind !== 'type';
  const whole = link.others.flatMap((value) => (value.is === 'module' ? wholeOf(context, value.paths).targets : []));
  for (const target of [...preferring(link, asType ? isType : asValue).targets, ...whole]) {
    const { entity } = target;
    const runs = isFunction(entity) && entity.kind !== 'property';
    const handedOn = relation === 'reads' && (runs || isType(entity));
    list.add(
      site,
      target,
      !handedOn ? relation : runs && context.language.callsWithoutParentheses ? 'calls' : 'references',
    );
    if (relation !== 'inherits' || !isVariable(entity)) continue;
    for (const value of valuesOfTarget(context, target))
      if (value.is === 'defined') list.add(site, value, relation, true);
  }
  // A string that names a module is how a framework is told to load it.
  for (const value of relation === 'references' ? link.others : []) {
    const unit = value.is === 'module' ? context.unit(value.paths[0] ?? '') : undefined;
    if (unit && unit !== context.home) list.add(site, { entity: unit.module }, relation);
  }
  if (relation !== 'inherits') return;
  for (const value of link.others) if (value.is === 'defined') list.add(site, value, relation, true);
}

export function addReference(context: Context, list: UseList, [id, relation, line, from, detail]: Reference): void {
  const unit = context.home;
  const site: Site = {
    from: unit.facts.symbols[from]?.name ?? '',
    line,
    call: detail === 'quiet' ? undefined : detail,
  };
  let link: Link;
  if (RUNS.has(relation)) {
    const expression = unit.facts.expressions[id];
    const whole =
      site.call && context.language.overloads && (expression?.[0] === 'call' || expression?.[0] === 'new')
        ? expression
        : undefined;
    const [, callee = id, ...ids] = whole ?? [];
    if (whole) site.args = { unit, ids };
    link = calleeLink(context, unit, callee, site.args);
    addCalls(context, list, site, link, relation);
  } else {
    link = linkOf(context, unit, id);
    addMentions(context, list, site, link, relation);
  }
  if (link.missing && detail !== 'quiet') list.miss(site, link.missing, relation);
}
