import { folderOf } from '../languages/folders.ts';
import type { Implied, Language, Location } from '../languages/language.ts';
import type { Context } from './context.ts';
import type { Unit } from './units.ts';
import { outside, UNKNOWN, type Values } from './values.ts';

export function valuesAt(location: Location, name: string): Values {
  if (location === 'outside') return outside(name);
  const [first, ...rest] = location ?? [];
  return first === undefined ? UNKNOWN : [{ is: 'module', paths: [first, ...rest] }];
}

export function locateModule(context: Context, { path, language }: Unit, specifier: string): Values {
  const location = context.lookUp(`locate ${path}\0${specifier}`, (files) => language.locate?.(specifier, path, files));
  return valuesAt(location, specifier);
}

/** What a name stands for in a file that neither defines nor imports it. */
export function impliedIn(context: Context, language: Language, path: string, name: string): Implied | undefined {
  const { implied } = language;
  return implied && context.lookUp(`implied ${path}\0${name}`, (files) => implied(name, path, files));
}

/** A module that is a member of the one at `path`, or the one above it. */
export function submoduleOf(context: Context, path: string, name: string): Values {
  const implied = impliedIn(context, context.language, path, name);
  return implied?.location && implied.member ? valuesAt(implied.location, name) : [];
}

export const companionsOf = (context: Context, { companions }: Language, path: string): readonly string[] =>
  companions ? context.lookUp(`companions ${path}`, (files) => companions(path, files)) : [];

/** The files that share this one's top level, itself among them. */
export function siblingsOf(context: Context, { path, language, facts }: Unit): Unit[] {
  // A test adds methods to the types of its folder, which only the test's own view of that folder shows.
  const viewer = folderOf(path) === folderOf(context.home.path) ? context.home.path : path;
  return context.once(context.siblings, `${viewer}\0${facts.package}`, [], () =>
    companionsOf(context, language, viewer)
      .flatMap((other) => context.unit(other) ?? [])
      .filter((unit) => unit.facts.package === facts.package),
  );
}
