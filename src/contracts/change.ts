import type { Graph } from '../model/graph.ts';
import { symbolId } from '../model/symbol-id.ts';
import type { Kind, Provision } from './contract.ts';
import { type Joined, joinedKind, joinKinds } from './join.ts';
import { prefixOf } from './keys.ts';
import type { OtherVersion } from './surroundings.ts';

/** One kind of contract on both sides of a change. */
export class KindChange {
  readonly kind: Kind;
  readonly before: Joined;
  readonly after: Joined;
  /** The provisions that exist on one side only. */
  readonly gone: Provision[];
  readonly added: Provision[];
  readonly sides: Sides;
  readonly #old: Set<string>;
  readonly #fresh: Set<string>;

  constructor(kind: Kind, before: Joined, after: Joined, sides: Sides) {
    this.kind = kind;
    this.before = before;
    this.after = after;
    this.sides = sides;
    this.#old = new Set(before.provisions.map(this.identityOf));
    this.#fresh = new Set(after.provisions.map(this.identityOf));
    this.gone = before.provisions.filter((provision) => !this.stays(provision));
    this.added = after.provisions.filter((provision) => !this.existed(provision));
  }

  /** The same for a provision or a use on both sides, also if its file moves. */
  readonly identityOf = ({ path, key, group }: Pick<Provision, 'path' | 'key' | 'group'>): string =>
    `${symbolId(this.sides.moves.get(path) ?? path, key)} ${group}`;

  existed(provision: Provision): boolean {
    return this.#old.has(this.identityOf(provision));
  }

  stays(provision: Provision): boolean {
    return this.#fresh.has(this.identityOf(provision));
  }

  /** A column of a table that is gone. The users of the table are told in its place. */
  goesWithItsWhole({ partOf }: Provision): boolean {
    return partOf !== undefined && this.gone.some(({ key }) => key === partOf);
  }

  /** The provision with another key that took the place of one that is gone. */
  successorOf(old: Provision): Provision | undefined {
    const path = this.sides.moves.get(old.path) ?? old.path;
    const handler = old.handlers?.[0];
    const heirs = this.added.filter((fresh) => {
      if (fresh.key === old.key || prefixOf(fresh.key) !== prefixOf(old.key)) return false;
      if (fresh.formerly !== undefined) return fresh.formerly === old.key;
      const hasSameHandler = handler !== undefined && !handler.endsWith('>') && fresh.handlers?.[0] === handler;
      return fresh.path === path && (fresh.line === old.line || hasSameHandler);
    });
    // One line may provide several keys, as a router that is mounted twice does.
    const shared = ({ key }: Provision) => key.split('').findIndex((letter, at) => letter !== old.key[at]);
    return heirs.sort((a, b) => shared(b) - shared(a))[0];
  }
}

export interface Sides {
  /** The changed files that the index holds from after the change, as they were before it; and the reverse. */
  before: readonly OtherVersion[];
  after: readonly OtherVersion[];
  /** The new path of each moved file. */
  moves: ReadonlyMap<string, string>;
  /** The files that it adds or edits, under their new paths, and those that it deletes. */
  written: ReadonlySet<string>;
  deleted: ReadonlySet<string>;
}

export function compareKinds(graph: Graph, kinds: readonly Kind[], sides: Sides): KindChange[] {
  const join = (versions: readonly OtherVersion[]) =>
    versions.length > 0
      ? joinKinds(graph, kinds, versions)
      : new Map(kinds.map((kind) => [kind, joinedKind(graph, kind)]));
  const [before, after] = [join(sides.before), join(sides.after)];
  return kinds.flatMap((kind) => {
    const [old, fresh] = [before.get(kind), after.get(kind)];
    return old && fresh ? new KindChange(kind, old, fresh, sides) : [];
  });
}
