import { testRoleOf } from '../languages/paths.ts';
import { CONSTRUCTOR, FLAG } from '../model/facts.ts';
import { PROVIDED } from '../model/provided.ts';
import { lastWord } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { inheritedMember } from './inheritance.ts';
import { basesOf, lineageOf, thisValues } from './lineage.ts';
import type { Entity } from './units.ts';
import { type Instance, isFound, type Link, mergeLinks, NOWHERE } from './values.ts';

/** A framework's base class has more heirs than are worth reading for each of its files. */
const MAX_HEIR_FILES = 100;
const MAX_GENERATIONS = 3;

/** Types inside functions are no part of a file's surface, so no other file's graph may depend on them. */
const isShared = ({ qualified, outer }: Entity) => qualified !== undefined || outer?.kind === 'module';

function heirsOf(context: Context, type: Entity): Instance[] {
  const key = PROVIDED.heir(type.unit.family, lastWord(type.name));
  if (context.providerPaths(key).length > MAX_HEIR_FILES) return [];
  const inherits = (part: Entity) => basesOf(context, part).some((base) => base.is === 'instance' && base.of === type);
  // Production code does not depend on the doubles that tests derive from it.
  const inTests = testRoleOf(context.home.path) !== undefined;
  return context
    .providerPaths(key)
    .flatMap((path) => ((inTests || !testRoleOf(path)) && context.unit(path)) || [])
    .flatMap(({ entities }) => entities.filter((entity) => entity.bases && isShared(entity) && inherits(entity)))
    .flatMap((part) => thisValues(context, part))
    .filter((value) => value.is === 'instance');
}

/** What `super` means in a mixin: the member that follows it in the lineage of each heir. */
function nextInHeirs(context: Context, mixin: Entity, name: string): Link {
  return mergeLinks(
    heirsOf(context, mixin).map((heir) => {
      const lineage = lineageOf(context, heir.of);
      const later = lineage.slice(lineage.findIndex(({ of }) => of === mixin) + 1);
      const links = later.map((type) => inheritedMember(context, { ...type, sort: 'exact' }, name));
      return links.find(isFound) ?? NOWHERE;
    }),
  );
}

/** A member of `this` that a mixin, trait or base class leaves to its heirs, as each of them has it. */
export function heirMember(context: Context, self: Instance, name: string, generation = 1): Link {
  if (context.language.dynamic && self.sort === 'super') return nextInHeirs(context, self.of, name);
  const asked = context.language.dynamic && self.sort === 'own' && name !== CONSTRUCTOR;
  if (!asked || generation > MAX_GENERATIONS) return NOWHERE;
  const lent = mergeLinks(
    heirsOf(context, self.of).map((heir) => {
      // A mixin may extend the class as well as its objects.
      const sides = self.classSide ? [true] : self.of.flags & FLAG.namespace ? [false, true] : [false];
      const link = sides.map((classSide) => inheritedMember(context, { ...heir, classSide }, name)).find(isFound);
      return link ?? heirMember(context, { ...heir, classSide: self.classSide }, name, generation + 1);
    }),
  );
  // Where many heirs have it from one ancestor, one use of that ancestor's stands for them all.
  const targets = [...Map.groupBy(lent.targets, ({ entity }) => entity)].flatMap(([entity, alike]) => {
    const [owner] = alike.length > 1 && entity.outer ? thisValues(context, entity.outer) : [];
    return owner?.is === 'instance' ? { entity, self: owner } : alike;
  });
  return { ...lent, targets };
}
