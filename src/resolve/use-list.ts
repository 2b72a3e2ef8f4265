import { hasOverloads } from '../languages/language.ts';
import { FLAG, isFunction, isType } from '../model/facts.ts';
import type { CallShape, Relation, UnresolvedUse, Use } from '../model/graph.ts';
import { type Arguments, parametersOf } from './overloads.ts';
import { type Entity, entitiesAt, idOf } from './units.ts';
import type { Missing, Target } from './values.ts';

/** One place in the text that uses something. */
export interface Site {
  from: string;
  line: number;
  call?: CallShape | undefined;
  args?: Arguments | undefined;
}

const takesReceiver = ({ unit, parameters }: Entity) =>
  entitiesAt(unit, parameters).some(({ flags }) => flags & FLAG.receiver);

/** A generated file may hold thousands of uses on one line, so only the latest are compared. */
const MAX_COMPARED = 64;

const sameSite = (a: Use | UnresolvedUse, b: Use | UnresolvedUse) =>
  a.relation === b.relation &&
  a.from === b.from &&
  (a.call === b.call ||
    (a.call?.positional === b.call?.positional && a.call?.keywords?.join() === b.call?.keywords?.join()));
const sameUse = (a: Use, b: Use) => a.to === b.to && a.receiver === b.receiver && sameSite(a, b);
const sameMiss = (a: UnresolvedUse, b: UnresolvedUse) => a.name === b.name && sameSite(a, b);

function isNew<T extends { line: number }>(byLine: Map<number, T[]>, item: T, same: (a: T, b: T) => boolean): boolean {
  const others = byLine.get(item.line);
  if (others?.some((other) => same(item, other))) return false;
  if (!others) byLine.set(item.line, [item]);
  else if (others.push(item) > MAX_COMPARED) others.shift();
  return true;
}

/** Gathers a file's uses, each once. */
export class UseList {
  readonly uses: Use[] = [];
  readonly unresolved: UnresolvedUse[] = [];
  readonly #usesAt = new Map<number, Use[]>();
  readonly #unresolvedAt = new Map<number, UnresolvedUse[]>();

  add(site: Site, { entity, self }: Target, relation: Relation, inferred = false): void {
    const to = idOf(entity);
    if (!to) return;
    // `Trait::method(x)` runs the method of whatever `x` is.
    const onInterface = self?.sort === 'static' && self.of.kind === 'interface' && takesReceiver(entity);
    // `Shape::area` is the method of whatever shape it is later handed.
    const unbound =
      relation === 'references' &&
      self?.sort === 'static' &&
      hasOverloads(entity.unit.language) &&
      !(entity.flags & FLAG.static);
    const open =
      self &&
      (self.sort === 'declared' || self.sort === 'own' || onInterface || unbound) &&
      !isFinal(self.of) &&
      !isType(entity);
    const receiver = open ? idOf(self.of) : undefined;
    const typed =
      inferred || (self !== undefined && self.sort !== 'static' && self.sort !== 'super' && self.of.kind !== 'object');
    const use: Use = { from: site.from, to, relation, confidence: typed ? 'typed' : 'exact', line: site.line };
    if (receiver) use.receiver = receiver;
    if (site.call && (relation === 'calls' || relation === 'constructs')) use.call = shapeFor(site.call, entity, self);
    if (isNew(this.#usesAt, use, sameUse)) this.uses.push(use);
  }

  miss(site: Site, { name, member, owner, within = [] }: Missing, relation: Relation): void {
    if (!name) return;
    const use: UnresolvedUse = { from: site.from, name, relation, line: site.line, member };
    if (owner) use.owner = owner;
    if (site.call) use.call = site.call;
    if (!isNew(this.#unresolvedAt, use, sameMiss)) return;
    this.unresolved.push(use, ...within.map((type) => ({ ...use, member: true, owner: type })));
  }
}

/** `Base.method(self, a)` passes the receiver as an argument; a signature does not count it. */
function shapeFor(call: CallShape, entity: Entity, self: Target['self']): CallShape {
  if (!self || !isFunction(entity)) return call;
  const counted = parametersOf({ entity, self }).length - parametersOf({ entity }).length;
  return counted > 0 ? { ...call, positional: Math.max(call.positional - 1, 0) } : call;
}

const isFinal = (type: Entity): boolean => (type.flags & FLAG.final) !== 0;
