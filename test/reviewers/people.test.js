import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isBot } from '../../src/history/bots.ts';
import { mergeIdentities } from '../../src/history/people.ts';

const person = (text) => ({ name: text.split('|')[0], email: text.split('|')[1] ?? 'someone@example.com' });
const peopleOf = (...texts) =>
  mergeIdentities(texts.map(person).map((author) => ({ author, committer: author, reviewers: [], coAuthors: [] })));

test('an address, a full name or a handle joins signatures, under the latest', () => {
  const { all } = peopleOf(
    'Lead Développeur|new@example.com',
    'lead J. developpeur|1+lead@users.noreply.github.com',
    'nickname|lead@users.noreply.github.com',
    'Lead|',
    'other|NEW@example.com',
  );
  assert.deepEqual(all, [{ name: 'Lead Développeur', email: 'new@example.com', bot: false }]);
});

test('a first name, a placeholder or a bot joins nobody', () => {
  for (const pair of [
    ['Author|a@example.com', 'Author|b@example.com'],
    ['First Author|root@localhost', 'Second Author|root@localhost'],
    ['Your Name|a@example.com', 'Your Name|b@example.com'],
    ['Release Bot|keeper@example.com', 'Its Keeper|keeper@example.com'],
  ]) {
    assert.equal(peopleOf(...pair).all.length, 2, pair.join());
  }
});

test('a person is found by address, name or handle, and a stranger is not', () => {
  const people = peopleOf(
    'Other One|other@example.com',
    'Lead Developer|lead@example.com',
    'Lead Developer|1+login@users.noreply.github.com',
  );
  for (const text of ['LEAD@example.com', 'lead developer', 'Lead Developer <new@example.org>', '@login', 'login'])
    assert.equal(people.find(text), 1, text);
  for (const text of ['lead@example.org', '', '@', '<>']) assert.equal(people.find(text), undefined, text);
});

test('bots are told from people', () => {
  const bots = [
    'dependabot[bot]',
    'Gopher Robot',
    'GitHub',
    'github-actions',
    'k8s-ci-robot',
    'ReleaseBot',
    'Project LUCI',
    'Builder|a@b.iam.gserviceaccount.com',
    'Assistant|noreply@anthropic.com',
    'Updater|bot@example.com',
  ];
  assert.deepEqual(
    bots.filter((text) => !isBot(person(text))),
    [],
  );
  const humans = [
    'Author Talbot',
    'Botond Author',
    'Author Jenkins',
    'Claude Author',
    'Author Luci',
    'Author|abbot@example.com',
    'Author|a@robot.example.com',
  ];
  assert.deepEqual(
    humans.filter((text) => isBot(person(text))),
    [],
  );
});
