// Scores the shipped weights. Usage: node src/evals/reviewers/measure.ts CLONES [--fitted]
import { parseArgs } from 'node:util';
import type { PersonId } from '../../impact/reviewers/people.ts';
import { rankPeople } from '../../impact/reviewers/rank.ts';
import type { View } from './cases.ts';
import { FITTED_ON, HELD_OUT, loadCases } from './suite.ts';

const model = ({ ledger, question }: View) => rankPeople(ledger, question).map(({ person }) => person);

/** The baseline: whoever reviewed most of the last 100 reviewed commits. */
function busiest({ ledger, question }: View): PersonId[] {
  const reviews = ledger.entries
    .filter(({ reviewers }) => reviewers.length > 0)
    .slice(0, 100)
    .flatMap(({ reviewers }) => reviewers);
  return [...Map.groupBy(reviews, (person) => person)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([person]) => person)
    .filter((person) => person !== question.author);
}

function score(views: View[], rank: (view: View) => PersonId[]): string {
  const places = views.map((view) => rank(view).findIndex((person) => view.isRight(person)));
  const within = (count: number) => (100 * places.filter((place) => place >= 0 && place < count).length) / views.length;
  return `${within(1).toFixed(1)} / ${within(3).toFixed(1)}`;
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { fitted: { type: 'boolean' } } });
const rows: Record<string, object> = {};
for (const pinned of values.fitted ? FITTED_ON : HELD_OUT) {
  const cases = await loadCases(positionals[0] ?? '.', pinned);
  const views = cases.map(({ asItWas }) => asItWas);
  rows[pinned.repo] = {
    truth: pinned.truth,
    cases: cases.length,
    aftershock: score(views, model),
    'from authorship alone': score(
      cases.map(({ squashed }) => squashed),
      model,
    ),
    'busiest reviewers': score(views, busiest),
  };
}
console.log('A real reviewer is first / among the first three, in percent of commits.');
console.table(rows);
