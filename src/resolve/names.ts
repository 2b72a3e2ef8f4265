import { folderOf } from '../languages/folders.ts';
import { FLAG, holdsMethods, isFunction, isType, isVariable, type NameSpace } from '../model/facts.ts';
import { MODULE, type SymbolId } from '../model/graph.ts';
import { PROVIDED } from '../model/provided.ts';
import { symbolId } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { placesAround, placesOpenedByIncludes } from './includes.ts';
import { linkToEntities } from './links.ts';
import { memberOf, thisValues } from './members.ts';
import { moduleMember, scopeMember, searchOpened, siblingsOf, startOf, submoduleOf, valuesAt } from './modules.ts';
import { arityOfType, macrosNamed, namespaceMember } from './namespaces.ts';
import { openedByProject } from './opened.ts';
import { type Entity, idOf, type Unit } from './units.ts';
import { isFound, type Link, linkToValues, mergeLinks, NOWHERE, outside, UNKNOWN, type Values } from './values.ts';

/** A name that is nowhere in the repository: from an outside package, or else gone. */
export function notFound(context: Context, name: string): Link {
  if (context.library.builtins.has(name)) return linkToValues(outside(name));
  return {
    targets: [],
    others: outside(name),
    missing: { name, member: false, owner: symbolId(context.home.path, MODULE) },
  };
}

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

const moduleValue = (scope: Entity): Values =>
  scope.kind === 'module' ? [{ is: 'module', paths: [scope.unit.path] }] : [{ is: 'defined', entity: scope }];

function enclosingModule(from: Entity): Entity {
  let scope = from;
  while (scope.outer && scope.kind !== 'namespace') scope = scope.outer;
  return scope;
}

/** The module around this one: the enclosing inline module, or the one that the language finds for a file. */
export const parentModule = (context: Context, module: Entity, word: string): Values =>
  module.outer ? moduleValue(enclosingModule(module.outer)) : submoduleOf(context, module.unit.path, word);

function ambientNamed(context: Context, { unit: { language, path } }: Entity, name: string): Link {
  if (!language.ambientModule) return NOWHERE;
  const location = context.lookUp(`ambient ${path}\0${name}`, (files) => language.ambientModule?.(name, path, files));
  return location ? linkToValues(valuesAt(location, name)) : NOWHERE;
}

/** An import is bound to a name that is guessed from its path. The package may turn out to declare another. */
function packageNamed(context: Context, unit: Unit, name: string): Link {
  if (context.library.builtins.has(name)) return NOWHERE;
  const imports = [...(unit.module.members?.values() ?? [])].flat().filter(({ kind }) => kind === 'alias');
  const { others } = linkToEntities(context, imports);
  return linkToValues(
    others.filter((value) => value.is === 'module' && context.unit(value.paths[0] ?? '')?.facts.package === name),
  );
}

function autoImported(context: Context, { language, path }: Unit, name: string): Link {
  if (!language.autoImports || context.library.builtins.has(name)) return NOWHERE;
  const found = context.lookUp(`auto ${folderOf(path)}\0${name}`, (files) => language.autoImports?.(name, path, files));
  const links = found?.paths.map((other) => moduleMember(context, [other], found.export)) ?? [];
  return mergeLinks(links.filter(({ targets }) => targets.length > 0));
}

/** `use glob::glob` binds a name that its own path does not mean. */
function importsFromItself({ kind, name, unit, values }: Entity): boolean {
  const start = kind === 'alias' ? startOf(unit, values?.[0] ?? -1) : undefined;
  return start?.[0] === 'name' && start[1] === name;
}

