import { holdsMethods, isType } from '../model/facts.ts';
import { PROVIDED } from '../model/provided.ts';
import { lastWord } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { bindingsOf, substituteIn } from './generics.ts';
import { globalsNamed } from './globals.ts';
import { seesType } from './includes.ts';
import { siblingsOf } from './locations.ts';
import { arityOfType, definitionsNamed, isOpen } from './namespaces.ts';
import type { Entity, Unit } from './units.ts';
import { type Instance, instanceOf, type Values } from './values.ts';

/** The extensions of all types with this simple name that a file can see. */
export function extensionsNamed(context: Context, from: Unit, name: string): Entity[] {
  const units =
    from.language.topLevel === 'folder'
      ? siblingsOf(context, from)
      : context.providers(PROVIDED.extension(from.family, name));
  return units.flatMap((unit) => unit.extensions.get(name) ?? []);
}

function extendsType(context: Context, extension: Entity, type: Entity): boolean {
  if (extension.owner === undefined) return false;
  const { targets } = context.linkOf(extension.unit, extension.owner);
  const named = targets.some(({ entity }) => entity === type);
  if (context.language.topLevel !== 'includes') return named;
  // The name was looked up among what the file that is being resolved includes, which may hold a namesake or nothing.
  const fits = named || targets.every(({ entity }) => entity.qualified === type.qualified);
  return fits && seesType(context, extension, type);
}

/** All the definitions that hold members of one type: itself, its other parts, and its extensions. */
export function partsOf(context: Context, type: Entity): readonly Entity[] {
  if (!isType(type) || !type.name) return [type];
  return context.once(context.parts, type, [type], () => {
    const own =
      isOpen(type) && type.qualified
        ? definitionsNamed(context, type.qualified).filter(
            (part) => isOpen(part) && arityOfType(part) === arityOfType(type),
          )
        : [];
    // Declarations of one interface in one scope merge.
    const merged =
      type.kind === 'interface'
        ? (type.outer?.members?.get(type.name)?.filter(({ kind }) => kind === 'interface') ?? [])
        : [];
    const extensions = extensionsNamed(context, type.unit, lastWord(type.name)).filter((extension) =>
      extendsType(context, extension, type),
    );
    return [...new Set([...own, type, ...merged, ...extensions])];
  });
}

/** The direct bases of one part. A named type also has the members of the type that it is made from. */
export function basesOf(context: Context, part: Entity): Values {
  const ids = part.type !== undefined && isType(part) ? [...(part.bases ?? []), part.type] : (part.bases ?? []);
  return ids.flatMap((id) => context.typeOf(part.unit, id));
}

/** A type and its ancestors, in the order in which members are sought: a shared ancestor comes after all its heirs. */
export function lineageOf(context: Context, type: Entity): readonly Instance[] {
  const known = context.lineages.get(type);
  if (known) return known;
  const self = instanceOf(type, 'declared');
  const parts = partsOf(context, type);
  return context.once(context.lineages, type, [self], () => {
    const all = [self];
    for (const base of parts.flatMap((part) => basesOf(context, part))) {
      if (base.is !== 'instance' || base.of === type) continue;
      const bindings = bindingsOf(context, base);
      all.push(
        base,
        ...lineageOf(context, base.of)
          .slice(1)
          .map((ancestor) => substituteIn(ancestor, bindings)),
      );
    }
    return all.filter(
      (ancestor, at) => at === 0 || (ancestor.of !== type && all.findLastIndex(({ of }) => of === ancestor.of) === at),
    );
  });
}

/** What `this` is inside a type, an object, or an extension of a type. */
export function thisValues(context: Context, holder: Entity): Values {
  if (holder.owner === undefined) {
    const named = holder.qualified && holdsMethods(holder) ? globalsNamed(context, holder.qualified) : [];
    const main = named.find((other) => arityOfType(other) === arityOfType(holder)) ?? holder;
    return [instanceOf(partsOf(context, main).includes(holder) ? main : holder, 'own')];
  }
  const owners = context.typeOf(holder.unit, holder.owner);
  return owners.map((owner) => (owner.is === 'instance' ? { ...owner, sort: 'own' } : owner));
}
