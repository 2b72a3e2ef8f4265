import { hasOverloads } from '../languages/language.ts';
import type { Context } from './context.ts';
import { entitiesAt, type Entity } from './units.ts';

const arityOf = (entity: Entity) => entity.parameters?.length ?? 0;

function isAnything(context: Context, { unit, type = -1 }: Entity): boolean {
  const expression = unit.facts.expressions[type];
  return expression?.[0] === 'name' && context.library.types.get(expression[1]) === 'unknown';
}

/** Whether one function would replace the other, as far as their parameters show. */
export function sameSignature(context: Context, a: Entity, b: Entity): boolean {
  if (arityOf(a) !== arityOf(b)) return false;
  const theirs = entitiesAt(b.unit, b.parameters);
  return entitiesAt(a.unit, a.parameters).every((mine, at) => {
    const other = theirs[at];
    if (mine.type === undefined || other?.type === undefined) return true;
    const [x, y] = [context.typeOf(a.unit, mine.type)[0], context.typeOf(b.unit, other.type)[0]];
    if (hasOverloads(context.language) && isAnything(context, mine) !== isAnything(context, other))
      return x?.is === 'given' || y?.is === 'given';
    if (x?.is === 'instance' && y?.is === 'instance') return x.of === y.of;
    if (x?.is === 'outside' && y?.is === 'outside') return x.name === y.name;
    return !((x?.is === 'instance' && y?.is === 'outside') || (x?.is === 'outside' && y?.is === 'instance'));
  });
}
