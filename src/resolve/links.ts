import { hasSeparateMethods } from '../languages/language.ts';
import { type Expression, type ExpressionId, isFunction, isType } from '../model/facts.ts';
import { at } from '../model/sure.ts';
import { containerOf } from './containers.ts';
import type { Context } from './context.ts';
import { linkOfFixture } from './fixtures.ts';
import { partsOf } from './lineage.ts';
import { memberOf } from './members.ts';
import { linkOfName } from './names.ts';
import { isOpen, mainPart } from './namespaces.ts';
import { linkToEntities } from './targets.ts';
import type { Unit } from './units.ts';
import { type Link, linkToValues, mergeLinks, NOWHERE, UNKNOWN } from './values.ts';

/** The rule behind `Context.linkOf`. */
export function follow(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Link {
  switch (expression[0]) {
    case 'definition': {
      const entity = unit.entities[expression[1]];
      const main = entity && isOpen(entity) ? mainPart(partsOf(context, entity).filter(isOpen)) : entity;
      return main ? linkToEntities(context, [main]) : NOWHERE;
    }
    case 'name':
      return linkOfName(context, at(unit.entities, expression[2]), expression[1], expression[3], expression[4]);
    case 'fixture':
      return linkOfFixture(context, at(unit.entities, expression[2]), expression[1]);
    case 'member': {
      let objects = context.valuesOf(unit, expression[1]);
      // A module and a function may share a name; only the module has members.
      if (hasSeparateMethods(context.language) && objects.some(({ is }) => is === 'module'))
        objects = objects.filter((object) => object.is !== 'defined' || !isFunction(object.entity));
      return mergeLinks(
        (objects.length > 0 ? objects : UNKNOWN).map((object) => memberOf(context, object, expression[2])),
      );
    }
    case 'entry': {
      const [, object, name, otherwise] = expression;
      const links = context.valuesOf(unit, object).map((value) => {
        const link = memberOf(context, value, name);
        const type = value.is === 'instance' && link.missing ? containerOf(context, value) : value;
        return type?.is === 'outside' && type.name.startsWith('<') ? context.linkOf(unit, otherwise) : link;
      });
      return mergeLinks(links);
    }
    case 'either': {
      const [, ...parts] = expression;
      return mergeLinks(parts.map((part) => context.linkOf(unit, part)));
    }
    case 'index': {
      const generic = context.linkOf(unit, expression[1]);
      if (generic.missing || generic.targets.some(({ entity }) => isFunction(entity) || isType(entity))) return generic;
      return linkToValues(context.valuesOf(unit, id));
    }
    default:
      return linkToValues(context.valuesOf(unit, id));
  }
}
