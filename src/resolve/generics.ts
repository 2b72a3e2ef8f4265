import type { Context } from './context.ts';
import { entitiesAt, type Entity } from './units.ts';
import { type Bindings, FUNCTION, gather, type Instance, type Value, type Values } from './values.ts';

/** Types nested deeper than this keep their parameters; a type that grows at each step would never end. */
const MAX_NESTING = 4;

/** A type's own parameters, or else those that its bases are given: `class Box(Generic[T])`. */
function typeParametersOf(context: Context, type: Entity): Entity[] {
  if (type.typeParameters) return entitiesAt(type.unit, type.typeParameters);
  const bases = (type.bases ?? []).flatMap((id) => context.typeOf(type.unit, id));
  const args = bases.flatMap((base) => ('args' in base ? base.args.flat() : []));
  return [...new Set(args.flatMap((arg) => (arg.is === 'given' ? arg.entity : [])))];
}

export function bindParameters(parameters: readonly Entity[], args: readonly Values[]): Bindings | undefined {
  if (args.length === 0 || parameters.length === 0) return undefined;
  return new Map(parameters.slice(0, args.length).map((parameter, at) => [parameter, args[at] ?? []]));
}

export const bindingsOf = (context: Context, { of, args }: Instance): Bindings | undefined =>
  args.length === 0 ? undefined : bindParameters(typeParametersOf(context, of), args);

export function substituteIn(instance: Instance, bindings: Bindings | undefined): Instance {
  if (!bindings || instance.args.length === 0) return instance;
  return { ...instance, args: instance.args.map((arg) => substitute(arg, bindings)) };
}

function replace(value: Value, bindings: Bindings | undefined, self: Instance | undefined, depth: number): Values {
  if (value.is === 'given') return bindings?.get(value.entity) ?? [value];
  if (value.is === 'instance' && value.sort === 'own' && self?.classSide) return [{ ...self, classSide: false }];
  if (value.is === 'instance' && value.sort === 'own' && self) {
    return [
      self.sort === 'super' ? { ...self, sort: 'own' } : self.sort === 'static' ? { ...self, sort: 'exact' } : self,
    ];
  }
  if (value.is === 'defined' && bindings) {
    const earlier = [...(value.bindings ?? [])].map(
      ([key, bound]) => [key, substitute(bound, bindings, self, depth + 1)] as const,
    );
    return [{ ...value, bindings: new Map([...bindings, ...earlier]) }];
  }
  if (!('args' in value) || value.args.length === 0) return [value];
  return [{ ...value, args: value.args.map((arg) => substitute(arg, bindings, self, depth + 1)) }];
}

/** Puts the arguments of one use in place of parameters, and the receiver in place of `this`. */
export function substitute(values: Values, bindings: Bindings | undefined, self?: Instance, depth = 0): Values {
  if ((!bindings && !self) || depth > MAX_NESTING) return values;
  return gather(values, (value) => replace(value, bindings, self, depth));
}

export const mentionsGiven = (values: Values, depth = 0): boolean =>
  values.some(
    (value) =>
      value.is === 'given' ||
      (depth < MAX_NESTING && 'args' in value && value.args.some((arg) => mentionsGiven(arg, depth + 1))),
  );

export const isFunctionType = (value: Value): boolean =>
  value.is === 'defined'
    ? !value.entity.name && value.entity.type !== undefined
    : value.is === 'outside' && value.name === FUNCTION;
