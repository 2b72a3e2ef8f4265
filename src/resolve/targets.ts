import { hasSeparateMethods } from '../languages/language.ts';
import { isFunction, isVariable } from '../model/facts.ts';
import type { Context } from './context.ts';
import { substitute } from './generics.ts';
import type { Entity } from './units.ts';
import {
  gather,
  instanceOf,
  isKnown,
  type Link,
  mergeLinks,
  type Target,
  union,
  UNKNOWN,
  type Values,
} from './values.ts';

/** An alias leads on to what it names. */
export function linkToEntities(context: Context, entities: readonly Entity[], on?: Omit<Target, 'entity'>): Link {
  if (!entities.some(({ kind }) => kind === 'alias')) {
    return { targets: entities.map((entity) => ({ entity, self: on?.self, bindings: on?.bindings })), others: [] };
  }
  return mergeLinks(
    entities.flatMap((entity) =>
      entity.kind === 'alias'
        ? (entity.values ?? []).map((id) => context.linkOf(entity.unit, id))
        : [linkToEntities(context, [entity], on)],
    ),
  );
}

/** Where one name has several meanings, keeps those that fit its place, if any does. */
export function preferring(link: Link, fits: (entity: Entity) => boolean): Link {
  if (link.targets.length < 2) return link;
  const targets = link.targets.filter(({ entity }) => fits(entity));
  return targets.length > 0 && targets.length < link.targets.length ? { ...link, targets } : link;
}

export function valuesOfTarget(context: Context, { entity, self, bindings }: Target): Values {
  if (isVariable(entity) || entity.kind === 'property') {
    const values = substitute(context.contentOf(entity), bindings, self);
    return entity.outer?.kind === 'enum' && !values.some(isKnown) ? [instanceOf(entity.outer, 'exact')] : values;
  }
  if (entity.kind === 'object') return [instanceOf(entity, 'exact')];
  if (entity.kind === 'type_parameter' && entity.type !== undefined) return [{ is: 'given', entity }];
  if (entity.kind === 'module' || entity.kind === 'type_parameter') return UNKNOWN;
  return [isFunction(entity) ? { is: 'defined', entity, self, bindings } : { is: 'defined', entity }];
}

export const isValue = (entity: Entity): boolean => entity.kind !== 'interface' && entity.kind !== 'type';

export function valuesOfLink(context: Context, link: Link): Values {
  const usable = preferring(link, isValue);
  const apart = hasSeparateMethods(context.language);
  const { targets, others } = apart ? preferring(usable, (entity) => !isFunction(entity)) : usable;
  const values = gather(targets, (target) => valuesOfTarget(context, target));
  return others.length === 0 ? values : union(values, others);
}
