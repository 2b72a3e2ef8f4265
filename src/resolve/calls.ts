import { hasOverloads, hasSeparateMethods } from '../languages/language.ts';
import {
  CONSTRUCTOR,
  type Expression,
  type ExpressionId,
  FLAG,
  isFunction,
  isType,
  isVariable,
} from '../model/facts.ts';
import { elementsOf, receiverOf } from './containers.ts';
import type { Context } from './context.ts';
import { isFunctionType, mentionsGiven, substitute } from './generics.ts';
import { namespaceMember } from './globals.ts';
import { inheritedMember } from './inheritance.ts';
import { boundsOf, extensionMethods } from './members.ts';
import { wholeOf } from './modules.ts';
import { outerName } from './namespaces.ts';
import { resultOfFactory, resultOfOutside } from './outside-calls.ts';
import { type Arguments, chooseOverloads, parameterFor, parametersOf, takes } from './overloads.ts';
import { isValue, preferring, valuesOfLink, valuesOfTarget } from './targets.ts';
import { unify } from './unify.ts';
import { entitiesAt, type Entity, type Unit } from './units.ts';
import {
  type Defined,
  FUNCTION,
  gather,
  type Instance,
  instanceOf,
  type Link,
  mergeLinks,
  type Target,
  union,
  UNKNOWN,
  type Value,
  type Values,
} from './values.ts';

export type Call = Extract<Expression, [op: 'call' | 'new', ...rest: ExpressionId[]]>;

/** The functions of this name in the namespaces of the arguments' types. */
function besideArguments(context: Context, name: string, { unit, ids }: Arguments): Link | undefined {
  const types = ids.flatMap((id) => context.valuesOf(unit, id)).filter((value) => value.is === 'instance');
  const namespaces = new Set(types.map(({ of }) => outerName(of.qualified ?? '')));
  const links = [...namespaces].map((namespace) => namespaceMember(context, namespace, name));
  const link = mergeLinks(links.filter(({ targets }) => targets.some(({ entity }) => isFunction(entity))));
  return link.targets.length > 0 ? link : undefined;
}

/** The definitions that a callee names, narrowed to those that suit the arguments. */
export function calleeLink(context: Context, unit: Unit, callee: ExpressionId, args?: Arguments): Link {
  const named = preferring(context.linkOf(unit, callee), isValue);
  if (!hasSeparateMethods(context.language)) return named;
  let link = preferring(named, (entity) => isFunction(entity) || isType(entity));
  if (!args) return link;
  if (context.language.topLevel === 'includes' && link.missing && unit.facts.expressions[callee]?.[0] === 'name')
    link = besideArguments(context, link.missing.name, args) ?? link;
  const fits = (target: Target) => !isFunction(target.entity) || takes(parametersOf(target), args);
  // An extension method is tried when no method of the object takes the arguments.
  const [objects = [], name = ''] =
    (hasOverloads(context.language) && !link.targets.some(fits) && receiverOf(context, unit, callee)) || [];
  const added = objects
    .flatMap((object) => (object.is === 'instance' ? extensionMethods(context, object, name).targets : []))
    .filter(fits);
  return { ...link, targets: chooseOverloads(context, added.length > 0 ? added : link.targets, args) };
}

export function constructorsOf(context: Context, object: Instance, args?: Arguments): readonly Target[] {
  const { targets } = inheritedMember(context, object, CONSTRUCTOR);
  return args ? chooseOverloads(context, targets, args) : targets;
}

/** The functions and classes that run when a value is called. */
export function callablesOf(context: Context, value: Value, depth = 0): Values {
  const further = (values: Values) =>
    depth > 2 ? [] : gather(values, (other) => callablesOf(context, other, depth + 1));
  if (value.is === 'module') return further(valuesOfLink(context, wholeOf(context, value.paths)));
  if (value.is === 'given' && value.entity.kind === 'type_parameter') return further(boundsOf(context, value.entity));
  if (value.is !== 'instance') return [value];
  const { call: callMethod } = context.library.operators;
  const { targets } = callMethod ? inheritedMember(context, value, callMethod) : { targets: [] };
  if (targets.length > 0) return targets.flatMap((target) => valuesOfTarget(context, target));
  const { type, unit } = value.of;
  return type !== undefined && isType(value.of) ? further(context.typeOf(unit, type)) : UNKNOWN;
}