/** The places that one scope offers, in the order in which the language tries them. */
function* placesIn(context: Context, scope: Entity, name: string, space: NameSpace): Generator<Link> {
  const { language } = scope.unit;
  if (holdsMethods(scope)) {
    // An alias has no members of its own for its text to mean.
    if (language.bareMembers !== 'methods' || scope.kind === 'type') return;
    const selves = thisValues(context, scope).map((value) =>
      space === 'static' && value.is === 'instance' ? { ...value, classSide: true } : value,
    );
    const link = mergeLinks(selves.map((value) => memberOf(context, value, name)));
    if (link.targets.length > 0) yield { ...link, missing: undefined };
    if (language.includes) yield* placesAround(context, scope, name);
  } else if (scope.kind === 'module' || scope.kind === 'namespace') {
    const own = scope.members?.get(name)?.filter((entity) => space !== 'path' || !importsFromItself(entity));
    yield linkToEntities(context, (language.namespaces ? own?.filter(({ kind }) => kind === 'alias') : own) ?? []);
    if (language.namespaces) {
      const floor = language.namespaces === 'nested' ? (scope.outer?.qualified?.length ?? 0) : Infinity;
      let namespace = scope.qualified ?? '';
      do {
        yield namespaceMember(context, namespace, name);
        namespace = namespace.slice(0, Math.max(namespace.lastIndexOf('.'), 0));
      } while (namespace.length > floor);
    } else if (language.siblings && scope.kind === 'module') {
      yield mergeLinks(
        siblingsOf(context, scope.unit)
          .map(({ module }) => scopeMember(context, module, name))
          .filter(isFound),
      );
    }
  }
  // The paths of the imports that open modules start at a package, which must be found without their help.
  if (space === 'path' && (!scope.outer || scope.opens)) yield ambientNamed(context, scope, name);
  const opened = searchOpened(context, scope, scope.opens, name, new Set());
  if (language.includes && !isFound(opened) && !holdsMethods(scope))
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
  const ambient = ambientNamed(context, from, name);
  if (isFound(ambient)) return ambient;
  const automatic = language.importedName
    ? packageNamed(context, from.unit, name)
    : autoImported(context, from.unit, name);
  if (isFound(automatic)) return automatic;
  const macros = space === 'macro' ? macrosNamed(context, name) : NOWHERE;
  const link = isFound(macros) ? macros : notFound(context, name);
  // Where scripts share their globals, the value may be one of the repository's.
  if (link.missing && language.explicitExports) return { ...link, others: UNKNOWN };
  if (!link.missing || language.bareMembers !== 'methods' || space === 'type') return link;
  if (!message) return { ...link, missing: { ...link.missing, within: typesAround(from) } };
  return {
    targets: [],
    others: UNKNOWN,
    missing: { name, member: true, owner: isType(from) ? idOf(from) : undefined },
  };
}

const fixturesIn = (link: Link, asker: Entity): Link => ({
  targets: link.targets.filter(({ entity }) => entity.flags & FLAG.fixture && entity !== asker),
  others: [],
});

function* fixturePlaces(context: Context, asker: Entity, name: string): Generator<Link> {
  const { language, path, module, family } = asker.unit;
  for (let scope: Entity | undefined = asker; scope; scope = scope.outer) {
    if (holdsMethods(scope))
      yield mergeLinks(thisValues(context, scope).map((value) => memberOf(context, value, name)));
  }
  yield scopeMember(context, module, name);
  for (const other of context.lookUp(`fixtures ${path}`, (files) => language.fixtureFiles?.(path, files) ?? [])) {
    const unit = context.unit(other);
    yield unit ? scopeMember(context, unit.module, name) : NOWHERE;
  }
  // A plug-in's fixtures are seen everywhere. Those of tests and of the files above are not.
  const plugins = context
    .providerPaths(PROVIDED.fixture(family, name))
    .filter((other) => language.mayBePlugin?.(other));
  yield mergeLinks(
    plugins.flatMap((other) => context.unit(other) ?? []).map((unit) => scopeMember(context, unit.module, name)),
  );
}

/** A fixture that asks for its own name gets the one that it overrides. */
export function linkOfFixture(context: Context, asker: Entity, name: string): Link {
  for (const place of fixturePlaces(context, asker, name)) {
    const link = fixturesIn(place, asker);
    if (isFound(link)) return link;
  }
  const link = notFound(context, name);
  return link.missing ? { ...link, others: UNKNOWN } : link;
}
