import { resultOfValue } from './calls.ts';
import type { Context } from './context.ts';
import { valuesOfLink } from './evaluate.ts';
import { bindingsOf, substitute } from './generics.ts';
import { basesOf, lineageOf, partsOf } from './lineage.ts';
import { inheritedMember } from './inheritance.ts';
import { gather, type Instance, type Outside, outside, union, UNKNOWN, type Value, type Values } from './values.ts';

/** `key` is the first variable of a loop that can have two. */
type Access = 'loop' | 'index' | 'key';

export const isText = (context: Context, { name }: Outside): boolean => context.library.literals.has(name);

function contents(context: Context, container: Outside, access: Access): Values {
  const { name, args } = container;
  const [first, second] = args;
  if (!first) return isText(context, container) ? [container] : UNKNOWN;
  if (context.library.tuples.has(name)) return union(...args);
  if (!second || access === 'key' || !context.library.maps.has(name)) return first;
  const loop = context.language.mapLoop ?? 'pairs';
  if (access === 'index' || loop === 'values') return second;
  return loop === 'keys' ? first : outside('tuple', first, second);
}

/** What calling one of an object's methods without arguments gives; nothing if it has no such method. */
export function resultOfMethod(context: Context, object: Instance, method: string): Values | undefined {
  const link = inheritedMember(context, object, method);
  if (link.targets.length === 0) return undefined;
  return gather(valuesOfLink(context, link), (value) => resultOfValue(context, value));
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
  const { iteratorMethods = [], indexMethod } = context.language;
  const indexed = access === 'index' && indexMethod ? resultOfMethod(context, object, indexMethod) : undefined;
  if (access === 'index' && context.language.pointerArithmetic && !containerOf(context, object))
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
  if (value.is === 'outside' && context.library.tuples.has(value.name) && value.args.length > 0)
    return value.args.at(position) ?? UNKNOWN;
  if (context.language.multipleResults)
    return position === 0 ? [value] : value.is === 'outside' ? outside('') : UNKNOWN;
  return elementsOf(context, [value], 'loop');
}

/** What a method or function of the language's library gives for a container, if the language says. */
export function libraryResult(
  context: Context,
  name: string,
  container: Outside,
  mapped: () => Values,
): Values | undefined {
  const { elementMethods, sameMethods, pairMethods, mapMethods, maps } = context.library;
  const [first, second] = container.args;
  const isMap = second !== undefined && maps.has(container.name);
  if (elementMethods.has(name)) return contents(context, container, 'index');
  if (sameMethods.has(name)) return isMap && /values/i.test(name) ? outside('<list>', second) : [container];
  if (context.library.optionalMethods.has(name)) return outside('<list>', contents(context, container, 'index'));
  if (context.library.cursorMethods.has(name)) return outside('<list>', contents(context, container, 'loop'));
  if (context.library.flatMapMethods.has(name)) return mapped();
  if (mapMethods.has(name)) return outside('<list>', mapped());
  if (!pairMethods.has(name)) return undefined;
  return outside(
    '<list>',
    isMap && first
      ? outside('tuple', first, second)
      : outside('tuple', outside('number'), contents(context, container, 'loop')),
  );
}
