import { hasOverloads } from '../languages/language.ts';
import { FLAG, isType } from '../model/facts.ts';
import { PROVIDED } from '../model/provided.ts';
import { at } from '../model/sure.ts';
import { lastWord } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { definitionsNamed, nearest, outerName } from './namespaces.ts';
import { sameSignature } from './signatures.ts';
import type { Entity, Unit } from './units.ts';

export const isDeclaration = ({ flags }: Entity) => (flags & FLAG.declaration) !== 0;

/** A file and all that it includes, at any depth. */
export function includedBy(context: Context, from: Unit): ReadonlySet<Unit> {
  const known = context.included.get(from);
  if (known) return known;
  const units = new Set([from]);
  context.included.set(from, units);
  for (const unit of units) {
    for (const module of (unit.facts.included ?? []).flatMap((id) => context.valuesOf(unit, id))) {
      if (module.is !== 'module') continue;
      for (const other of module.paths.flatMap((path) => context.unit(path) ?? [])) units.add(other);
    }
  }
  return units;
}

/** The definitions of a namespace's member that are written outside it: `void net::connect() {}`. */
function definedOutside(context: Context, qualified: string): Entity[] {
  const namespace = lastWord(outerName(qualified));
  if (!namespace) return [];
  return context
    .providers(PROVIDED.extension(context.home.family, namespace))
    .flatMap((unit) => unit.extensions.get(namespace) ?? [])
    .filter(({ members }) => members?.has(lastWord(qualified)))
    .filter(
      (extension) =>
        extension.owner !== undefined &&
        context
          .typeOf(extension.unit, extension.owner)
          .some((of) => of.is === 'namespace' && of.name === outerName(qualified)),
    )
    .flatMap(({ members }) => members?.get(lastWord(qualified)) ?? []);
}

/** Of all the definitions of a name, what the included text declares, and those that the linker would join to it. */
export function throughIncludes(context: Context, all: Entity[]): Entity[] {
  const { home } = context;
  const included = includedBy(context, home);
  const seen = all.filter(({ unit }) => included.has(unit));
  const linkable = all.filter((entity) => !included.has(entity.unit) && !(entity.flags & FLAG.private));
  if (seen.length === 0) return context.library.builtins.has(at(all, 0).name) ? [] : nearest(linkable, home.path);
  const defines = (other: Entity, declared: Entity) =>
    !isDeclaration(other) &&
    other.kind !== 'macro' &&
    !isType(other) &&
    (!hasOverloads(context.language) || sameSignature(context, other, declared));
  // Signatures name types, whose look-up comes here too; so they are compared only for what is declared apart.
  const open = seen.filter(
    (one) => isDeclaration(one) && !(one.flags & FLAG.private) && !seen.some((other) => defines(other, one)),
  );
  const joined = open.flatMap((declared) => {
    const candidates = [...linkable, ...definedOutside(context, declared.qualified ?? '')].filter((other) =>
      defines(other, declared),
    );
    const including =
      candidates.length > 1 ? candidates.filter(({ unit }) => includedBy(context, unit).has(declared.unit)) : [];
    return nearest(including.length > 0 ? including : candidates, home.path);
  });
  return [...new Set([...seen, ...joined])];
}

/** Several programs may each have a type of one name. An extension adds to the one that its own file includes. */
export function seesType(context: Context, extension: Entity, type: Entity): boolean {
  const rivals = definitionsNamed(context, type.qualified ?? '').filter((other) => other !== type && isType(other));
  if (rivals.length === 0) return !(type.flags & FLAG.private) || includedBy(context, extension.unit).has(type.unit);
  return includedBy(context, extension.unit).has(type.unit);
}
