import { fitChoices } from '../../src/model/choice-model.ts';
import { candidatesFor, FEATURES } from '../../src/impact/reviewers/evidence.ts';
import { showsReviews } from '../../src/impact/reviewers/rank.ts';
import { SUITES, loadCases } from './suites.js';

/** Each repository counts the same whatever its size, but a merge says less about review than a trailer does. */
const WORTH = { trailers: 1, mergers: 0.25 };

function choicesOf(views, worth) {
  return views.map((view) => {
    const candidates = candidatesFor(view.ledger, view.question);
    return {
      rows: candidates.map(({ features }) => FEATURES.map((name) => features[name])),
      right: candidates.map(({ person }) => view.isRight(person)),
      weight: worth / views.length,
    };
  });
}

function fit(choices) {
  const weights = fitChoices(
    choices,
    FEATURES.map(() => 0),
  );
  return Object.fromEntries(FEATURES.map((name, index) => [name, Number(weights[index].toFixed(3))]));
}

/** The contents of src/impact/reviewers/weights.json. */
export async function fitReviewers(clones) {
  const [reviewed, unreviewed] = [[], []];
  for (const pinned of SUITES.fit) {
    const cases = await loadCases(pinned, clones);
    const withReviews = cases.map(({ asItWas }) => asItWas).filter(({ ledger }) => showsReviews(ledger));
    const squashed = cases.map((item) => item.squashed);
    reviewed.push(...choicesOf(withReviews, WORTH[pinned.truth]));
    unreviewed.push(...choicesOf(squashed, WORTH[pinned.truth]));
    console.error(`${pinned.repository}: ${cases.length} cases`);
  }
  return { reviewed: fit(reviewed), unreviewed: fit(unreviewed) };
}
