// Refits src/impact/reviewers/weights.json. Usage: node src/evals/reviewers/fit.ts CLONES
import { writeFile } from 'node:fs/promises';
import { candidatesFor, FEATURES } from '../../impact/reviewers/evidence.ts';
import { showsReviews } from '../../impact/reviewers/rank.ts';
import type { View } from './cases.ts';
import { type Choice, fitChoices } from './choice-model.ts';
import { FITTED_ON, loadCases } from './suite.ts';

/** Each repository counts the same whatever its size, but a merge says less about review than a trailer does. */
const WORTH = { trailers: 1, mergers: 0.25 };

function choicesOf(views: View[], worth: number): Choice[] {
  return views.map((view) => {
    const candidates = candidatesFor(view.ledger, view.question);
    return {
      rows: candidates.map(({ features }) => FEATURES.map((name) => features[name])),
      right: candidates.map(({ person }) => view.isRight(person)),
      weight: worth / views.length,
    };
  });
}

function fit(choices: Choice[]): Record<string, number> {
  const weights = fitChoices(choices, FEATURES.length);
  return Object.fromEntries(FEATURES.map((name, index) => [name, Number(weights[index]?.toFixed(3))]));
}

const reviewed: Choice[] = [];
const unreviewed: Choice[] = [];
for (const pinned of FITTED_ON) {
  const cases = await loadCases(process.argv[2] ?? '.', pinned);
  const withReviews = cases.map(({ asItWas }) => asItWas).filter(({ ledger }) => showsReviews(ledger));
  reviewed.push(...choicesOf(withReviews, WORTH[pinned.truth]));
  unreviewed.push(
    ...choicesOf(
      cases.map(({ squashed }) => squashed),
      WORTH[pinned.truth],
    ),
  );
  console.error(`${pinned.repo}: ${cases.length} cases`);
}
const text = `${JSON.stringify({ reviewed: fit(reviewed), unreviewed: fit(unreviewed) }, undefined, 2)}\n`;
await writeFile(new URL('../../impact/reviewers/weights.json', import.meta.url), text);
console.log(text);
