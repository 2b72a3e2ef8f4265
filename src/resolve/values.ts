import type { SymbolId } from '../model/graph.ts';
import type { Entity } from './units.ts';

/** What type parameters and untyped parameters stand for in one use. */
export type Bindings = ReadonlyMap<Entity, Values>;

export interface Instance {
  is: 'instance';
  of: Entity;
  args: readonly Values[];
  /** `exact`: of this class and no subclass. `own`: `this`, so of whatever type the receiver has. `static`: the class. */
  sort: 'declared' | 'exact' | 'own' | 'super' | 'static';
  /** With the sort `own`: the class of `this`, where classes have methods of their own. */
  classSide?: boolean;
}

/** A function, or a type or namespace as a value. A method keeps the object that it was taken from. */
export interface Defined {
  is: 'defined';
  entity: Entity;
  self?: Instance | undefined;
  bindings?: Bindings | undefined;
}

/** Anything from another package or the language itself. With `args` it contains values of the repository. */
export interface Outside {
  is: 'outside';
  name: string;
  args: readonly Values[];
  /** A member of something that contains values of the repository, and so possibly one of them. */
  doubtful?: true;
}

/** The files of one module. The first stands for it. */
export type ModuleFiles = readonly [string, ...string[]];

export type Value =
  | { is: 'unknown' }
  | Instance
  | Defined
  | Outside
  | { is: 'module'; paths: ModuleFiles }
  | { is: 'namespace'; name: string }
  /** Stands for whatever a caller gives for this parameter or type parameter. */
  | { is: 'given'; entity: Entity };

/** All that an expression may be. Empty for null, and for what depends only on itself. */
export type Values = readonly Value[];

export interface Target {
  entity: Entity;
  /** The object on which it was found. */
  self?: Instance | undefined;
  bindings?: Bindings | undefined;
}

export interface Missing {
  name: string;
  member: boolean;
  owner?: SymbolId | undefined;
  /** The types around a bare name, of which it might have been a member. */
  within?: SymbolId[];
  /** The type in which it was sought is known, whether or not it is a symbol. */
  certain?: boolean;
}

/** What a name leads to: definitions, or values that have none, such as a module. */
export interface Link {
  targets: readonly Target[];
  others: Values;
  missing?: Missing | undefined;
}

export const UNKNOWN: Values = [{ is: 'unknown' }];
/** The name of an outside function type. Its arguments are the result, and then the parameters. */
export const FUNCTION = '<function>';
export const NOWHERE: Link = { targets: [], others: [] };

export const outside = (name: string, ...args: Values[]): Values => [{ is: 'outside', name, args }];
export const linkToValues = (others: Values): Link => ({ targets: [], others });
export const isFound = (link: Link): boolean => link.targets.length > 0 || link.others.length > 0;
export const instanceOf = (of: Entity, sort: Instance['sort'], args: readonly Values[] = []): Instance => ({
  is: 'instance',
  of,
  args,
  sort,
});

/** A union larger than this says little, and would multiply the work at every step of a chain. */
const MAX_UNION = 10;

function same(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.is === 'instance') return b.is === a.is && a.of === b.of && a.sort === b.sort;
  if (a.is === 'defined' || a.is === 'given') return b.is === a.is && a.entity === b.entity;
  if (a.is === 'outside')
    return b.is === a.is && a.name === b.name && a.args[0] === b.args[0] && a.args[1] === b.args[1];
  if (a.is === 'module') return b.is === a.is && a.paths[0] === b.paths[0];
  return a.is === 'namespace' ? b.is === a.is && a.name === b.name : b.is === a.is;
}

/** The union of what `find` gives for each item. */
export function gather<T>(items: readonly T[] | undefined, find: (item: T) => Values): Values {
  if (!items) return [];
  const only = items[0];
  if (items.length === 1 && only !== undefined) return find(only);
  const all: Value[] = [];
  for (const item of items) {
    for (const value of find(item)) {
      if (all.some((other) => same(value, other))) continue;
      if (all.length === MAX_UNION) return [...all, ...UNKNOWN];
      all.push(value);
    }
  }
  return all;
}

export const union = (...parts: Values[]): Values => gather(parts, (part) => part);
export const isKnown = (value: Value): boolean => value.is !== 'unknown' && value.is !== 'given';

export const holdsOurs = (values: Values, depth = 0): boolean =>
  values.some(
    (value) =>
      value.is === 'instance' ||
      value.is === 'defined' ||
      (value.is === 'outside' && depth < 2 && value.args.some((arg) => holdsOurs(arg, depth + 1))),
  );

/** A name that one alternative has is not missing for the others; a receiver of unknown type still leaves doubt. */
export function mergeLinks(links: readonly Link[]): Link {
  if (links.length <= 1) return links[0] ?? NOWHERE;
  const targets: Target[] = [];
  for (const link of links) {
    for (const target of link.targets) {
      if (!targets.some(({ entity, self }) => entity === target.entity && self?.of === target.self?.of))
        targets.push(target);
    }
  }
  const doubt = links.find((link) => link.missing && !link.missing.owner && !link.missing.certain);
  const found = links.filter((link) => isFound(link) && !link.missing);
  const missing = doubt?.missing ?? (targets.length > 0 ? undefined : links.find((link) => link.missing)?.missing);
  return { targets, others: gather(doubt || found.length === 0 ? links : found, (link) => link.others), missing };
}

/** How a container is read. `key` is the first variable of a loop that can have two. */
export type Access = 'loop' | 'index' | 'key';
