import type { Context } from './context.ts';
import { isFunctionType } from './generics.ts';
import type { Entity } from './units.ts';
import { type Bindings, gather, type Instance, instanceOf, isKnown, type Values } from './values.ts';

/** Learns what the parameters in a declared type stand for, from a value that is given for it. */
export function unify(context: Context, declared: Values, actual: Values, into: Map<Entity, Values>, depth = 0): void {
  if (depth > 2) return;
  for (const pattern of declared) {
    if (pattern.is === 'given') {
      const informative = actual.some((value) => isKnown(value) || value.is === 'given');
      if (!into.has(pattern.entity) && informative) into.set(pattern.entity, actual);
    } else if (isFunctionType(pattern)) {
      const results = gather(actual, (value) => context.resultOf(value));
      unify(context, context.resultOf(pattern), results, into, depth + 1);
    } else if (pattern.is === 'outside' && pattern.args[0] && context.library.types.get(pattern.name) === 'class') {
      const made = actual.flatMap((value) => (value.is === 'defined' ? instanceOf(value.entity, 'declared') : []));
      unify(context, pattern.args[0], made, into, depth + 1);
    } else if (pattern.is === 'outside' && pattern.args.length === 1 && pattern.args[0]) {
      unify(context, pattern.args[0], context.elementsOf(actual, 'loop'), into, depth + 1);
    } else if ('args' in pattern) {
      for (const [at, arg] of pattern.args.entries()) {
        const given = gather(actual, (value) => ('args' in value ? (value.args[at] ?? []) : []));
        unify(context, arg, given, into, depth + 1);
      }
    }
  }
}

/** An extension has type parameters of its own, which the receiver fills: `impl<T> Stack<T>`. */
export function withExtension(
  context: Context,
  extension: Entity | undefined,
  self: Instance,
  known: Bindings | undefined,
) {
  if (extension?.owner === undefined || self.args.length === 0) return known;
  const bindings = new Map(known);
  unify(context, context.typeOf(extension.unit, extension.owner), [self], bindings);
  return bindings;
}
