import { hasNamespaces } from '../languages/language.ts';
import { holdsMethods, isFunction, isType, isVariable, type NameSpace } from '../model/facts.ts';
import type { SymbolId } from '../model/graph.ts';
import type { Context } from './context.ts';
import { globalsNamed, namespaceMember } from './globals.ts';
import { includedBy } from './includes.ts';
import { thisValues } from './lineage.ts';
import { impliedIn, siblingsOf, valuesAt } from './locations.ts';
import { memberOf } from './members.ts';
import {
  enclosingModule,
  moduleMember,
  moduleValue,
  notFound,
  parentModule,
  scopeMember,
  searchOpened,
  startOf,
} from './modules.ts';
import { arityOfType, macrosNamed, outerName } from './namespaces.ts';
import { openedByProject } from './opened.ts';
import { linkToEntities } from './targets.ts';
import { type Entity, idOf, type Unit } from './units.ts';
import { instanceOf, isFound, type Link, linkToValues, mergeLinks, NOWHERE, UNKNOWN } from './values.ts';

function inSpace(link: Link, space: NameSpace): Link {
  if (space === 'macro') {
    const targets = link.targets.filter(({ entity }) => entity.kind === 'macro');
    return { ...link, targets, others: link.others.filter(({ is }) => is !== 'module') };
  }
  if (space === 'path')
    return { ...link, targets: link.targets.filter(({ entity }) => !isFunction(entity) && !isVariable(entity)) };
  if (space === 'value') return { ...link, targets: link.targets.filter(({ entity }) => entity.kind !== 'method') };
  if (space === 'any' || link.targets.length === 0) return link;
  const fits = (entity: Entity) =>
    space === 'type' ? isType(entity) || entity.kind === 'namespace' || entity.kind === 'macro' : !isVariable(entity);
  return { ...link, targets: link.targets.filter(({ entity }) => fits(entity)) };
}

function impliedName(context: Context, { language, path }: Unit, name: string): Link {
  const implied = impliedIn(context, language, path, name);
  if (!implied?.location) return NOWHERE;
  const { location, export: exported } = implied;
  if (exported === undefined || location === 'outside') return linkToValues(valuesAt(location, name));
  const links = location.map((other) => moduleMember(context, [other], exported));
  return mergeLinks(links.filter(({ targets }) => targets.length > 0));
}

/** An import is bound to a name that is guessed from its path. The package may turn out to declare another. */
function packageNamed(context: Context, unit: Unit, name: string): Link {
  const imports = [...(unit.module.members?.values() ?? [])].flat().filter(({ kind }) => kind === 'alias');
  const { others } = linkToEntities(context, imports);
  return linkToValues(
    others.filter((value) => value.is === 'module' && context.unit(value.paths[0])?.facts.package === name),
  );
}

/** `use glob::glob` binds a name that its own path does not mean. */
function importsFromItself({ kind, name, unit, values }: Entity): boolean {
  const [value] = kind === 'alias' && values ? values : [];
  const start = value === undefined ? undefined : startOf(unit, value);
  return start?.[0] === 'name' && start[1] === name;
}

