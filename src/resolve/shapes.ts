import { isMap, type Part, type Shape } from '../languages/library.ts';
import { isFunction, isType } from '../model/facts.ts';
import { elementsOf } from './containers.ts';
import type { Context } from './context.ts';
import { gather, holdsOurs, instanceOf, outside, union, UNKNOWN, type Value, type Values } from './values.ts';

/** One use of a library's function, method or field. The arguments are worked out only if its shape asks for them. */
export interface LibraryUse {
  /** The object of a method or field; the first argument of a function. */
  subject: () => Values;
  callback?: () => Values;
  args?: readonly (() => Values)[];
  types?: readonly (() => Values)[];
}

export const isCallback = (value: Value): boolean => value.is === 'defined' && isFunction(value.entity);

const argumentsOf = (value: Value) => (value.is === 'outside' ? value.args : []);

function pairOf(context: Context, container: Value): Values {
  const [key, value] =
    container.is === 'outside' && isMap(context.library.types.get(container.name)) ? container.args : [];
  return key && value
    ? outside('tuple', key, value)
    : outside('tuple', outside('number'), elementsOf(context, [container], 'loop'));
}

function objectsOfClasses(context: Context, values: Values): Values {
  return gather(values, (value) => {
    if (value.is !== 'defined' || !isType(value.entity)) return [];
    const { kind, type, unit } = value.entity;
    return kind === 'type' && type !== undefined ? context.typeOf(unit, type) : [instanceOf(value.entity, 'declared')];
  });
}

const unlessEmpty = (values: Values) => (values.length > 0 ? values : undefined);

function valuesOfPart(
  context: Context,
  part: Part,
  { subject, callback, args = [], types: [type] = [] }: LibraryUse,
): Values | undefined {
  switch (part) {
    case 'same':
    case 'wrapped':
      return subject();
    case 'element':
      return elementsOf(context, subject(), 'index');
    case 'each':
      return elementsOf(context, subject(), 'loop');
    case 'pair':
      return gather(subject(), (container) => pairOf(context, container));
    case 'argument':
      return unlessEmpty(union(...args.map((values) => values()).filter((values) => holdsOurs(values))));
    case 'result':
      if (callback) return gather(callback(), (value) => context.resultOf(value));
      return type?.() ?? gather(subject(), (value) => (isCallback(value) ? context.resultOf(value) : [value]));
    case 'made':
      return type?.() ?? unlessEmpty(objectsOfClasses(context, union(subject(), ...args.map((values) => values()))));
    case 'text':
      return outside(context.library.text);
    case 'unknown':
      return UNKNOWN;
    default:
      return gather(subject(), (value) => argumentsOf(value)[Number(part)] ?? argumentsOf(value).at(-1) ?? UNKNOWN);
  }
}

/** What a use of the library gives, by the first of the shapes that applies to it. */
export function valuesOfShapes(
  context: Context,
  shapes: readonly Shape[] | undefined,
  use: LibraryUse,
): Values | undefined {
  for (const { part, listed } of shapes ?? []) {
    const values = valuesOfPart(context, part, use);
    if (values) return listed ? outside('<list>', values) : values;
  }
  return undefined;
}
