import { hasOverloads, type Language } from '../languages/language.ts';
import { isWrapperMethod } from '../languages/library.ts';
import { type Expression, FLAG, WHOLE_MODULE } from '../model/facts.ts';
import { MODULE } from '../model/graph.ts';
import { at } from '../model/sure.ts';
import { symbolId } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { submoduleOf } from './locations.ts';
import { macrosNamed } from './namespaces.ts';
import { linkToEntities, valuesOfLink } from './targets.ts';
import type { Entity, Unit } from './units.ts';
import {
  isFound,
  type Link,
  linkToValues,
  mergeLinks,
  type ModuleFiles,
  NOWHERE,
  outside,
  UNKNOWN,
  type Value,
  type Values,
} from './values.ts';

const isDefaultExport = ({ topLevel }: Language, name: string) => topLevel === 'exports' && name === 'default';

/** `a` in `a.b.c`. */
export function startOf(unit: Unit, id: number): Expression | undefined {
  const expression = unit.facts.expressions[id];
  return expression?.[0] === 'member' ? startOf(unit, expression[1]) : expression;
}

/** Looks in the modules that `ids` open, the last first. A name that a module does not list is the last resort. */
export function searchOpened(
  context: Context,
  holder: Entity,
  ids: readonly number[] | undefined,
  name: string,
  seen: Set<Entity>,
): Link {
  if (!ids || seen.has(holder)) return NOWHERE;
  seen.add(holder);
  const found: Link[] = [];
  let unlisted = NOWHERE;
  for (const id of ids.toReversed()) {
    // The name that is being sought may be the start of this very path.
    const start = startOf(holder.unit, id);
    if (start?.[0] === 'name' && context.links.get(start) === NOWHERE) continue;
    for (const opened of context.valuesOf(holder.unit, id)) {
      const link = openedMember(context, opened, name, seen);
      if (link.missing || !isFound(link)) continue;
      const listed = opened.is === 'module' ? context.unit(opened.paths[0])?.facts.listed : undefined;
      if (listed && !listed.includes(name)) unlisted = isFound(unlisted) ? unlisted : link;
      else if (hasOverloads(context.language)) found.push(link);
      else return link;
    }
  }
  return found.length > 0 ? mergeLinks(found) : unlisted;
}

function openedMember(context: Context, opened: Value, name: string, seen: Set<Entity>): Link {
  if (opened.is === 'outside' || opened.is === 'unknown') return NOWHERE;
  if (opened.is === 'module') return mergeLinks(opened.paths.map((path) => topLevel(context, path, name, seen)));
  if (opened.is === 'defined' && opened.entity.kind === 'namespace')
    return scopeMember(context, opened.entity, name, seen);
  return context.memberOf(opened, name);
}

/** A member of a file, or of a namespace that lives in one file. */
export function scopeMember(context: Context, scope: Entity, name: string, seen = new Set<Entity>()): Link {
  const all = context.namedIn(scope, name);
  // Where a package spans files, an import belongs to its file alone.
  const own =
    scope.unit.language.topLevel === 'folder'
      ? all?.filter((entity) => entity.kind !== 'alias' || entity.flags & FLAG.exported)
      : all;
  const link = own ? linkToEntities(context, own) : NOWHERE;
  if (isFound(link) || isDefaultExport(scope.unit.language, name)) return link;
  return searchOpened(context, scope, scope.bases ?? scope.opens, name, seen);
}

function topLevel(context: Context, path: string, name: string, seen: Set<Entity>): Link {
  const module = context.unit(path)?.module;
  if (!module) return NOWHERE;
  const link = scopeMember(context, module, name, seen);
  const whole = module.members?.get(WHOLE_MODULE);
  if (isFound(link) || !whole || seen.has(whole[0] ?? module)) return link;
  const values = valuesOfLink(context, linkToEntities(context, whole));
  if (isDefaultExport(module.unit.language, name)) {
    // Exports that are put together from several sources have no one definition.
    const isAddedTo = [...(module.members?.values() ?? [])].flat().some(({ flags }) => flags & FLAG.assigned);
    const isJoined =
      values.some(({ is }) => is === 'module') || (isAddedTo && values.some(({ is }) => is === 'instance'));
    return isJoined ? linkToValues([{ is: 'module', paths: [path] }]) : linkToEntities(context, whole);
  }
  seen.add(whole[0] ?? module);
  const inWhole = values.map((value) => openedMember(context, value, name, seen));
  return mergeLinks(
    inWhole.filter(
      (other) => !other.missing && (other.targets.length > 0 || other.others.some(({ is }) => is !== 'outside')),
    ),
  );
}

export function moduleMember(context: Context, paths: ModuleFiles, name: string): Link {
  const [first] = paths;
  const link = mergeLinks(paths.map((path) => topLevel(context, path, name, new Set())).filter(isFound));
  if (isFound(link)) return link;
  const submodule = submoduleOf(context, first, name);
  if (submodule.length > 0) return linkToValues(submodule);
  const macros = macrosNamed(context, name, first);
  if (isFound(macros)) return macros;
  if (isWrapperMethod(context.library, name)) return linkToValues(outside(name));
  const unit = context.unit(first);
  // A file with markup is a component, and so its own default export.
  if (isDefaultExport(context.language, name) && (!unit || unit.language.dialects.some(({ markupOf }) => markupOf))) {
    return unit ? { targets: [{ entity: unit.module }], others: [] } : linkToValues(outside(name));
  }
  if (isDefaultExport(context.language, name) && unit && !unit.module.bases && unit.module.members) {
    // A default import of a module that only assigns to `exports` gives the module itself.
    if ([...unit.module.members.values()].every((namesakes) => at(namesakes, 0).flags & FLAG.assigned)) {
      return linkToValues([{ is: 'module', paths }]);
    }
  }
  return { targets: [], others: UNKNOWN, missing: { name, member: false, owner: symbolId(first, MODULE) } };
}

/** What a module is when it is called or extended: the value of `module.exports`, through the modules that forward it. */
export function wholeOf(context: Context, [path]: ModuleFiles): Link {
  const whole = context.unit(path)?.module.members?.get(WHOLE_MODULE);
  if (!whole) return NOWHERE;
  return context.once(context.forwarded, path, NOWHERE, () => {
    const own = linkToEntities(context, whole);
    const further = valuesOfLink(context, own).flatMap((value) =>
      value.is === 'module' ? wholeOf(context, value.paths) : [],
    );
    return mergeLinks([{ ...own, others: own.others.filter(({ is }) => is !== 'module') }, ...further]);
  });
}

/** A name that is nowhere in the repository: from an outside package, or else gone. */
export function notFound(context: Context, name: string): Link {
  if (context.library.builtins.has(name)) return linkToValues(outside(name));
  return {
    targets: [],
    others: outside(name),
    missing: { name, member: false, owner: symbolId(context.home.path, MODULE) },
  };
}

export const moduleValue = (scope: Entity): Values =>
  scope.kind === 'module' ? [{ is: 'module', paths: [scope.unit.path] }] : [{ is: 'defined', entity: scope }];

export function enclosingModule(from: Entity): Entity {
  let scope = from;
  while (scope.outer && scope.kind !== 'namespace') scope = scope.outer;
  return scope;
}

/** The module around this one: the enclosing inline module, or the one that the language finds for a file. */
export const parentModule = (context: Context, module: Entity, word: string): Values =>
  module.outer ? moduleValue(enclosingModule(module.outer)) : submoduleOf(context, module.unit.path, word);
