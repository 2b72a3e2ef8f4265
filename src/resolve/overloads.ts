import { hasOverloads } from '../languages/language.ts';
import { type ExpressionId, FLAG, isFunction } from '../model/facts.ts';
import type { Context } from './context.ts';
import { basesOf, lineageOf } from './lineage.ts';
import { entitiesAt, type Entity, type Unit } from './units.ts';
import type { Target, Value, Values } from './values.ts';

/** The arguments of one call, with the file in which they are written. */
export interface Arguments {
  unit: Unit;
  ids: readonly ExpressionId[];
}

/** The parameters that a call's arguments fill: without the receiver, unless a method is called on its class. */
export function parametersOf({ entity, self }: Target): Entity[] {
  const all = entitiesAt(entity.unit, entity.parameters);
  const unbound = self?.sort === 'static' && !(entity.flags & FLAG.classmethod) && entity.kind !== 'constructor';
  // An extension method that is found in its own class is called like any static method.
  return unbound || (self && entity.flags & FLAG.extends) ? all : all.filter(({ flags }) => !(flags & FLAG.receiver));
}

/** The parameter that takes an argument. */
export function parameterFor(
  parameters: readonly Entity[],
  { unit, ids }: Arguments,
  position: number,
): Entity | undefined {
  const argument = unit.facts.expressions[ids[position] ?? -1];
  if (argument?.[0] === 'keyword')
    return parameters.find(({ name }) => name === argument[2] || name === `$${argument[2]}`);
  const rest = parameters.findIndex(({ flags }) => flags & FLAG.rest);
  return parameters[rest >= 0 ? Math.min(position, rest) : position];
}

const [MISFIT, UNSURE, CONVERTS, EXACT] = [-1, 0, 1, 2];

function fitOfValue(context: Context, given: Value, wanted: Value): number {
  const { literals } = context.library;
  if (given.is === 'instance' && wanted.is === 'instance') {
    if (given.of === wanted.of) return EXACT;
    return lineageOf(context, given.of).some(({ of }) => of === wanted.of) ? CONVERTS : MISFIT;
  }
  if (given.is === 'instance' && wanted.is === 'outside') {
    const bases = lineageOf(context, given.of).flatMap(({ of }) => basesOf(context, of));
    if (bases.some((base) => base.is === 'outside' && base.name === wanted.name)) return CONVERTS;
    return literals.has(wanted.name) || !bases.some(({ is }) => is !== 'instance') ? MISFIT : UNSURE;
  }
  if (given.is !== 'outside' || !given.name) return UNSURE;
  if (wanted.is === 'instance') return MISFIT;
  if (wanted.is !== 'outside') return UNSURE;
  if (given.name === wanted.name) return EXACT;
  const [mine, theirs] = [literals.get(given.name), literals.get(wanted.name)];
  if (mine && theirs) return mine.some((literal) => theirs.includes(literal)) ? CONVERTS : MISFIT;
  return (mine && wanted.args.length > 0) || (theirs && given.args.length > 0) ? MISFIT : UNSURE;
}

/** How well values suit a parameter: negative if they cannot, higher the closer. */
export function fitOf(context: Context, given: Values, parameter: Entity): number {
  let wanted = parameter.type === undefined ? [] : context.typeOf(parameter.unit, parameter.type);
  if (parameter.flags & FLAG.rest)
    wanted = wanted.flatMap((type) => (type.is === 'outside' && type.args[0] ? [type, ...type.args[0]] : [type]));
  const fits = given.flatMap((value) => wanted.map((type) => fitOfValue(context, value, type)));
  return fits.length > 0 ? Math.max(...fits) : UNSURE;
}

export function takes(parameters: readonly Entity[], { unit, ids }: Arguments): boolean {
  if (ids.some((id) => unit.facts.expressions[id]?.[0] === 'spread')) return true;
  const open = parameters.some(({ flags }) => flags & (FLAG.rest | FLAG.keywords));
  const required = parameters.filter(({ flags }) => !(flags & (FLAG.optional | FLAG.rest | FLAG.keywords))).length;
  return ids.length >= required && (open || ids.length <= parameters.length);
}

function scoreOf(context: Context, target: Target, args: Arguments): number {
  const parameters = parametersOf(target);
  let score = parameters.some(({ flags }) => flags & FLAG.rest) ? -0.5 : 0;
  for (const [position, id] of args.ids.entries()) {
    const parameter = parameterFor(parameters, args, position);
    const fit = parameter ? fitOf(context, context.valuesOf(args.unit, id), parameter) : UNSURE;
    score += fit < 0 ? -100 : fit;
  }
  return score;
}

/** Of several functions with one name, those that suit the arguments best. If none takes them, all. */
export function chooseOverloads(context: Context, targets: readonly Target[], args: Arguments): readonly Target[] {
  if (targets.length < 2 || !targets.every(({ entity }) => isFunction(entity))) return targets;
  const taking = targets.filter((target) => takes(parametersOf(target), args));
  if (taking.length === 0) return targets;
  if (taking.length === 1 || !hasOverloads(context.language)) return taking;
  const scores = taking.map((target) => scoreOf(context, target, args));
  const best = Math.max(...scores);
  return taking.filter((_, at) => scores[at] === best);
}
