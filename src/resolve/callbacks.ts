import { hasOverloads } from '../languages/language.ts';
import { isWrapperMethod } from '../languages/library.ts';
import { type ExpressionId, FLAG, isFunction, isType } from '../model/facts.ts';
import { callablesOf, calleeLink, constructorsOf } from './calls.ts';
import { elementsOf, receiverOf } from './containers.ts';
import type { Context } from './context.ts';
import { bindingsOf, substitute } from './generics.ts';
import { chooseOverloads, parameterFor, parametersOf } from './overloads.ts';
import { valuesOfLink, valuesOfTarget } from './targets.ts';
import type { Entity, Unit } from './units.ts';
import { type Defined, FUNCTION, gather, instanceOf, outside, type Target, type Value, type Values } from './values.ts';

/** Overloads beyond these rarely expect another type of callback. */
const MAX_OVERLOADS = 3;

/** The type that a call expects of one of its arguments. */
export function expectedArgument(context: Context, unit: Unit, call: ExpressionId, position: number): Values {
  const expression = unit.facts.expressions[call];
  if (expression?.[0] !== 'call' && expression?.[0] !== 'new') return [];
  const [, callee, ...ids] = expression;
  const args = { unit, ids };
  const link = calleeLink(context, unit, callee, args);
  if (link.targets.length === 0) {
    // The library hands a callback the elements of a container, or the value inside a wrapper.
    const [objects = [], name = ''] = receiverOf(context, unit, callee) ?? [];
    const given = gather(objects, (object) => {
      if (object.is === 'outside')
        return object.args.length > 0
          ? elementsOf(context, [object], hasOverloads(context.language) ? 'loop' : 'index')
          : [];
      return isWrapperMethod(context.library, name) && !/catch|err/i.test(name) ? [object] : [];
    });
    return given.length > 0 ? outside('<callback>', given) : [];
  }
  const functions = valuesOfLink(context, link)
    .flatMap((value) => callablesOf(context, value))
    .flatMap((value): readonly Target[] => {
      if (value.is !== 'defined') return [];
      return isType(value.entity) ? constructorsOf(context, instanceOf(value.entity, 'exact'), args) : [value];
    });
  return gather(chooseOverloads(context, functions, args).slice(0, MAX_OVERLOADS), (target) => {
    const parameter = parameterFor(parametersOf(target), args, position);
    if (!parameter) return [];
    if (parameter.type === undefined) return expectedParameter(context, parameter);
    const declared = substitute(context.typeOf(parameter.unit, parameter.type), target.bindings, target.self);
    return parameter.flags & FLAG.rest
      ? gather(declared, (type) => (type.is === 'outside' ? elementsOf(context, [type], 'index') : [type]))
      : declared;
  });
}

/** The function types that a value of this type must fit. An interface with one method counts as that method. */
function signaturesOf(context: Context, type: Value): Defined[] {
  const members =
    type.is === 'instance' && type.of.kind === 'interface' ? [...(type.of.members?.values() ?? [])].flat() : [];
  // Methods that the interface implements itself do not count.
  const methods = members.length > 1 ? members.filter(({ flags }) => flags & FLAG.declaration) : members;
  const [only] = methods;
  const values =
    only && methods.length === 1 && isFunction(only) && type.is === 'instance'
      ? valuesOfTarget(context, { entity: only, bindings: bindingsOf(context, type) })
      : callablesOf(context, type);
  return values.filter((value): value is Defined => value.is === 'defined' && isFunction(value.entity));
}

const expectedOf = (context: Context, { unit, expected }: Entity): Values =>
  expected === undefined ? [] : context.valuesOf(unit, expected);

/** The type of a parameter that has none of its own, from the place where its function stands. */
export function expectedParameter(context: Context, parameter: Entity): Values {
  const holder = parameter.outer;
  if (holder?.expected === undefined) return [];
  const position = parametersOf({ entity: holder }).indexOf(parameter);
  return gather(expectedOf(context, holder), (type) => {
    // A map hands its callback one pair, or else the key and the value.
    const [pair] =
      type.is === 'outside' && hasOverloads(context.language) && holder.parameters?.length === 2
        ? (type.args[0] ?? [])
        : [];
    if (pair?.is === 'outside' && pair.name === 'tuple') return pair.args[position] ?? [];
    if (type.is === 'outside') return type.args[type.name === FUNCTION ? position + 1 : position] ?? [];
    return gather(signaturesOf(context, type), (signature) => {
      const theirs = parametersOf(signature)[position];
      return theirs?.type === undefined
        ? []
        : substitute(context.contentOf(theirs), signature.bindings, signature.self);
    });
  });
}

export function expectedResult(context: Context, holder: Entity): Values {
  if (holder.type !== undefined) return context.typeOf(holder.unit, holder.type);
  const signatures = expectedOf(context, holder).flatMap((type) => signaturesOf(context, type));
  return gather(signatures, ({ entity, bindings }) =>
    entity.type === undefined ? [] : substitute(context.contentOf(entity), bindings),
  );
}
