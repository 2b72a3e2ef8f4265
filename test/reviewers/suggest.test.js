import assert from 'node:assert/strict';
import { test } from 'node:test';
import { casesFrom } from '../../src/evals/reviewers/cases.ts';
import { fitChoices } from '../../src/model/choice-model.ts';
import { buildLedger } from '../../src/history/ledger.ts';
import { learnedWeights, rankPeople, shippedWeights } from '../../src/impact/reviewers/rank.ts';
import { suggestReviewers } from '../../src/impact/reviewers/suggest.ts';
import { indexed } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';

const sign = (name) => `${name} <${name.toLowerCase()}@example.com>`;
let edits = 0;

/** Commits an edit that its author also commits, so that only `reviewer` accepts it. */
function edit(repo, path, author, { reviewer, text = `# ${edits++}\n`, daysLater = 4 } = {}) {
  const message = reviewer ? `Edit\n\nReviewed-by: ${sign(reviewer)}` : 'Edit';
  repo.commit({ [path]: text }, { author: sign(author), message, daysLater });
  repo.git(
    '-c',
    `user.name=${author}`,
    '-c',
    `user.email=${author.toLowerCase()}@example.com`,
    'commit',
    '-q',
    '--amend',
    '--no-edit',
  );
}

async function ask(repo, path, { author, ...options } = {}) {
  return suggestReviewers(await indexed(repo), { files: [{ path, status: 'modified', nodes: [] }], author }, options);
}
const names = (reviewers) => reviewers.map(({ name }) => name);

test('whoever reviewed the file comes before a busier reviewer of other code, with the counts', async () => {
  const repo = scratchRepo();
  for (let round = 0; round < 3; round++) {
    edit(repo, 'db/a.py', 'Writer', { reviewer: 'Storage' });
    edit(repo, 'ui/b.py', 'Writer', { reviewer: 'Frontend' });
  }
  edit(repo, 'ui/b.py', 'Writer', { reviewer: 'Frontend' });
  const reviewers = await ask(repo, 'db/a.py', { author: 'WRITER@example.com' });
  assert.deepEqual(names(reviewers), ['Storage', 'Frontend']);
  assert.deepEqual(reviewers[0], {
    name: 'Storage',
    email: 'storage@example.com',
    reasons: [
      'reviewed 3 of the last 3 commits to db/a.py (latest 2025-07-05)',
      'reviewed 3 of the last 7 commits by this author',
    ],
  });
  assert.equal((await ask(repo, 'db/new.py'))[0].name, 'Storage');
});

test('each author gets their usual reviewer', async () => {
  const repo = scratchRepo();
  for (let round = 0; round < 3; round++) {
    edit(repo, 'a.py', 'North', { reviewer: 'Northern' });
    edit(repo, 'a.py', 'South', { reviewer: 'Southern' });
  }
  assert.equal((await ask(repo, 'a.py', { author: 'North' }))[0].name, 'Northern');
  assert.equal((await ask(repo, 'a.py', { author: 'South' }))[0].name, 'Southern');
});

test('with no trailers, whoever merged the pull request reviewed it, and whoever caught a branch up did not', async () => {
  const repo = scratchRepo();
  edit(repo, 'b.py', 'Writer');
  for (const [merger, title] of [
    ['Maintainer', 'Merge pull request #1 from fork/topic'],
    ['Puller', "Merge branch 'main' of example.com:a/b"],
  ]) {
    repo.git('checkout', '-qB', 'topic');
    edit(repo, 'a.py', 'Writer');
    repo.git('checkout', '-q', 'main');
    repo.git(
      '-c',
      `user.name=${merger}`,
      '-c',
      `user.email=${merger}@example.com`,
      'merge',
      '-q',
      '--no-ff',
      '-m',
      title,
      'topic',
    );
  }
  const reviewers = await ask(repo, 'a.py', { author: 'Writer' });
  assert.deepEqual(names(reviewers), ['Maintainer']);
  assert.match(reviewers[0].reasons[0], /^merged 1 of the last 2 commits to a\.py/);
});

test('with authorship alone, the authors of the file come first, across a rename, then those of its callers, and no passer-by', async () => {
  const repo = scratchRepo();
  const text = 'def load():\n    return 1\n';
  edit(repo, 'db/old.py', 'Expert', { text });
  repo.git('mv', 'db/old.py', 'db/core.py');
  edit(repo, 'db/core.py', 'Mover', { text });
  edit(repo, 'app/main.py', 'Caller', { text: 'from db.core import load\n\ndef run():\n    load()\n' });
  edit(repo, 'site/index.py', 'Stranger');
  const reviewers = await ask(repo, 'db/core.py', { author: 'Mover' });
  assert.deepEqual(names(reviewers), ['Expert', 'Caller']);
  assert.equal(reviewers[1].reasons[0], 'wrote the last commit to app/main.py, which uses the changed code');
});

