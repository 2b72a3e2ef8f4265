import { hasOverloads, hasSeparateMethods } from '../languages/language.ts';
import { CONSTRUCTOR, FLAG, isFunction, isType, isVariable } from '../model/facts.ts';
import { qualify } from '../model/provided.ts';
import type { Context } from './context.ts';
import { bindingsOf, substituteIn } from './generics.ts';
import { globalsNamed } from './globals.ts';
import { lineageOf, partsOf } from './lineage.ts';
import { sameSignature } from './signatures.ts';
import { linkToEntities } from './targets.ts';
import { withExtension } from './unify.ts';
import type { Entity } from './units.ts';
import { type Instance, isFound, type Link, mergeLinks } from './values.ts';

const NO_MEMBERS: readonly Entity[] = [];

function ownMembers(context: Context, type: Entity, name: string): readonly Entity[] {
  const parts = partsOf(context, type);
  const found =
    parts.length === 1
      ? (type.members?.get(name) ?? NO_MEMBERS)
      : parts.flatMap((part) => part.members?.get(name) ?? []);
  if (!type.qualified) return found;
  if (context.language.topLevel === 'includes' && found.length === 0) {
    // A nested class may be defined outside its class, and the constants of a plain enum belong to the scope around it.
    if (type.kind === 'enum') return type.outer?.members?.get(name)?.filter(isVariable) ?? [];
    return globalsNamed(context, qualify(type.qualified, name));
  }
  if (context.language.topLevel !== 'open') return found;
  const nested = globalsNamed(context, qualify(type.qualified, name));
  if (nested.length > 0) return nested;
  // A prepended module answers first, and as a rule hands on to the type's own method.
  const prepended = parts.flatMap(({ unit, opens = [] }) => opens.flatMap((id) => context.typeOf(unit, id)));
  return [...prepended.flatMap((module) => (module.is === 'instance' && module.of.members?.get(name)) || []), ...found];
}

/** Where fields and methods have names of their own, each hides only its like. */
function hides(context: Context, near: Entity, far: Entity): boolean {
  if (!isFunction(near) || !isFunction(far))
    return isFunction(near) === isFunction(far) && !(near.flags & FLAG.assigned);
  return !hasOverloads(context.language) || sameSignature(context, near, far);
}

/** The member as the type or its nearest ancestor has it. Nothing is reported missing. */
export function inheritedMember(context: Context, self: Instance, name: string): Link {
  if (context.language.members !== 'message' || self.sort === 'super') return firstInLineage(context, self, name);
  if (self.sort !== 'static' && !self.classSide)
    return firstInLineage(context, self, name, (entity) => !isStatic(entity));
  // A class also has the plain methods of the modules that it extends, which the lineage does not tell from the rest.
  const link = firstInLineage(context, self, name, isStatic);
  return isFound(link) ? link : firstInLineage(context, self, name);
}

const isStatic = ({ flags }: Entity) => (flags & FLAG.static) !== 0;

function firstInLineage(context: Context, self: Instance, name: string, fits?: (member: Entity) => boolean): Link {
  const links: Link[] = [];
  const bindings = bindingsOf(context, self);
  const lineage = lineageOf(context, self.of);
  const apart = hasSeparateMethods(context.language);
  for (let at = self.sort === 'super' ? 1 : 0; at < lineage.length; at++) {
    const ancestor = lineage[at];
    let entities = ancestor ? ownMembers(context, ancestor.of, name) : [];
    if (fits) entities = entities.filter(fits);
    if (!ancestor || entities.length === 0) continue;
    if (apart && links.length > 0) {
      entities = entities.filter(
        (entity) => !links.some(({ targets }) => targets.some((other) => hides(context, other.entity, entity))),
      );
    }
    // An assignment to an inherited property only runs its setter.
    if (!hasOverloads(context.language) && entities[0]?.kind === 'property') links.length = 0;
    const theirs = at === 0 ? bindings : bindingsOf(context, substituteIn(ancestor, bindings));
    links.push(
      linkToEntities(context, entities, { self, bindings: withExtension(context, entities[0]?.outer, self, theirs) }),
    );
    // An assignment in a subclass sets the same attribute that an ancestor may define.
    const goesOn = apart ? name !== CONSTRUCTOR : entities.every(({ flags }) => flags & FLAG.assigned);
    // An object literal that is declared to have a type is used through that type's members too.
    if (
      !goesOn &&
      !(
        ancestor.of.kind === 'object' &&
        ancestor.of.expected !== undefined &&
        isType(lineage[at + 1]?.of ?? ancestor.of)
      )
    )
      break;
  }
  return mergeLinks(links);
}
