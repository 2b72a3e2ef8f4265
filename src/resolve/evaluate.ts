import {
  type Expression,
  type ExpressionId,
  FLAG,
  holdsMethods,
  isFunction,
  isType,
  isVariable,
} from '../model/facts.ts';
import { expectedArgument, expectedParameter, expectedResult } from './callbacks.ts';
import { resultOfCall } from './calls.ts';
import { elementsOf, itemOf, resultOfMethod } from './containers.ts';
import type { Context } from './context.ts';
import { bindParameters, substitute } from './generics.ts';
import { lineageOf } from './lineage.ts';
import { linkOf, preferring } from './links.ts';
import { thisValues } from './members.ts';
import { locateModule } from './modules.ts';
import { typeOf } from './types.ts';
import { type Entity, entitiesAt, type Unit } from './units.ts';
import {
  gather,
  instanceOf,
  isKnown,
  type Link,
  outside,
  type Target,
  union,
  UNKNOWN,
  type Value,
  type Values,
} from './values.ts';

/** What is stored in a field, or returned by a method, may be replaced by a subclass. */
const loosen = (values: Values): Values =>
  values.map((value) => (value.is === 'instance' && value.sort === 'exact' ? { ...value, sort: 'declared' } : value));

function infer(context: Context, entity: Entity): Values {
  const { unit, kind, flags } = entity;
  const declared = entity.type === undefined ? [] : typeOf(context, unit, entity.type);
  const narrowed = gather(entity.narrowed, (id) => valuesOf(context, unit, id));
  if (declared.some(({ is }) => is !== 'unknown') && !(flags & FLAG.receiver && entity.values))
    return union(declared, narrowed);
  if (flags & (FLAG.rest | FLAG.keywords)) return outside(flags & FLAG.rest ? '<list>' : '<map>');
  let assigned = gather(entity.values, (id) => valuesOf(context, unit, id));
  if (entity.members && isVariable(entity)) return union([instanceOf(entity, 'exact')], assigned.filter(isKnown));
  if (kind === 'parameter' && !(flags & FLAG.receiver) && !(flags & FLAG.fixture)) {
    const expected = expectedParameter(context, entity);
    assigned = union(expected.some(isKnown) ? expected : [{ is: 'given', entity }], loosen(assigned));
  } else if (isFunction(entity) && entity.expected !== undefined && entity.symbol) {
    assigned = union(expectedResult(context, entity).filter(isKnown), assigned);
  } else if (!entity.values) assigned = isFunction(entity) && declared.length === 0 ? [] : UNKNOWN;
  return union(kind === 'field' || kind === 'method' || kind === 'property' ? loosen(assigned) : assigned, narrowed);
}

/** What a variable holds, or what a function returns. */
export function contentOf(context: Context, entity: Entity): Values {
  return context.values.get(entity) ?? context.once(context.values, entity, [], () => infer(context, entity));
}

export function valuesOfTarget(context: Context, { entity, self, bindings }: Target): Values {
  if (isVariable(entity) || entity.kind === 'property') {
    const values = substitute(contentOf(context, entity), bindings, self);
    return entity.outer?.kind === 'enum' && !values.some(isKnown) ? [instanceOf(entity.outer, 'exact')] : values;
  }
  if (entity.kind === 'object') return [instanceOf(entity, 'exact')];
  if (entity.kind === 'type_parameter' && entity.type !== undefined) return [{ is: 'given', entity }];
  if (entity.kind === 'module' || entity.kind === 'type_parameter') return UNKNOWN;
  return [isFunction(entity) ? { is: 'defined', entity, self, bindings } : { is: 'defined', entity }];
}

export const isValue = (entity: Entity): boolean => entity.kind !== 'interface' && entity.kind !== 'type';

export function valuesOfLink(context: Context, link: Link): Values {
  const usable = preferring(link, isValue);
  const apart = context.language.overloads || context.language.separateMethods;
  const { targets, others } = apart ? preferring(usable, (entity) => !isFunction(entity)) : usable;
  const values = gather(targets, (target) => valuesOfTarget(context, target));
  return others.length === 0 ? values : union(values, others);
}

