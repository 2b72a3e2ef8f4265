import { perSource } from '../model/derived.ts';
import type { Graph } from '../model/graph.ts';
import type { KindChange } from './change.ts';
import type { ContractUse, Place, Provision } from './contract.ts';
import { type Joined, joinedKind } from './join.ts';
import { describeKey, nameIn, prefixOf, rulesOf } from './keys.ts';
import { once } from './surroundings.ts';

/** A place that no longer agrees with a contract. Its path and line are those after the change. */
export interface Fault {
  place: Place & { mapped?: boolean | undefined; generated?: boolean | undefined };
  key: string;
  /** The id of what changed. */
  cause: { path: string; symbol: string };
  why: string;
  misfit: boolean;
  sure: boolean;
}

const verbOf = ({ generated, relation, loose }: ContractUse) =>
  generated ? 'was generated with' : relation === 'requests' && !loose ? 'requests' : 'uses';
const causeOf = ({ path, key, symbol, alias }: Provision) => ({ path, symbol: alias ? symbol : key });

function fateOf(change: KindChange, lost: Provision, remains: boolean): string {
  const successor = change.successorOf(lost);
  if (!remains) return successor ? `which is now ${nameIn(successor.key)}` : 'which is gone';
  return successor ? `which is now ${nameIn(successor.key)} in ${successor.path}` : `which ${lost.path} no longer has`;
}

function faultOf(change: KindChange, use: ContractUse, foreign: boolean): Fault | undefined {
  const [old, fresh] = [change.before.match(use, foreign), change.after.match(use, foreign)];
  const lost = old.found.find((provision) => !change.stays(provision) && !provision.incidental);
  if (!lost || change.goesWithItsWhole(lost)) return undefined;
  const isReplaced = fresh.found.some((provision) => !change.existed(provision));
  if (isReplaced && (fresh.sure || !old.sure)) return undefined;

  const remains = old.found.some((provision) => change.stays(provision) && !provision.incidental);
  const { copies = false, unsure = 'which may be another one now' } = rulesOf(lost.key);
  // To delete one copy as a whole leaves the key as it was.
  if (copies && remains && change.sides.deleted.has(lost.path)) return undefined;
  const isRenamed = change.successorOf(lost) !== undefined;
  if (use.optional && !isRenamed && remains) return undefined;
  const isCertain = use.optional ? isRenamed && !remains : isRenamed || !remains || copies;
  // Nothing shows that a string which only looks like the key is ever sent or looked up.
  const isOnlyText = use.loose === true && use.relation === 'names';
  const fate = isReplaced ? unsure : fateOf(change, lost, remains);
  const why = `${verbOf(use)} ${describeKey(lost.key)}, ${fate}`;
  return {
    place: use,
    key: lost.key,
    cause: causeOf(lost),
    why,
    misfit: isCertain && old.sure && !isReplaced && !isOnlyText,
    sure: old.sure,
  };
}

/** The other copies of a definition that was changed in one place. */
function staleCopies(change: KindChange): Fault[] {
  const added = new Set(change.added.map(({ key }) => key));
  const gone = new Map(
    change.gone
      .filter(({ key, path }) => rulesOf(key).copies && !added.has(key) && !change.sides.deleted.has(path))
      .filter((lost) => !change.goesWithItsWhole(lost))
      .map((lost) => [lost.key, lost]),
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
    const { orphan, madeBy } = rulesOf(key);
    const why = `${orphan} ${describeKey(key)}, which ${user.path} no longer uses${madeBy ? `; no ${madeBy} drops it` : ''}`;
    return { place: provision, key, cause: user, why, misfit: false, sure: true };
  });
}

/** The fields that a change adds or reshapes, and whose provider it leaves as it was: a model with no migration. */
function unprovided({ before, after, identityOf, sides }: KindChange): Fault[] {
  const isMapped = ({ key, mapped }: ContractUse) => mapped && rulesOf(key).madeBy;
  const old = new Map(before.uses.filter(isMapped).map((use) => [identityOf(use), use]));
  const keys = new Set([...old.values()].map(({ key }) => key));
  // Where some were missing already, we do not see all that provides them.
  const byFile = Map.groupBy(old.values(), ({ path }) => sides.moves.get(path) ?? path);
  const isClear = once((path) => (byFile.get(path) ?? []).every((use) => before.match(use).found.length > 0));
  const isAttempted = [...sides.written].some((path) => after.mayProvide?.(path));
  return after.uses.filter(isMapped).flatMap((use) => {
    const [{ key }, former] = [use, old.get(identityOf(use))];
    const fault = { place: { ...use, mapped: false }, key, cause: use, sure: true };
    const [what, maker] = [describeKey(key), rulesOf(key).madeBy];
    if (after.match(use).found.length > 0) {
      const isReshaped = former !== undefined && former.shape !== use.shape && !isAttempted;
      return isReshaped ? { ...fault, why: `changes ${what}, and no ${maker} does`, misfit: false } : [];
    }
    if (keys.has(key) || !isClear(use.path) || !after.isExpected?.(use)) return [];
    // What came with the change may add it in a way that we cannot read.
    return { ...fault, why: `needs ${what}, which no ${maker} adds`, misfit: !isAttempted };
  });
}

/** A generated file that the change does not touch still holds the names from before it. */
const usesLeftBy = ({ before, after, sides }: KindChange): ContractUse[] => [
  ...after.uses.filter(({ generated }) => !generated),
  ...before.uses.filter(
    ({ generated, path }) =>
      generated && !sides.written.has(path) && !sides.deleted.has(path) && (sides.moves.get(path) ?? path) === path,
  ),
];

/** All that a change leaves at odds with the contracts of its own repository. */
export const faultsOf = (change: KindChange): Fault[] => [
  ...(change.gone.length > 0 || change.kind.namesCode
    ? usesLeftBy(change).flatMap((use) => faultOf(change, use, false) ?? [])
    : []),
  ...staleCopies(change),
  ...orphans(change),
  ...unprovided(change),
];

/** The uses of one kind that another repository may provide for. One that has its own copy of a schema still does. */
export const outwardUses = perSource(({ uses, match }: Joined): ContractUse[] =>
  uses.filter((use) => {
    const isCopied = /^(proto|rpc|graphql)$/.test(prefixOf(use.key));
    return rulesOf(use.key).shared && (isCopied || match(use).found.every(({ standIn }) => standIn));
  }),
);

/** What a change breaks in another repository, at that one's indexed lines. */
export const faultsIn = (other: Graph, changes: readonly KindChange[]): Fault[] =>
  changes.flatMap((change) =>
    change.gone.length > 0
      ? outwardUses(joinedKind(other, change.kind)).flatMap((use) => faultOf(change, use, true) ?? [])
      : [],
  );