/** What the parameters of a function stand for in one call. */
export function bindArguments(context: Context, callee: Defined, args: Arguments | undefined): Map<Entity, Values> {
  const { entity, self } = callee;
  const bindings = new Map(callee.bindings);
  const [receiver] = entitiesAt(entity.unit, entity.parameters);
  if (self && receiver && receiver.flags & FLAG.receiver && receiver.type !== undefined) {
    const actual: Value = entity.flags & FLAG.classmethod ? { is: 'defined', entity: self.of } : self;
    unify(context, context.typeOf(entity.unit, receiver.type), [actual], bindings);
  }
  const parameters = parametersOf(callee);
  for (const [position, id] of args?.ids.entries() ?? []) {
    const parameter = args && parameterFor(parameters, args, position);
    const declared = parameter && !(parameter.flags & FLAG.rest) ? context.contentOf(parameter) : [];
    const generic = mentionsGiven(declared) || declared.some(isFunctionType);
    if (args && generic) unify(context, declared, context.valuesOf(args.unit, id), bindings);
  }
  return bindings;
}

export function resultOfValue(context: Context, callee: Value, args?: Arguments): Values {
  if (callee.is === 'outside' && callee.name === FUNCTION) return callee.args[0] ?? UNKNOWN;
  if (callee.is !== 'defined') return UNKNOWN;
  const { entity, self } = callee;
  if (entity.kind === 'type') return entity.type === undefined ? UNKNOWN : context.typeOf(entity.unit, entity.type);
  if (isType(entity)) {
    const typeArguments = entitiesAt(entity.unit, entity.typeParameters).map(
      (parameter) => callee.bindings?.get(parameter) ?? UNKNOWN,
    );
    return [self?.of === entity ? self : instanceOf(entity, 'exact', callee.bindings ? typeArguments : [])];
  }
  if (!isFunction(entity)) return UNKNOWN;
  const declared = context.contentOf(entity);
  const result = substitute(
    declared,
    mentionsGiven(declared) ? bindArguments(context, callee, args) : callee.bindings,
    self,
  );
  return entity.flags & FLAG.fixture && entity.flags & FLAG.generator ? elementsOf(context, result, 'loop') : result;
}

export function resultOfCall(context: Context, unit: Unit, [op, callee, ...ids]: Call): Values {
  const args = { unit, ids };
  if (op === 'new') {
    const made = context.typeOf(unit, callee);
    const copies = made.every(
      (value) =>
        value.is === 'outside' &&
        value.args.length === 0 &&
        context.library.functions.get(value.name)?.[0]?.part === 'same',
    );
    if (copies && ids[0] !== undefined) return context.valuesOf(unit, ids[0]);
    return made.map((value) =>
      value.is === 'instance' && value.sort === 'declared' ? { ...value, sort: 'exact' } : value,
    );
  }
  const link = calleeLink(context, unit, callee, args);
  const produced = link.missing ? resultOfFactory(context, args, callee, link.missing.name) : [];
  if (produced.length > 0) return produced;
  if (context.language.accessorFields && link.targets.some(({ entity }) => isVariable(entity))) {
    return gather(link.targets, (target) =>
      isVariable(target.entity)
        ? valuesOfTarget(context, target)
        : resultOfValue(context, { is: 'defined', ...target }, args),
    );
  }
  const generic = unit.facts.expressions[callee];
  const [typed] = generic?.[0] === 'index' ? context.linkOf(unit, generic[1]).others : [];
  if (
    typed?.is === 'outside' &&
    context.library.functions.get(typed.name)?.some(({ part }) => part === 'made' || part === 'result')
  )
    return resultOfOutside(context, typed.name, callee, args);
  const explicit = generic?.[0] === 'index' && link.targets.length > 0;
  const values = explicit
    ? context.valuesOf(unit, callee)
    : union(
        gather(link.targets, (target) => valuesOfCallee(context, target)),
        link.others,
      );
  const callables = values.flatMap((value) => callablesOf(context, value));
  const functions = callables.filter((value): value is Defined => value.is === 'defined');
  const suiting = chooseOverloads(context, functions, args);
  return gather(callables, (value) => {
    if (value.is === 'outside' && value.name !== FUNCTION) return resultOfOutside(context, value.name, callee, args);
    return value.is === 'defined' && !suiting.includes(value) ? [] : resultOfValue(context, value, args);
  });
}

/** Where reading and calling look alike, `a.b()` on a property is the property's value and not a call of it. */
function valuesOfCallee(context: Context, target: Target): Values {
  const { entity } = target;
  return context.language.callsWithoutParentheses && entity.kind === 'property'
    ? [{ is: 'defined', ...target }]
    : valuesOfTarget(context, target);
}
