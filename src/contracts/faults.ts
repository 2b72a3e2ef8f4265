import type { KindChange } from './change.ts';
import type { ContractUse, Place, Provision } from './contract.ts';
import type { Contracts } from './join.ts';
import { describeKey, nameIn, prefixOf, rulesOf } from './keys.ts';

/** A place that no longer agrees with a contract. Its path and line are those after the change. */
export interface Fault {
  place: Place & { mapped?: boolean | undefined };
  key: string;
  /** The id of what changed. */
  cause: { path: string; symbol: string };
  why: string;
  misfit: boolean;
  sure: boolean;
}

const VERBS = { requests: 'requests', loads: 'loads', names: 'uses' };
const causeOf = ({ path, key, symbol, alias }: Provision) => ({ path, symbol: alias ? symbol : key });

function fateOf(change: KindChange, lost: Provision, remains: boolean): string {
  const successor = change.successorOf(lost);
  if (!remains) return successor ? `which is now ${nameIn(successor.key)}` : 'which is gone';
  return successor ? `which is now ${nameIn(successor.key)} in ${successor.path}` : `which ${lost.path} no longer has`;
}

function faultOf(change: KindChange, use: ContractUse, foreign: boolean): Fault | undefined {
  const [old, fresh] = [change.before.match(use, foreign), change.after.match(use, foreign)];
  const kept = new Set(fresh.found.map(change.identityOf));
  const lost = old.found.find((provision) => !kept.has(change.identityOf(provision)));
  if (!lost) return undefined;
  const isReplaced = fresh.found.some((provision) => !change.existed(provision));
  if (isReplaced && (fresh.sure || !old.sure)) return undefined;

  const remains = old.found.some((provision) => kept.has(change.identityOf(provision)));
  const isRenamed = change.successorOf(lost) !== undefined;
  if (use.optional && !isRenamed && remains) return undefined;
  const isCertain = isRenamed || (remains ? rulesOf(lost.key).copies === true : !use.optional);
  const fate = isReplaced ? 'whose prefix can no longer be told' : fateOf(change, lost, remains);
  const why = `${use.loose ? 'uses' : VERBS[use.relation]} ${describeKey(lost.key)}, ${fate}`;
  return {
    place: use,
    key: lost.key,
    cause: causeOf(lost),
    why,
    misfit: isCertain && old.sure && !isReplaced,
    sure: old.sure,
  };
}

/** The other copies of a definition that was changed in one place. */
function staleCopies(change: KindChange): Fault[] {
  const added = new Set(change.added.map(({ key }) => key));
  const gone = new Map(
    change.gone.flatMap((lost) => (rulesOf(lost.key).copies && !added.has(lost.key) ? [[lost.key, lost]] : [])),
  );
  return change.after.provisions.flatMap((copy) => {
    const lost = gone.get(copy.key);
    if (!lost || (lost.group !== undefined && lost.group !== copy.group)) return [];
    const why = `still defines ${describeKey(copy.key)}, ${fateOf(change, lost, true)}`;
    return { place: copy, key: copy.key, cause: causeOf(lost), why, misfit: false, sure: true };
  });
}

/** The providers of a key whose last user the change takes away. */
function orphans({ before, after, identityOf }: KindChange): Fault[] {
  const usersOf = ({ uses, match }: typeof before) =>
    new Map(
      uses
        .filter((use) => rulesOf(use.key).orphan && !use.passive)
        .flatMap((use) => match(use).found.map((provision) => [identityOf(provision), use])),
    );
  const [old, fresh] = [usersOf(before), usersOf(after)];
  return after.provisions.flatMap((provision) => {
    const { key } = provision;
    const user = fresh.has(identityOf(provision)) ? undefined : old.get(identityOf(provision));
    if (!user) return [];
    const why = `${rulesOf(key).orphan} ${describeKey(key)}, which ${user.path} no longer uses`;
    return { place: provision, key, cause: user, why, misfit: false, sure: true };
  });
}

/** The new uses of keys that should exist and do not. */
function unprovided({ before, after, identityOf }: KindChange): Fault[] {
  const { whyMissing } = after;
  if (!whyMissing) return [];
  const isMissing = (side: typeof before, use: ContractUse) =>
    side.match(use).found.length === 0 && side.whyMissing?.(use);
  const old = new Set(before.uses.map(identityOf));
  // Where some were missing already, we do not see all that provides them.
  const unclear = new Set(before.uses.flatMap((use) => (isMissing(before, use) ? use.path : [])));
  return after.uses.flatMap((use) => {
    const why = old.has(identityOf(use)) || unclear.has(use.path) ? undefined : isMissing(after, use);
    return why ? { place: { ...use, mapped: false }, key: use.key, cause: use, why, misfit: true, sure: true } : [];
  });
}

/** All that a change leaves at odds with the contracts of its own repository. */
export const faultsOf = (change: KindChange): Fault[] => [
  ...(change.gone.length > 0 || change.kind.namesCode
    ? change.after.uses.flatMap((use) => faultOf(change, use, false) ?? [])
    : []),
  ...staleCopies(change),
  ...orphans(change),
  ...unprovided(change),
];

/** The uses of one kind that another repository may provide for. One that has its own copy of a schema still does. */
export function outwardUses(contracts: Contracts, kind: KindChange['kind']): ContractUse[] {
  const joined = contracts.kinds.get(kind);
  return (joined?.uses ?? []).filter((use) => {
    const isCopied = /^(proto|rpc|graphql)$/.test(prefixOf(use.key));
    return rulesOf(use.key).shared && (isCopied || joined?.match(use).found.every(({ standIn }) => standIn));
  });
}

/** What a change breaks in another repository, at that one's indexed lines. */
export const faultsIn = (other: Contracts, changes: readonly KindChange[]): Fault[] =>
  changes.flatMap((change) =>
    change.gone.length > 0 ? outwardUses(other, change.kind).flatMap((use) => faultOf(change, use, true) ?? []) : [],
  );