function indexed(context: Context, unit: Unit, object: Value, args: ExpressionId[]): Values {
  if (object.is === 'defined' && (isFunction(object.entity) || isType(object.entity))) {
    const types = args.map((id) => typeOf(context, unit, id));
    const explicit = bindParameters(entitiesAt(object.entity.unit, object.entity.typeParameters), types);
    return [explicit ? { ...object, bindings: new Map([...(object.bindings ?? []), ...explicit]) } : object];
  }
  return elementsOf(context, [object], 'index');
}

function through(context: Context, object: Value, method: string): Values {
  if (object.is === 'instance') return resultOfMethod(context, object, method) ?? [object];
  const { pointers } = context.library;
  const inside = object.is === 'outside' && (pointers.size === 0 || pointers.has(object.name)) && object.args[0];
  return inside || [object];
}

function selfValues(context: Context, op: 'this' | 'super' | 'self', holder: Entity): Values {
  return thisValues(context, holder).map((value) => {
    if (value.is !== 'instance' || op === 'this') return value;
    if (op === 'super') return { ...value, sort: 'super' };
    return holdsMethods(value.of) ? { is: 'defined', entity: value.of, self: value } : value;
  });
}

/** The values that are of one of the types, or those that are not. A check against an outside type tells nothing. */
function checked(context: Context, values: Values, types: Values, holds: boolean): Values {
  const classes = types.flatMap((type) => (type.is === 'instance' ? type.of : []));
  const passes = (value: Value) =>
    value.is === 'instance' && lineageOf(context, value.of).some(({ of }) => classes.includes(of));
  if (!holds) return values.filter((value) => !passes(value));
  return classes.length === types.length ? union(values.filter(passes), types) : values;
}

function evaluate(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Values {
  const of = (part: ExpressionId) => valuesOf(context, unit, part);
  switch (expression[0]) {
    case 'definition':
    case 'name':
    case 'member':
    case 'entry':
    case 'fixture':
      return valuesOfLink(context, linkOf(context, unit, id));
    case 'call':
    case 'new':
      return resultOfCall(context, unit, expression);
    case 'this':
    case 'super':
    case 'self':
    case 'result': {
      const [op, holder] = [expression[0], unit.entities[expression[1]]];
      if (!holder) return UNKNOWN;
      return op === 'result' ? expectedResult(context, holder) : selfValues(context, op, holder);
    }
    case 'sent': {
      const generators = gather(entitiesAt(unit, [expression[1]]), (holder) => expectedResult(context, holder));
      return gather(generators, (type) => (type.is === 'outside' && type.args[1]) || UNKNOWN);
    }
    case 'module':
      return locateModule(context, unit, expression[1]);
    case 'index': {
      const [, object, ...args] = expression;
      return gather(of(object), (value) => indexed(context, unit, value, args));
    }
    case 'either':
    case 'list':
    case 'tuple': {
      const [op, ...parts] = expression;
      if (op === 'either') return gather(parts, of);
      if (op === 'tuple') return outside('tuple', ...parts.map(of));
      return parts.length > 0 ? outside('<list>', gather(parts, of)) : outside('<list>');
    }
    case 'map':
      return outside('<map>', of(expression[1]), of(expression[2]));
    case 'instance':
      return typeOf(context, unit, expression[1]);
    case 'each':
    case 'spread':
      return elementsOf(context, of(expression[1]), 'loop');
    case 'holds':
    case 'fails':
      return checked(context, of(expression[1]), typeOf(context, unit, expression[2]), expression[0] === 'holds');
    case 'key':
      return elementsOf(context, of(expression[1]), 'key');
    case 'item':
      return gather(of(expression[1]), (value) => itemOf(context, value, expression[2]));
    case 'argument':
      return expectedArgument(context, unit, expression[1], expression[2]);
    case 'through':
      return gather(of(expression[1]), (value) => through(context, value, expression[2]));
    case 'keyword':
    case 'typeof':
      return of(expression[1]);
    case 'literal':
      return outside(expression[1]);
    case 'root':
      return [{ is: 'namespace', name: '' }];
    case 'nothing':
      return [];
    case 'unknown':
      return UNKNOWN;
  }
}

/** All that an expression may evaluate to. */
export function valuesOf(context: Context, unit: Unit, id: ExpressionId): Values {
  const expression = unit.facts.expressions[id];
  if (!expression) return UNKNOWN;
  return (
    context.values.get(expression) ??
    context.once(context.values, expression, [], () => evaluate(context, unit, id, expression))
  );
}