/** The classes and namespaces around a type, which a member that is defined outside them sees too. */
function* placesAround(context: Context, scope: Entity, name: string): Generator<Link> {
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

/** What the included files open in the same namespace: `using namespace` holds for the rest of the text. */
function* placesOpenedByIncludes(context: Context, scope: Entity, name: string): Generator<Link> {
  if (scope.unit !== context.home) return;
  context.includedOpeners ??= [...includedBy(context, context.home)].flatMap(({ entities }) =>
    entities.filter(({ opens }) => opens),
  );
  for (const opener of context.includedOpeners) {
    if (opener !== scope && opener.qualified === scope.qualified)
      yield searchOpened(context, opener, opener.opens, name, new Set());
  }
}

/** The places that one scope offers, in the order in which the language tries them. */
function* placesIn(context: Context, scope: Entity, name: string, space: NameSpace): Generator<Link> {
  const { language } = scope.unit;
  if (holdsMethods(scope)) {
    // An alias has no members of its own for its text to mean.
    if (language.receiver !== 'implicit' || scope.kind === 'type') return;
    const selves = thisValues(context, scope).map((value) =>
      space === 'static' && value.is === 'instance' ? { ...value, classSide: true } : value,
    );
    const link = mergeLinks(selves.map((value) => memberOf(context, value, name)));
    if (link.targets.length > 0) yield { ...link, missing: undefined };
    if (language.topLevel === 'includes') yield* placesAround(context, scope, name);
  } else if (scope.kind === 'module' || scope.kind === 'namespace') {
    const own = context.namedIn(scope, name)?.filter((entity) => space !== 'path' || !importsFromItself(entity));
    yield linkToEntities(context, (hasNamespaces(language) ? own?.filter(({ kind }) => kind === 'alias') : own) ?? []);
    if (hasNamespaces(language)) {
      const isNested = language.topLevel === 'nested' || language.topLevel === 'includes';
      const floor = isNested ? (scope.outer?.qualified?.length ?? 0) : Infinity;
      let namespace = scope.qualified ?? '';
      do yield namespaceMember(context, namespace, name);
      while ((namespace = outerName(namespace)).length > floor);
    } else if (language.topLevel === 'folder' && scope.kind === 'module') {
      yield mergeLinks(
        siblingsOf(context, scope.unit)
          .map(({ module }) => scopeMember(context, module, name))
          .filter(isFound),
      );
    }
  }
  // The paths of the imports that open modules start at a package, which must be found without their help.
  if (space === 'path' && (!scope.outer || scope.opens)) yield impliedName(context, scope.unit, name);
  const opened = searchOpened(context, scope, scope.opens, name, new Set());
  if (language.topLevel === 'includes' && !isFound(opened) && !holdsMethods(scope))
    yield* placesOpenedByIncludes(context, scope, name);
  if (scope.kind !== 'module' || !language.projectOf) return yield opened;
  const everywhere = openedByProject(context, scope.unit).flatMap((value) =>
    value.is === 'namespace' || value.is === 'defined' ? memberOf(context, value, name) : [],
  );
  yield mergeLinks([opened, ...everywhere.filter(({ targets }) => targets.length > 0)]);
}

const typesAround = (scope: Entity | undefined): SymbolId[] =>
  scope ? [(isType(scope) && idOf(scope)) || [], typesAround(scope.outer)].flat() : [];

/** What a name means that no function or block around it defines. */
export function linkOfName(context: Context, from: Entity, name: string, space: NameSpace, arity = 0): Link {
  const { language } = from.unit;
  // A message to `this`: the types further out are not asked, and an attribute answers like a method.
  const message = language.callsWithoutParentheses && (space === 'call' || space === 'static');
  if (name === language.moduleNames?.own) return linkToValues(moduleValue(enclosingModule(from)));
  if (name === language.moduleNames?.parent) return linkToValues(parentModule(context, enclosingModule(from), name));
  if (space === 'nested') {
    // The type's inherited members are not asked: its bases are what is being looked up.
    const nested = from.qualified ? namespaceMember(context, from.qualified, name) : NOWHERE;
    return nested.targets.length > 0 ? nested : linkOfName(context, from.outer ?? from, name, 'any');
  }
  for (let scope: Entity | undefined = from; scope; scope = scope.outer) {
    if (message && scope !== from && holdsMethods(scope)) continue;
    for (const place of placesIn(context, scope, name, space)) {
      let link = message ? place : inSpace(place, space);
      if (language.typesByArity) {
        link = {
          ...link,
          targets: link.targets.filter(({ entity }) => !isType(entity) || arityOfType(entity) === arity),
        };
      }
      if (isFound(link)) return link;
    }
  }
  const unwritten = language.topLevel === 'folder' ? packageNamed : impliedName;
  const implied = context.library.builtins.has(name) ? NOWHERE : unwritten(context, from.unit, name);
  if (isFound(implied)) return implied;
  const macros = space === 'macro' ? macrosNamed(context, name) : NOWHERE;
  const link = isFound(macros) ? macros : notFound(context, name);
  // Where scripts share their globals, the value may be one of the repository's.
  if (link.missing && language.topLevel === 'exports') return { ...link, others: UNKNOWN };
  if (!link.missing || language.receiver !== 'implicit' || space === 'type') return link;
  if (!message) return { ...link, missing: { ...link.missing, within: typesAround(from) } };
  return {
    targets: [],
    others: UNKNOWN,
    missing: { name, member: true, owner: isType(from) ? idOf(from) : undefined },
  };
}