test('bots are left out, and people long gone while anyone else is active', async () => {
  const repo = scratchRepo();
  for (let commits = 0; commits < 3; commits++) edit(repo, 'a.py', 'Founder');
  edit(repo, 'a.py', 'Dependabot', { daysLater: 500 });
  edit(repo, 'b.py', 'Newcomer');
  assert.deepEqual(names(await ask(repo, 'a.py')), ['Newcomer']);
  assert.deepEqual(names(await ask(repo, 'a.py', { author: 'newcomer@example.com' })), ['Founder']);
});

test('nobody is named for one old commit, and nobody twice', async () => {
  const repo = scratchRepo();
  edit(repo, 'a.py', 'Visitor');
  edit(repo, 'a.py', 'Keeper', { daysLater: 100 });
  assert.deepEqual(names(await ask(repo, 'a.py', { author: 'Keeper' })), []);
  repo.commit({ 'a.py': '# at home\n' }, { author: 'Keeper <home@example.org>' });
  assert.deepEqual(
    names(await ask(repo, 'a.py')).filter((name) => name === 'Keeper'),
    ['Keeper'],
  );
});

test('the weights follow a repository that defies the shipped ones, and stay where those fit', () => {
  const someone = (name) => ({ name: `Person ${name}`, email: `${name}@example.com` });
  const history = (reviewerAt) =>
    buildLedger(
      Array.from({ length: 400 }, (_, age) => ({
        time: 1e9 - age * 86_400,
        author: someone(`author${age % 5}`),
        committer: someone(`author${age % 5}`),
        reviewers: [someone(reviewerAt(age))],
        coAuthors: [],
        changes: [{ path: `file${age % 2 ? age % 40 : 0}.py`, status: 'modified' }],
      })),
    );
  const usual = history(() => 'lead');
  assert.deepEqual(learnedWeights(usual), shippedWeights(usual));

  // Each file but one has a keeper, who is otherwise idle.
  const kept = history((age) => (age % 2 ? `keeper${age % 40}` : 'lead'));
  const first = (weights) =>
    kept.people.all[rankPeople(kept, { files: ['file39.py'], callers: [] }, weights)[0].person];
  assert.equal(first(shippedWeights(kept)).name, 'Person lead');
  assert.equal(first(learnedWeights(kept)).name, 'Person keeper39');
});

test('CODEOWNERS of these files come first, joined to their history; the owner of everything does not', async () => {
  const repo = scratchRepo();
  edit(repo, 'CODEOWNERS', 'Writer', { text: '* @ignored\n' });
  edit(repo, '.github/CODEOWNERS', 'Writer', { text: '* @org/all\n/db/ @org/data @storage @outsider\n' });
  edit(repo, 'db/a.py', 'Storage');
  edit(repo, 'ui/b.py', 'Frontend');
  const reviewers = await ask(repo, 'db/a.py', { author: 'outsider' });
  assert.deepEqual(names(reviewers), ['Storage', '@org/data']);
  assert.match(reviewers[0].reasons.join('; '), /^owns db\/a\.py \(CODEOWNERS: \/db\/\); wrote the last commit/);
  assert.deepEqual(reviewers[1], { name: '@org/data', reasons: ['owns db/a.py (CODEOWNERS: /db/)'] });
  const elsewhere = names(await ask(repo, 'ui/b.py'));
  assert.deepEqual([elsewhere[0], elsewhere.includes('@org/all')], ['Frontend', true]);
});

test('CODEOWNERS is taken from the base, and works with no history', async () => {
  const repo = scratchRepo({ CODEOWNERS: 'a.py @on-main\n', 'a.py': '' });
  repo.git('checkout', '-qb', 'topic');
  repo.commit({ CODEOWNERS: 'a.py @on-topic\n' });
  assert.equal((await ask(repo, 'a.py', { base: 'main' }))[0].name, '@on-main');
  const uncommitted = scratchRepo();
  uncommitted.write({ 'docs/CODEOWNERS': '*.py owner@example.com\n', 'a.py': '' });
  assert.equal((await ask(uncommitted, 'a.py'))[0].email, 'owner@example.com');
});

test('a case for fitting cannot see its own commit or a later one', () => {
  const someone = (name) => ({ name, email: `${name}@example.com` });
  const commits = Array.from({ length: 220 }, (_, age) => ({
    time: 1e9 - age,
    author: someone('author'),
    committer: someone('author'),
    reviewers: [someone(age < 50 ? 'later' : 'earlier')],
    coAuthors: [],
    changes: [{ path: 'a.py', status: 'modified' }],
  }));
  const cases = casesFrom(commits, { truth: 'trailers', windows: 1 });
  assert.equal(cases.length, 50);
  for (const { asItWas, squashed } of cases) {
    assert.equal(asItWas.ledger.people.find('later'), undefined);
    assert.equal(asItWas.isRight(asItWas.ledger.people.find('earlier')), false);
    assert.equal(squashed.ledger.reviewedShare, 0);
  }
});

test('the fit finds the odds in its data', () => {
  const choice = (right, weight) => ({ rows: [[1], [0]], right, weight });
  const [weight] = fitChoices([choice([true, false], 3), choice([false, true], 1)], [0]);
  assert.ok(Math.abs(weight - Math.log(3)) < 0.02, String(weight));
});
