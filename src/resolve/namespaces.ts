import { hasNamespaces } from '../languages/language.ts';
import { FLAG, isType } from '../model/facts.ts';
import { PROVIDED } from '../model/provided.ts';
import { at } from '../model/sure.ts';
import { lastWord } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { linkToEntities } from './targets.ts';
import type { Entity } from './units.ts';
import { type Link, NOWHERE } from './values.ts';

const plain = (word: string) => word.replaceAll('_', '').toLowerCase();
const isNamedAfter = (path: string, name: string) =>
  plain(path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.'))) === plain(lastWord(name));

/** The definitions with this dotted name, in the order of the paths. */
export function definitionsNamed(context: Context, qualified: string): Entity[] {
  const { family } = context.home;
  let paths = context.providerPaths(PROVIDED.name(family, qualified));
  // A gem's module is reopened by each of its files. Reading them all would make each depend on all the others.
  if (context.language.topLevel === 'open' && paths.length > 1) {
    const kept = new Set(context.providerPaths(PROVIDED.part(family, qualified)));
    const all = paths;
    kept.add(
      context.lookUp(
        `main part ${family} ${qualified}`,
        () => all.find((path) => isNamedAfter(path, qualified)) ?? at(all, 0),
      ),
    );
    paths = [...kept].sort();
  }
  const units = paths.flatMap((path) => context.unit(path) ?? []);
  return units.flatMap((unit) => unit.byQualified.get(qualified) ?? []);
}

function sharedFolders(a: string, b: string): number {
  let count = 0;
  for (let i = 0; i < a.length && a[i] === b[i]; i++) if (a[i] === '/') count++;
  return a === b ? Infinity : count;
}

/** Several programs in one repository may each define a name. The one that is meant lies nearest. */
export function nearest(entities: readonly Entity[], path: string): Entity[] {
  const best = entities.reduce((most, { unit }) => Math.max(most, sharedFolders(unit.path, path)), 0);
  return entities.filter(({ unit }) => sharedFolders(unit.path, path) === best);
}

/** What tells a type from its namesakes, where a language has both `Box` and `Box<T>`. */
export const arityOfType = ({ unit, typeParameters }: Entity): number =>
  unit.language.typesByArity ? (typeParameters?.length ?? 0) : 0;

export const isOpen = (entity: Entity): boolean =>
  isType(entity) && (entity.unit.language.topLevel === 'open' || (entity.flags & FLAG.partial) !== 0);

/** The part that stands for an open type, whoever asks: the one in the file named after it, or else the first. */
export function mainPart(parts: readonly Entity[]): Entity | undefined {
  return parts.find(({ unit, name }) => isNamedAfter(unit.path, name)) ?? parts[0];
}

/** The nearest macros of this name. A macro needs no import; where there are namespaces, it is found in them. */
export function macrosNamed(context: Context, name: string, near = context.home.path): Link {
  if (hasNamespaces(context.language) || context.library.builtins.has(name)) return NOWHERE;
  const macros = context
    .providers(PROVIDED.macro(context.home.family, name))
    .flatMap(({ entities }) =>
      entities.filter((entity) => entity.kind === 'macro' && entity.name === name && entity.flags & FLAG.member),
    );
  return linkToEntities(context, nearest(macros, near));
}

export const outerName = (qualified: string) => qualified.slice(0, Math.max(qualified.lastIndexOf('.'), 0));
