// Scores the shipped reviewer weights. Usage: node evals/reviewers/measure.js [--clones DIR] [--fitted]
import { parseArgs } from 'node:util';
import { rankPeople } from '../../src/impact/reviewers/rank.ts';
import { printTable } from '../table.js';
import { SUITES, loadCases } from './suites.js';

const model = ({ ledger, question }) => rankPeople(ledger, question).map(({ person }) => person);

/** The baseline: whoever reviewed most of the last 100 reviewed commits. */
function busiest({ ledger, question }) {
  const reviews = ledger.entries
    .filter(({ reviewers }) => reviewers.length > 0)
    .slice(0, 100)
    .flatMap(({ reviewers }) => reviewers);
  return [...Map.groupBy(reviews, (person) => person)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([person]) => person)
    .filter((person) => person !== question.author);
}

function score(views, rank) {
  const places = views.map((view) => rank(view).findIndex((person) => view.isRight(person)));
  const within = (count) => (100 * places.filter((place) => place >= 0 && place < count).length) / views.length;
  return `${within(1).toFixed(1)} / ${within(3).toFixed(1)}`;
}

const { values } = parseArgs({ options: { clones: { type: 'string' }, fitted: { type: 'boolean' } } });
const rows = [];
for (const pinned of values.fitted ? SUITES.fit : SUITES.test) {
  const cases = await loadCases(pinned, values.clones);
  const [views, squashed] = [cases.map((item) => item.asItWas), cases.map((item) => item.squashed)];
  const scores = [score(views, model), score(squashed, model), score(views, busiest)];
  rows.push([pinned.repository, pinned.truth, cases.length, ...scores]);
}
printTable(
  'Reviewers',
  ['Repository', 'Truth', 'Cases', 'Aftershock', 'From authorship alone', 'Busiest reviewers'],
  rows,
);
