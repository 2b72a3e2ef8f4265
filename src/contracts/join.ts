import { derived } from '../model/derived.ts';
import type { Graph } from '../model/graph.ts';
import { sure } from '../model/sure.ts';
import type { ContractUse, Gathered, Kind, Match, Matcher, Provision } from './contract.ts';
import { KINDS } from './kinds.ts';
import { type OtherVersion, surroundingsOf } from './surroundings.ts';

export type Joined = Gathered & { match: Matcher };

export interface ContractLink extends Match {
  use: ContractUse;
}

/** All the contracts of one version of a repository. */
export interface Contracts {
  kinds: ReadonlyMap<Kind, Joined>;
  provisions: readonly Provision[];
  /** One for each use. `found` is empty where nothing in this repository provides the key. */
  links: readonly ContractLink[];
}

function byKey(provisions: readonly Provision[]): Matcher {
  const groups = Map.groupBy(provisions, ({ key }) => key);
  return ({ key }) => ({ found: groups.get(key) ?? [], sure: true });
}

/** Joins some kinds, for the indexed files with `versions` laid over them. */
export function joinKinds(graph: Graph, kinds: readonly Kind[], versions: readonly OtherVersion[] = []) {
  const repository = surroundingsOf(graph, versions);
  return new Map(
    kinds.map((kind): [Kind, Joined] => {
      const gathered = kind.gather(repository.filesWith(kind.topic), repository);
      return [kind, { ...gathered, match: gathered.match ?? byKey(gathered.provisions) }];
    }),
  );
}

const joined = derived((graph: Graph) => derived((kind: Kind) => sure(joinKinds(graph, [kind]).get(kind))));

/** One kind of the indexed contracts. */
export const joinedKind = (graph: Graph, kind: Kind): Joined => joined(graph)(kind);

export const linksOf = ({ uses, match }: Joined): ContractLink[] => uses.map((use) => ({ use, ...match(use) }));

/** It depends on nothing but each file's stored facts, so an update gives what a fresh index gives. */
export const contractsOf = derived((graph: Graph): Contracts => {
  const kinds = new Map(KINDS.map((kind) => [kind, joinedKind(graph, kind)]));
  const all = [...kinds.values()];
  return { kinds, provisions: all.flatMap(({ provisions }) => provisions), links: all.flatMap(linksOf) };
});
