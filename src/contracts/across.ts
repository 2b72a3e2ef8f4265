import type { Graph } from '../model/graph.ts';
import { outwardUses } from './faults.ts';
import { type ContractLink, joinedKind } from './join.ts';
import { KINDS } from './kinds.ts';

/** The uses in one repository of what another provides. Only the kinds that are asked for are joined in the provider. */
export const linksBetween = (user: Graph, provider: Graph): ContractLink[] =>
  KINDS.flatMap((kind) =>
    outwardUses(joinedKind(user, kind))
      .map((use) => ({ use, ...joinedKind(provider, kind).match(use, true) }))
      .filter(({ found }) => found.length > 0),
  );
