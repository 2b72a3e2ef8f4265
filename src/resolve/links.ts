import { type Expression, type ExpressionId, isFunction, isType } from '../model/facts.ts';
import { containerOf } from './containers.ts';
import type { Context } from './context.ts';
import { valuesOf } from './evaluate.ts';
import { memberOf } from './members.ts';
import { linkOfFixture, linkOfName } from './names.ts';
import { isOpen, mainPart } from './namespaces.ts';
import { partsOf } from './lineage.ts';
import type { Entity, Unit } from './units.ts';
import { type Link, linkToValues, mergeLinks, NOWHERE, type Target, UNKNOWN } from './values.ts';

/** An alias leads on to what it names. */
export function linkToEntities(context: Context, entities: readonly Entity[], on?: Omit<Target, 'entity'>): Link {
  if (!entities.some(({ kind }) => kind === 'alias')) {
    return { targets: entities.map((entity) => ({ entity, self: on?.self, bindings: on?.bindings })), others: [] };
  }
  return mergeLinks(
    entities.flatMap((entity) =>
      entity.kind === 'alias'
        ? (entity.values ?? []).map((id) => linkOf(context, entity.unit, id))
        : [linkToEntities(context, [entity], on)],
    ),
  );
}

function follow(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Link {
  switch (expression[0]) {
    case 'definition': {
      const entity = unit.entities[expression[1]];
      const main = entity && isOpen(entity) ? mainPart(partsOf(context, entity).filter(isOpen)) : entity;
      return main ? linkToEntities(context, [main]) : NOWHERE;
    }
    case 'name':
      return linkOfName(
        context,
        unit.entities[expression[2]] ?? unit.module,
        expression[1],
        expression[3],
        expression[4],
      );
    case 'fixture':
      return linkOfFixture(context, unit.entities[expression[2]] ?? unit.module, expression[1]);
    case 'member': {
      let objects = valuesOf(context, unit, expression[1]);
      // A module and a function may share a name; only the module has members.
      if (context.language.separateMethods && objects.some(({ is }) => is === 'module'))
        objects = objects.filter((object) => object.is !== 'defined' || !isFunction(object.entity));
      if (objects.length === 1 && objects[0]) return memberOf(context, objects[0], expression[2]);
      return mergeLinks(
        (objects.length > 0 ? objects : UNKNOWN).map((object) => memberOf(context, object, expression[2])),
      );
    }
    case 'entry': {
      const [, object, name, otherwise] = expression;
      const links = valuesOf(context, unit, object).map((value) => {
        const link = memberOf(context, value, name);
        const type = value.is === 'instance' && link.missing ? containerOf(context, value) : value;
        return type?.is === 'outside' && type.name.startsWith('<') ? linkOf(context, unit, otherwise) : link;
      });
      return mergeLinks(links);
    }
    case 'either': {
      const [, ...parts] = expression;
      return mergeLinks(parts.map((part) => linkOf(context, unit, part)));
    }
    case 'index': {
      const generic = linkOf(context, unit, expression[1]);
      if (generic.missing || generic.targets.some(({ entity }) => isFunction(entity) || isType(entity))) return generic;
      return linkToValues(valuesOf(context, unit, id));
    }
    default:
      return linkToValues(valuesOf(context, unit, id));
  }
}

/** The definitions that an expression names. Their values are not worked out: most references do not need them. */
export function linkOf(context: Context, unit: Unit, id: ExpressionId): Link {
  const expression = unit.facts.expressions[id];
  if (!expression) return NOWHERE;
  return (
    context.links.get(expression) ??
    context.once(context.links, expression, NOWHERE, () => follow(context, unit, id, expression))
  );
}

/** Where one name has several meanings, keeps those that fit its place, if any does. */
export function preferring(link: Link, fits: (entity: Entity) => boolean): Link {
  if (link.targets.length < 2) return link;
  const targets = link.targets.filter(({ entity }) => fits(entity));
  return targets.length > 0 && targets.length < link.targets.length ? { ...link, targets } : link;
}
