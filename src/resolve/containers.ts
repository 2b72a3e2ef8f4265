import { hasSeparateMethods } from '../languages/language.ts';
import { isMap } from '../languages/library.ts';
import type { ExpressionId } from '../model/facts.ts';
import type { Context } from './context.ts';
import { bindingsOf, substitute } from './generics.ts';
import { inheritedMember } from './inheritance.ts';
import { basesOf, lineageOf, partsOf } from './lineage.ts';
import { valuesOfLink } from './targets.ts';
import type { Unit } from './units.ts';
import {
  type Access,
  gather,
  type Instance,
  type Outside,
  outside,
  union,
  UNKNOWN,
  type Value,
  type Values,
} from './values.ts';

export const isText = (context: Context, { name }: Outside): boolean => context.library.literals.has(name);

function contents(context: Context, container: Outside, access: Access): Values {
  const { name, args } = container;
  const [first, second] = args;
  if (!first) return isText(context, container) ? [container] : UNKNOWN;
  const role = context.library.types.get(name);
  if (role === 'tuple') return union(...args);
  if (!second || access === 'key' || !isMap(role)) return first;
  if (access === 'index' || role === 'mapOfValues') return second;
  return role === 'mapOfKeys' ? first : outside('tuple', first, second);
}

/** What calling one of an object's methods without arguments gives; nothing if it has no such method. */
export function resultOfMethod(context: Context, object: Instance, method: string): Values | undefined {
  const link = inheritedMember(context, object, method);
  if (link.targets.length === 0) return undefined;
  return gather(valuesOfLink(context, link), (value) => context.resultOf(value));
}

/** The container of the library that an object's type extends, with what it holds. */
export function containerOf(context: Context, object: Instance): Outside | undefined {
  const bases = lineageOf(context, object.of).flatMap((type) =>
    substitute(
      partsOf(context, type.of).flatMap((part) => basesOf(context, part)),
      bindingsOf(context, type),
    ),
  );
  return substitute(bases, bindingsOf(context, object)).find(
    (base): base is Outside => base.is === 'outside' && base.args.length > 0,
  );
}

function elementsOfInstance(context: Context, object: Instance, access: Access): Values {
  const { loop: iteratorMethods = [], index: indexMethod } = context.library.operators;
  const indexed = access === 'index' && indexMethod ? resultOfMethod(context, object, indexMethod) : undefined;
  // Any object may be a pointer, which is indexed as an array of its like.
  if (access === 'index' && context.language.topLevel === 'includes' && !containerOf(context, object))
    return indexed?.some(({ is }) => is === 'instance') ? indexed : union(indexed ?? [], [object]);
  if (indexed) return indexed;
  let values: Values = [object];
  for (const method of access === 'loop' ? iteratorMethods : []) {
    const next = gather(values, (value) =>
      value.is === 'instance' ? (resultOfMethod(context, value, method) ?? [value]) : [value],
    );
    if (next.some(({ is }) => is === 'outside'))
      return gather(next, (value) => (value.is === 'outside' ? contents(context, value, access) : []));
    values = next;
  }
  if (!values.some((value) => value.is === 'instance' && value.of === object.of)) return values;
  const container = containerOf(context, object);
  return container ? contents(context, container, access) : UNKNOWN;
}

export function elementsOf(context: Context, containers: Values, access: Access): Values {
  return gather(containers, (value) => {
    if (value.is === 'outside') return contents(context, value, access);
    return value.is === 'instance' ? elementsOfInstance(context, value, access) : UNKNOWN;
  });
}

/** One position of a destructured value. `a, ok := m[k]` takes the whole of a value that is no container. */
export function itemOf(context: Context, value: Value, position: number): Values {
  if (value.is === 'outside' && context.library.types.get(value.name) === 'tuple' && value.args.length > 0)
    return value.args.at(position) ?? UNKNOWN;
  if (context.language.multipleResults)
    return position === 0 ? [value] : value.is === 'outside' ? outside('') : UNKNOWN;
  return elementsOf(context, [value], 'loop');
}

/** The object on which a callee is looked up, and the name. */
export function receiverOf(context: Context, unit: Unit, callee: ExpressionId): [Values, string] | undefined {
  const expression = unit.facts.expressions[callee];
  if (expression?.[0] === 'index') return receiverOf(context, unit, expression[1]);
  if (expression?.[0] !== 'member') return undefined;
  const [, object, name] = expression;
  const inherits = hasSeparateMethods(context.language) && context.linkOf(unit, callee).targets.length === 0;
  const objects = context.valuesOf(unit, object);
  return [
    inherits ? objects.map((value) => (value.is === 'instance' && containerOf(context, value)) || value) : objects,
    name,
  ];
}
