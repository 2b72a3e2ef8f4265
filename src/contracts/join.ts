import { derived } from '../model/derived.ts';
import type { Graph } from '../model/graph.ts';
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

const held = derived((_: Graph): { contracts?: Contracts } => ({}));

/** It depends on nothing but each file's stored facts, so an update gives what a fresh index gives. */
export function contractsOf(graph: Graph): Contracts {
  const slot = held(graph);
  if (slot.contracts) return slot.contracts;
  const kinds = joinKinds(graph, KINDS);
  const all = [...kinds.values()];
  return (slot.contracts = {
    kinds,
    provisions: all.flatMap(({ provisions }) => provisions),
    links: all.flatMap(({ uses, match }) => uses.map((use) => ({ use, ...match(use) }))),
  });
}

/** Spares a graph that was made from another's contracts a second join. */
export function inheritContracts(graph: Graph, from: Graph): void {
  held(graph).contracts = contractsOf(from);
}
