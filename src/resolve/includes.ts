import { FLAG, isFunction, isType } from '../model/facts.ts';
import { PROVIDED } from '../model/provided.ts';
import { lastWord } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { valuesOf } from './evaluate.ts';
import { sameSignature } from './inheritance.ts';
import { memberOf, thisValues } from './members.ts';
import { searchOpened } from './modules.ts';
import { definitionsNamed, globalsNamed, namespaceMember, nearest } from './namespaces.ts';
import type { Arguments } from './overloads.ts';
import type { Entity, Unit } from './units.ts';
import { instanceOf, type Link, mergeLinks } from './values.ts';

const isDeclaration = ({ flags }: Entity) => (flags & FLAG.declaration) !== 0;
const outerName = (qualified: string) => qualified.slice(0, Math.max(qualified.lastIndexOf('.'), 0));

/** A file and all that it includes, at any depth. */
function includedBy(context: Context, from: Unit): ReadonlySet<Unit> {
  const known = context.included.get(from);
  if (known) return known;
  const units = new Set([from]);
  context.included.set(from, units);
  for (const unit of units) {
    for (const module of (unit.facts.included ?? []).flatMap((id) => valuesOf(context, unit, id))) {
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
    .filter((extension) =>
      thisValues(context, extension).some((of) => of.is === 'namespace' && of.name === outerName(qualified)),
    )
    .flatMap(({ members }) => members?.get(lastWord(qualified)) ?? []);
}

/** Of all the definitions of a name, what the included text declares, and those that the linker would join to it. */
export function throughIncludes(context: Context, all: Entity[]): Entity[] {
  const { home } = context;
  const included = includedBy(context, home);
  const seen = all.filter(({ unit }) => included.has(unit));
  const linkable = all.filter((entity) => !included.has(entity.unit) && !(entity.flags & FLAG.private));
  if (seen.length === 0) return context.library.builtins.has(all[0]?.name ?? '') ? [] : nearest(linkable, home.path);
  const defines = (other: Entity, declared: Entity) =>
    !isDeclaration(other) &&
    other.kind !== 'macro' &&
    !isType(other) &&
    (!context.language.overloads || sameSignature(context, other, declared));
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

/** The prototypes, in other files, of a function or variable that the file being resolved defines. */
export function declarationsOf(context: Context, entity: Entity, holder: Entity): readonly Entity[] {
  const inOwner = () =>
    thisValues(context, holder).flatMap((owner) => {
      if (owner.is === 'namespace') return globalsNamed(context, `${owner.name}.${entity.name}`);
      return (owner.is === 'instance' && owner.of.members?.get(entity.name)) || [];
    });
  const named = holder.kind === 'extension' ? inOwner() : definitionsNamed(context, entity.qualified ?? '');
  const all = named.filter(
    (other) => isDeclaration(other) && isFunction(other) === isFunction(entity) && entity.kind !== 'macro',
  );
  const fitting = context.language.overloads ? all.filter((other) => sameSignature(context, entity, other)) : all;
  // A definition whose prototype has not been edited to match it yet is still that prototype's.
  const declared = fitting.length > 0 || all.length > 1 ? fitting : all;
  if (declared.some(({ unit, flags }) => unit === entity.unit && flags & FLAG.private)) return [];
  const others = declared.filter(({ unit, flags }) => unit !== entity.unit && !(flags & FLAG.private));
  const included = others.filter(({ unit }) => includedBy(context, entity.unit).has(unit));
  if (included.length > 0 || holder.kind === 'extension' || isType(entity)) return included;
  // The file does not include its own header. That header is its own only if no nearer file defines the name.
  const definitions = named.filter((other) => !isDeclaration(other) && !(other.flags & FLAG.private));
  return others.filter(({ unit }) => nearest(definitions, unit.path).includes(entity));
}

/** The classes and namespaces around a type, which a member that is defined outside them sees too. */
export function* placesAround(context: Context, scope: Entity, name: string): Generator<Link> {
  if (scope.kind !== 'extension' && !scope.name.includes('.')) return;
  for (const owner of thisValues(context, scope)) {
    const qualified = owner.is === 'namespace' ? owner.name : owner.is === 'instance' ? owner.of.qualified : '';
    for (let outer = outerName(qualified ?? ''); outer; outer = outerName(outer)) {
      const types = globalsNamed(context, outer).filter(isType);
      const link = mergeLinks(types.map((type) => memberOf(context, instanceOf(type, 'static'), name)));
      yield types.length === 0 ? namespaceMember(context, outer, name) : { targets: link.targets, others: [] };
    }
  }
}

/** The functions of this name in the namespaces of the arguments' types. */
export function besideArguments(context: Context, name: string, { unit, ids }: Arguments): Link | undefined {
  const types = ids.flatMap((id) => valuesOf(context, unit, id)).filter((value) => value.is === 'instance');
  const namespaces = new Set(types.map(({ of }) => outerName(of.qualified ?? '')));
  const links = [...namespaces].map((namespace) => namespaceMember(context, namespace, name));
  const link = mergeLinks(links.filter(({ targets }) => targets.some(({ entity }) => isFunction(entity))));
  return link.targets.length > 0 ? link : undefined;
}

/** What the included files open in the same namespace: `using namespace` holds for the rest of the text. */
export function* placesOpenedByIncludes(context: Context, scope: Entity, name: string): Generator<Link> {
  if (scope.unit !== context.home) return;
  context.includedOpeners ??= [...includedBy(context, context.home)].flatMap(({ entities }) =>
    entities.filter(({ opens }) => opens),
  );
  for (const opener of context.includedOpeners) {
    if (opener !== scope && opener.qualified === scope.qualified)
      yield searchOpened(context, opener, opener.opens, name, new Set());
  }
}
