import { outwardUses } from './faults.ts';
import type { ContractLink, Contracts } from './join.ts';

/** The uses in one repository of what another provides. */
export const linksBetween = (user: Contracts, provider: Contracts): ContractLink[] =>
  [...provider.kinds].flatMap(([kind, { match }]) =>
    outwardUses(user, kind)
      .map((use) => ({ use, ...match(use, true) }))
      .filter(({ found }) => found.length > 0),
  );
