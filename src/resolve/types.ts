import { hasOverloads } from '../languages/language.ts';
import { type Expression, type ExpressionId, holdsMethods, isFunction, isType, isVariable } from '../model/facts.ts';
import type { Context } from './context.ts';
import { bindParameters, isFunctionType, substitute } from './generics.ts';
import { thisValues } from './lineage.ts';
import { wholeOf } from './modules.ts';
import { preferring } from './targets.ts';
import { entitiesAt, type Entity, type Unit } from './units.ts';
import { FUNCTION, gather, instanceOf, type Link, outside, union, UNKNOWN, type Value, type Values } from './values.ts';

function instantiate(context: Context, entity: Entity, args: readonly Values[]): Values {
  if (entity.kind === 'type_parameter') return [{ is: 'given', entity }];
  if (entity.kind === 'type' && entity.type !== undefined) {
    const bindings = bindParameters(entitiesAt(entity.unit, entity.typeParameters), args);
    return substitute(context.typeOf(entity.unit, entity.type), bindings);
  }
  if (holdsMethods(entity) || entity.members) return [instanceOf(entity, 'declared', args)];
  if (isFunction(entity)) return entity.name ? [instanceOf(entity, 'declared')] : [{ is: 'defined', entity }];
  if (!isVariable(entity)) return UNKNOWN;
  // A variable in the place of a type is an alias, or holds a class.
  if (entity.kind !== 'parameter' && entity.values)
    return gather(entity.values, (id) => context.typeOf(entity.unit, id));
  return entity.type === undefined
    ? UNKNOWN
    : gather(context.typeOf(entity.unit, entity.type), (value) => instancesOf(context, value, args));
}

/** Parameters that are written as one list keep no positions, so they tell only where all have one type. */
const parametersIn = ([list]: Values = []): readonly Values[] =>
  list?.is === 'outside' && list.name === '<list>' && list.args[0]?.length === 1 ? list.args : [];

function outsideType(context: Context, name: string, args: readonly Values[]): Values {
  const [first] = args;
  const role = context.library.types.get(name);
  if (role === 'unknown') return UNKNOWN;
  if (role === 'wrapper') return first ?? UNKNOWN;
  if (role === 'union') return union(...args);
  if (role === 'result') return gather(first ?? UNKNOWN, (value) => context.resultOf(value));
  if (role === 'function') {
    const parameters = hasOverloads(context.language) ? args.slice(0, -1) : parametersIn(first);
    return outside(FUNCTION, args.at(-1) ?? UNKNOWN, ...parameters);
  }
  if (!first || role !== 'class' || first.some(({ is }) => is !== 'instance')) return outside(name, ...args);
  return first.flatMap((value) => (value.is === 'instance' ? { is: 'defined', entity: value.of, self: value } : []));
}

/** The objects that a value makes, when it is used as a type. */
function instancesOf(context: Context, value: Value, args: readonly Values[]): Values {
  if (value.is === 'defined' && isFunctionType(value)) return context.resultOf(value);
  if (value.is === 'defined') return isType(value.entity) ? instantiate(context, value.entity, args) : UNKNOWN;
  if (value.is === 'outside') return outsideType(context, value.name, args);
  if (value.is === 'module') return typeOfLink(context, { ...wholeOf(context, value.paths), others: [] }, args);
  return value.is === 'namespace' ? [value] : UNKNOWN;
}

function typeOfLink(context: Context, link: Link, args: readonly Values[]): Values {
  const { targets, others } = preferring(link, isType);
  const defined = gather(targets, ({ entity }) => instantiate(context, entity, args));
  const made = gather(others, (value) => instancesOf(context, value, args));
  return others.length === 0 ? defined : union(defined, made);
}

/** The rule behind `Context.typeOf`. */
export function interpret(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Values {
  const of = (part: ExpressionId) => context.typeOf(unit, part);
  switch (expression[0]) {
    case 'definition':
    case 'name':
    case 'member':
    case 'module':
      return typeOfLink(context, context.linkOf(unit, id), []);
    case 'index': {
      const [, generic, ...args] = expression;
      return typeOfLink(context, context.linkOf(unit, generic), args.map(of));
    }
    case 'either':
    case 'list':
    case 'tuple': {
      const [op, ...parts] = expression;
      if (op === 'tuple') return outside('tuple', ...parts.map(of));
      if (op === 'list') return outside('<list>', gather(parts, of));
      const named = parts.every((part) => unit.facts.expressions[part]?.[0] === 'definition');
      return named ? typeOfLink(context, context.linkOf(unit, id), []) : gather(parts, of);
    }
    case 'map':
      return outside('<map>', of(expression[1]), of(expression[2]));
    case 'this':
    case 'self':
      return gather(entitiesAt(unit, [expression[1]]), (holder) => thisValues(context, holder));
    case 'typeof':
      return context.valuesOf(unit, expression[1]);
    case 'literal':
    case 'nothing':
      return context.valuesOf(unit, id);
    case 'call': {
      // A class that is made from other classes, as a mixin makes one, has their members too.
      const given = gather(expression.slice(2), (part) => context.valuesOf(unit, Number(part)));
      const classes = given.filter((value) => value.is === 'defined' && value.entity.kind === 'class');
      return gather([...context.valuesOf(unit, id), ...classes], (value) => instancesOf(context, value, []));
    }
    default:
      return UNKNOWN;
  }
}
