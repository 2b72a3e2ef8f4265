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
import { bindParameters } from './generics.ts';
import { lineageOf, thisValues } from './lineage.ts';
import { locateModule } from './locations.ts';
import { valuesOfLink } from './targets.ts';
import { entitiesAt, type Entity, type Unit } from './units.ts';
import { gather, instanceOf, isKnown, outside, union, UNKNOWN, type Value, type Values } from './values.ts';

/** What is stored in a field, or returned by a method, may be replaced by a subclass. */
const loosen = (values: Values): Values =>
  values.map((value) => (value.is === 'instance' && value.sort === 'exact' ? { ...value, sort: 'declared' } : value));

/** The rule behind `Context.contentOf`. */
export function infer(context: Context, entity: Entity): Values {
  const { unit, kind, flags } = entity;
  const declared = entity.type === undefined ? [] : context.typeOf(unit, entity.type);
  const narrowed = gather(entity.narrowed, (id) => context.valuesOf(unit, id));
  if (declared.some(({ is }) => is !== 'unknown') && !(flags & FLAG.receiver && entity.values))
    return union(declared, narrowed);
  if (flags & (FLAG.rest | FLAG.keywords)) return outside(flags & FLAG.rest ? '<list>' : '<map>');
  let assigned = gather(entity.values, (id) => context.valuesOf(unit, id));
  if (entity.members && isVariable(entity)) return union([instanceOf(entity, 'exact')], assigned.filter(isKnown));
  if (kind === 'parameter' && !(flags & FLAG.receiver) && !(flags & FLAG.fixture)) {
    const expected = expectedParameter(context, entity);
    assigned = union(expected.some(isKnown) ? expected : [{ is: 'given', entity }], loosen(assigned));
  } else if (isFunction(entity) && entity.expected !== undefined && entity.symbol) {
    assigned = union(expectedResult(context, entity).filter(isKnown), assigned);
  } else if (!entity.values) assigned = isFunction(entity) && declared.length === 0 ? [] : UNKNOWN;
  return union(kind === 'field' || kind === 'method' || kind === 'property' ? loosen(assigned) : assigned, narrowed);
}

function indexed(context: Context, unit: Unit, object: Value, args: ExpressionId[]): Values {
  if (object.is === 'defined' && (isFunction(object.entity) || isType(object.entity))) {
    const types = args.map((id) => context.typeOf(unit, id));
    const explicit = bindParameters(entitiesAt(object.entity.unit, object.entity.typeParameters), types);
    return [explicit ? { ...object, bindings: new Map([...(object.bindings ?? []), ...explicit]) } : object];
  }
  return elementsOf(context, [object], 'index');
}

function through(context: Context, object: Value, method: string): Values {
  if (object.is === 'instance') return resultOfMethod(context, object, method) ?? [object];
  const { hasPointers, types } = context.library;
  const inside = object.is === 'outside' && (!hasPointers || types.get(object.name) === 'pointer') && object.args[0];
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

/** The rule behind `Context.valuesOf`. */
export function evaluate(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Values {
  const of = (part: ExpressionId) => context.valuesOf(unit, part);
  switch (expression[0]) {
    case 'definition':
    case 'name':
    case 'member':
    case 'entry':
    case 'fixture':
      return valuesOfLink(context, context.linkOf(unit, id));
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
      return context.typeOf(unit, expression[1]);
    case 'each':
    case 'spread':
      return elementsOf(context, of(expression[1]), 'loop');
    case 'holds':
    case 'fails':
      return checked(context, of(expression[1]), context.typeOf(unit, expression[2]), expression[0] === 'holds');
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
