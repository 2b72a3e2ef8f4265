import { type Ledger, ledgerBefore } from '../../history/ledger.ts';
import type { PersonId } from '../../history/people.ts';
import { type Choice, clearlyWins, fitChoices } from '../../model/choice-model.ts';
import { derived } from '../../model/derived.ts';
import { dot } from '../../model/logistic.ts';
import { candidatesFor, FEATURES, type Features, type Question } from './evidence.ts';
import shipped from './weights.json' with { type: 'json' };

/** Below this share, the few known reviews say more about how a commit was merged than about who reviews. */
const MIN_REVIEWED_SHARE = 0.1;

// Learning from the repository. Habits shift, so a narrow win often turns into a loss. Each case costs a first answer about a millisecond.
const [FEWEST_CASES, MOST_CASES] = [30, 150];
/** Past commits are asked about in groups, from the history before the group. */
const GROUP = 10;
const MOST_FILES = 50;
const LEARNING = { shrinkage: 0.005, steps: 30 };

export const showsReviews = (ledger: Ledger): boolean => ledger.reviewedShare >= MIN_REVIEWED_SHARE;

const rowOf = (features: Features) => FEATURES.map((name) => features[name]);

export const shippedWeights = (ledger: Ledger): number[] =>
  rowOf(showsReviews(ledger) ? shipped.reviewed : shipped.unreviewed);

/** The latest reviews as choices among the people known before them, newest first. A stack of commits is one choice. */
function pastChoices(ledger: Ledger): Choice[] {
  const reviewed = ledger.entries
    .slice(0, 10 * MOST_CASES)
    .filter(({ reviewers, paths }) => reviewers.length > 0 && paths.length > 0 && paths.length <= MOST_FILES)
    .filter(({ author }, at, all) => author !== all[at + 1]?.author)
    .slice(0, MOST_CASES);
  return [...Map.groupBy(reviewed, (_, at) => Math.floor(at / GROUP)).values()].flatMap((group) => {
    const before = ledgerBefore(ledger, Math.max(...group.map(({ index }) => index)));
    return group.map(({ paths, author, reviewers }) => {
      const candidates = candidatesFor(before, { files: paths, callers: [], author });
      const right = candidates.map(({ person }) => reviewers.includes(person));
      return { rows: candidates.map(({ features }) => rowOf(features)), right, weight: 1 };
    });
  });
}

/** The shipped weights, refitted on this repository's reviews if a fit on the older ones clearly wins on the newer ones. */
export const learnedWeights = derived((ledger: Ledger): number[] => {
  const start = shippedWeights(ledger);
  const choices = showsReviews(ledger) ? pastChoices(ledger) : [];
  if (choices.length < FEWEST_CASES) return start;
  const [newer, older] = [choices.slice(0, choices.length / 3), choices.slice(choices.length / 3)];
  const wins = clearlyWins(newer, fitChoices(older, start, LEARNING), start);
  return wins ? fitChoices(choices, start, LEARNING) : start;
});

/** Best first. The shares add up to one. */
export function rankPeople(
  ledger: Ledger,
  question: Question,
  weights = learnedWeights(ledger),
): { person: PersonId; share: number }[] {
  const scored = candidatesFor(ledger, question).map(({ person, features }) => ({
    person,
    odds: Math.exp(dot(weights, rowOf(features))),
  }));
  const total = scored.reduce((sum, { odds }) => sum + odds, 0);
  return scored
    .map(({ person, odds }) => ({ person, share: odds / total }))
    .sort((a, b) => b.share - a.share || a.person - b.person);
}
