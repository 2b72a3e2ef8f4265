import { candidatesFor, FEATURES, type Features, type Question } from './evidence.ts';
import type { Ledger } from '../../history/ledger.ts';
import type { PersonId } from '../../history/people.ts';
import fitted from './weights.json' with { type: 'json' };

export interface Weights {
  /** For a history that shows who reviewed or merged. */
  reviewed: Features;
  /** For one that shows only who wrote, as squash merges leave it. */
  unreviewed: Features;
}

/** Below this share, the few known reviews say more about how a commit was merged than about who reviews. */
const MIN_REVIEWED_SHARE = 0.1;

export const showsReviews = (ledger: Ledger): boolean => ledger.reviewedShare >= MIN_REVIEWED_SHARE;

/** Best first. The shares add up to one. */
export function rankPeople(
  ledger: Ledger,
  question: Question,
  model: Weights = fitted,
): { person: PersonId; share: number }[] {
  const weights = showsReviews(ledger) ? model.reviewed : model.unreviewed;
  const scored = candidatesFor(ledger, question).map(({ person, features }) => ({
    person,
    odds: Math.exp(FEATURES.reduce((sum, name) => sum + weights[name] * features[name], 0)),
  }));
  const total = scored.reduce((sum, { odds }) => sum + odds, 0);
  return scored
    .map(({ person, odds }) => ({ person, share: odds / total }))
    .sort((a, b) => b.share - a.share || a.person - b.person);
}
