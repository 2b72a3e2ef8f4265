import { folderOf } from '../languages/folders.ts';
import { hasOverloads } from '../languages/language.ts';
import { FLAG, holdsMethods, isFunction, isType } from '../model/facts.ts';
import type { SymbolRecord } from '../model/graph.ts';
import { PROVIDED } from '../model/provided.ts';
import type { Context } from './context.ts';
import { globalsNamed } from './globals.ts';
import { includedBy, isDeclaration } from './includes.ts';
import { inheritedMember } from './inheritance.ts';
import { basesOf, lineageOf, partsOf, thisValues } from './lineage.ts';
import { definitionsNamed, nearest } from './namespaces.ts';
import { sameSignature } from './signatures.ts';
import type { Entity } from './units.ts';
import type { Site, UseList } from './use-list.ts';
import { type Instance, instanceOf } from './values.ts';

const instances = (context: Context, holder: Entity) =>
  thisValues(context, holder).filter((value): value is Instance => value.is === 'instance');

/** In `impl Trait for Type`, the members of that block, and no others, replace the base's. */
const implementsBase = ({ kind, bases, members }: Entity) =>
  kind === 'extension' && bases !== undefined && members !== undefined;

/** Ends the search in a hierarchy that has a cycle. */
const MAX_ANCESTORS = 8;

function overridden(context: Context, member: Entity, holder: Entity, depth = 0): Entity[] {
  if (hasOverloads(context.language) && member.flags & FLAG.static) return [];
  const classSide = (member.flags & FLAG.static) !== 0;
  const sealed = FLAG.assigned | (context.language.members === 'message' ? 0 : FLAG.private);
  const parts = implementsBase(holder)
    ? [holder]
    : instances(context, holder).flatMap(({ of }) => partsOf(context, of).filter((part) => !implementsBase(part)));
  const found = parts
    .flatMap((part) => basesOf(context, part))
    .flatMap((base) =>
      base.is === 'instance' ? inheritedMember(context, { ...base, classSide }, member.name).targets : [],
    )
    .map(({ entity }) => entity)
    .filter((other) => other !== member && !isType(other) && !(other.flags & sealed));
  if (context.language.members === 'message' && classSide) {
    return found.filter(({ flags, outer }) => flags & FLAG.static || (outer?.flags ?? 0) & FLAG.namespace);
  }
  if (context.language.members === 'kind') return found.filter((other) => isFunction(other) === isFunction(member));
  if (!hasOverloads(context.language)) return found;
  // A method that is flagged `final` can be replaced only if it replaces another itself.
  const isVirtual = (other: Entity) =>
    !(other.flags & FLAG.final) ||
    (depth < MAX_ANCESTORS && other.outer && overridden(context, other, other.outer, depth + 1).length > 0);
  return found.filter(
    (other) => isFunction(other) && isFunction(member) && sameSignature(context, member, other) && isVirtual(other),
  );
}

const folderAt = ({ unit }: Entity) => folderOf(unit.path);

/** A name that a package keeps to itself is another name in every other package. */
const isSameName = ({ language }: Context, one: Entity, other: Entity) =>
  language.topLevel !== 'folder' || language.isPublic?.(one.name) || folderAt(one) === folderAt(other);

function areLinkable(context: Context, one: Entity, other: Entity): boolean {
  const [{ linkable }, a, b] = [context.language, folderAt(one), folderAt(other)];
  return !linkable || a === b || context.lookUp(`linkable ${a}\0${b}`, (files) => linkable(a, b, files));
}

/** Whether a type has all the methods of an interface that it need not name. */
function satisfies(context: Context, type: Entity, contract: Entity): boolean {
  const wanted = lineageOf(context, contract).flatMap(({ of }) =>
    [...(of.members?.values() ?? [])].flat().filter(isFunction),
  );
  return wanted.every((method) => {
    const { targets } = inheritedMember(context, instanceOf(type, 'exact'), method.name);
    // Where a call may leave arguments out, the parameters of the two need not be the same.
    return targets.some(
      ({ entity }) =>
        isSameName(context, entity, method) &&
        (context.language.receiver === 'parameter' || sameSignature(context, entity, method)),
    );
  });
}

/** The methods of interfaces that this one implements without saying so. */
function implemented(context: Context, method: Entity, holder: Entity): Entity[] {
  const units = context.providers(PROVIDED.structural(method.unit.family, method.name));
  const candidates = units.flatMap(({ entities }) => entities.filter(({ flags }) => flags & FLAG.structural));
  return candidates.flatMap((contract) => {
    const methods =
      contract === holder || !areLinkable(context, method, contract) ? undefined : contract.members?.get(method.name);
    return methods && instances(context, holder).some(({ of }) => satisfies(context, of, contract)) ? methods : [];
  });
}

/** The prototypes, in other files, of a function or variable that the file being resolved defines. */
function declarationsOf(context: Context, entity: Entity, holder: Entity): readonly Entity[] {
  const inOwner = () =>
    thisValues(context, holder).flatMap((owner) => {
      if (owner.is === 'namespace') return globalsNamed(context, `${owner.name}.${entity.name}`);
      return (owner.is === 'instance' && owner.of.members?.get(entity.name)) || [];
    });
  const named = holder.kind === 'extension' ? inOwner() : definitionsNamed(context, entity.qualified ?? '');
  const all = named.filter(
    (other) => isDeclaration(other) && isFunction(other) === isFunction(entity) && entity.kind !== 'macro',
  );
  const fitting = hasOverloads(context.language) ? all.filter((other) => sameSignature(context, entity, other)) : all;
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

/** Adds the edges that no expression spells: to what a member replaces, and from a definition to its declaration. */
export function addOverrides(context: Context, list: UseList, symbols: ReadonlyMap<string, SymbolRecord>): void {
  for (const entity of context.home.entities) {
    const holder = entity.outer;
    const record = symbols.get(entity.symbol ?? '');
    if (!holder || !record || !(entity.flags & FLAG.member)) continue;
    const site: Site = { from: record.name, line: record.line };
    if (context.language.topLevel === 'includes' && !(entity.flags & (FLAG.declaration | FLAG.private))) {
      for (const other of declarationsOf(context, entity, holder)) list.add(site, { entity: other }, 'defines');
    }
    if (!holdsMethods(holder) || isType(entity) || entity.kind === 'constructor' || entity.flags & FLAG.assigned)
      continue;
    for (const other of overridden(context, entity, holder)) list.add(site, { entity: other }, 'overrides');
    if (!isFunction(entity)) continue;
    for (const other of implemented(context, entity, holder)) list.add(site, { entity: other }, 'overrides', true);
  }
}

/** Whether code outside the repository may call a type's methods, through a base that it defines. */
export function extendsOutside(context: Context, type: Entity): boolean {
  const bases = partsOf(context, type).flatMap((part) => (part.bases ? basesOf(context, part) : []));
  return bases.some((base) =>
    base.is === 'outside' ? !context.library.inertBases.has(base.name) : base.is === 'unknown',
  );
}
