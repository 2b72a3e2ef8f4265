import { hasOverloads, hasSeparateMethods } from '../languages/language.ts';
import { type Expression, type ExpressionId, isFunction, isType, isVariable, QUIET } from '../model/facts.ts';
import { type Relation, RELATIONS } from '../model/graph.ts';
import { at } from '../model/sure.ts';
import { callablesOf, calleeLink, constructorsOf } from './calls.ts';
import type { Context } from './context.ts';
import { inheritedMember } from './inheritance.ts';
import { wholeOf } from './modules.ts';
import { isValue, preferring, valuesOfTarget } from './targets.ts';
import type { Entity, Unit } from './units.ts';
import type { Site, UseList } from './use-list.ts';
import { instanceOf, type Link, NOWHERE, type Target, type Value } from './values.ts';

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
  if (value.is === 'instance' && relation === 'constructs' && hasOverloads(context.language)) {
    addCall(context, list, site, { entity: value.of }, relation, true);
  } else if (
    value.is === 'instance' &&
    (value.sort === 'super' || (value.sort === 'own' && hasOverloads(context.language)))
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

const isData = (entity: Entity) => !isFunction(entity);

function addMentions(context: Context, list: UseList, site: Site, link: Link, relation: Relation): void {
  const asType = relation === 'annotates' || relation === 'inherits';
  const asValue = hasSeparateMethods(context.language) ? isData : isValue;
  let { targets } = preferring(link, asType ? isType : asValue);
  for (const value of link.others)
    if (value.is === 'module') targets = targets.concat(wholeOf(context, value.paths).targets);
  for (const target of targets) {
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
  if (relation !== 'references' && relation !== 'inherits') return;
  // A string that names a module is how a framework is told to load it.
  for (const value of relation === 'references' ? link.others : []) {
    const unit = value.is === 'module' ? context.unit(value.paths[0]) : undefined;
    if (unit && unit !== context.home) list.add(site, { entity: unit.module }, relation);
  }
  if (relation !== 'inherits') return;
  for (const value of link.others) if (value.is === 'defined') list.add(site, value, relation, true);
}

/** A name whose search ran in a circle, or too deep, is unresolved like any other. */
function givenUp(unit: Unit, expression: Expression | undefined): Link['missing'] {
  if (expression?.[0] === 'member') return { name: expression[2], member: true };
  if (expression?.[0] === 'name') return { name: expression[1], member: false };
  const name = expression?.[0] === 'definition' ? unit.entities[expression[1]]?.name : undefined;
  return name === undefined ? undefined : { name, member: false };
}

function addUses(context: Context, list: UseList, site: Site, id: ExpressionId, relation: Relation): Link {
  const unit = context.home;
  if (relation === 'inherits' && unit.facts.expressions[id]?.[0] === 'call') {
    for (const base of context.typeOf(unit, id))
      if (base.is === 'instance') list.add(site, { entity: base.of }, relation, true);
    return context.linkOf(unit, id);
  }
  let link: Link;
  if (RUNS.has(relation)) {
    const expression = unit.facts.expressions[id];
    const whole =
      site.call && hasOverloads(context.language) && (expression?.[0] === 'call' || expression?.[0] === 'new')
        ? expression
        : undefined;
    if (whole) site.args = { unit, ids: whole.slice(2).map(Number) };
    link = calleeLink(context, unit, whole?.[1] ?? id, site.args);
    addCalls(context, list, site, link, relation);
  } else {
    link = context.linkOf(unit, id);
    addMentions(context, list, site, link, relation);
  }
  return link;
}

/** Resolves the reference that starts at this position in the file's list. */
export function addReference(context: Context, list: UseList, start: number): void {
  const unit = context.home;
  const { references, symbols, calls } = unit.facts;
  const id = at(references, start);
  const relation = at(RELATIONS, at(references, start + 1));
  const detail = at(references, start + 4);
  const site: Site = {
    from: at(symbols, at(references, start + 3)).name,
    line: at(references, start + 2),
    call: detail < 0 ? undefined : calls[detail],
    args: undefined,
  };
  const link = context.attempt(NOWHERE, () => addUses(context, list, site, id, relation));
  const missing = link === NOWHERE ? givenUp(unit, unit.facts.expressions[id]) : link.missing;
  if (missing && detail !== QUIET) list.miss(site, missing, relation);
}
