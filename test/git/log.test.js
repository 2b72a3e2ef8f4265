import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readHistory } from '../../src/git/log.ts';
import { timeline } from '../../src/model/history.ts';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

const lines = (word, count = 30) => Array.from({ length: count }, (_, index) => `${word} line ${index}\n`).join('');
const titles = ({ commits }) => commits.map(({ title }) => title);
const codes = ({ warnings }) => warnings.map(({ code }) => code);

function cloneOf(repo, ...flags) {
  const folder = scratchFolder('clone');
  repo.git('clone', '-q', ...flags, `file://${repo.folder}`, folder);
  return folder;
}

function dropObject(repo, revision) {
  const id = repo.git('rev-parse', revision).trim();
  rmSync(join(repo.folder, '.git/objects', id.slice(0, 2), id.slice(2)));
}

test('a commit has its people, title and changes, renames among them', async () => {
  const repo = scratchRepo({ 'old.py': lines('a'), 'gone.py': 'x\n', 'kept.py': '1\n' });
  const sha = repo.commit(
    { 'old.py': null, 'new.py': `${lines('a')}more\n`, 'gone.py': null, 'kept.py': '2\n', 'added.py': lines('b') },
    { message: 'Move it\n\nReviewed-by: Reviewer <r@example.com>\nCo-authored-by: Partner <p@example.com>' },
  );
  const { commits, replace, warnings } = await readHistory(repo.folder);
  assert.deepEqual(commits[0], {
    sha,
    time: 1_750_172_800,
    title: 'Move it',
    author: { name: 'Author', email: 'author@example.com' },
    committer: { name: 'Committer', email: 'committer@example.com' },
    reviewers: [{ name: 'Reviewer', email: 'r@example.com' }],
    coAuthors: [{ name: 'Partner', email: 'p@example.com' }],
    merge: false,
    changes: [
      { path: 'added.py', status: 'added' },
      { path: 'gone.py', status: 'deleted' },
      { path: 'kept.py', status: 'modified' },
      { path: 'new.py', status: 'renamed', from: 'old.py' },
    ],
  });
  assert.deepEqual(timeline(commits)[1].paths, ['gone.py', 'kept.py', 'new.py']);
  assert.deepEqual([replace, warnings], [true, []]);
});

test('settings that reshape git log change nothing', async () => {
  const repo = scratchRepo({ 'a.py': lines('a'), 'z.py': '1\n', order: 'z.py\n' });
  repo.commit({ 'a.py': null, 'é.py': lines('a'), 'z.py': '2\n' }, { message: 'Déplacer' });
  const plain = await readHistory(repo.folder);
  const settings = {
    'log.showRoot': 'false',
    'diff.renames': 'false',
    'diff.orderFile': 'order',
    'color.ui': 'always',
    'i18n.logOutputEncoding': 'latin1',
    'format.pretty': 'oneline',
    'log.decorate': 'full',
  };
  for (const [key, value] of Object.entries(settings)) repo.git('config', key, value);
  assert.deepEqual(await readHistory(repo.folder), plain);
});

test('a second read gives only the new commits, a merged branch that is older than the mark among them', async () => {
  const repo = scratchRepo({ a: '1' });
  repo.git('checkout', '-qb', 'side');
  repo.commit({ b: '1' }, { message: 'On the side' });
  repo.git('checkout', '-q', 'main');
  repo.commit({ a: '2' });
  const first = await readHistory(repo.folder);
  assert.deepEqual(await readHistory(repo.folder, { since: first.mark }), { ...first, commits: [], replace: false });

  repo.git('merge', '-q', '-m', 'Merge side', 'side');
  const second = await readHistory(repo.folder, { since: first.mark });
  assert.deepEqual(
    [titles(second), second.replace, second.commits[0].merged],
    [['Merge side', 'On the side'], false, 1],
  );
  assert.deepEqual([...second.commits, ...first.commits], (await readHistory(repo.folder)).commits);
});

test('after an amend history is replaced, stored commits are not read again, and the old head may be gone', async () => {
  const repo = scratchRepo({ a: '1' });
  const old = repo.commit({ a: '2' });
  const first = await readHistory(repo.folder);
  repo.git('commit', '-q', '--amend', '-m', 'Amended');
  dropObject(repo, old);
  const second = await readHistory(repo.folder, { since: first.mark, stored: () => first.commits });
  assert.deepEqual(second, await readHistory(repo.folder));
  assert.equal(second.commits[1], first.commits[1]);
});

test('a changed .mailmap replaces history, and applies to trailers', async () => {
  const repo = scratchRepo({ a: '1' });
  repo.commit({ a: '2' }, { message: 'Change\n\nReviewed-by: Old <OLD@example.com>' });
  const first = await readHistory(repo.folder);
  repo.write({ '.mailmap': 'New Name <new@example.com> <old@example.com>\nProper Author <author@example.com>\n' });
  const { commits, replace } = await readHistory(repo.folder, { since: first.mark, stored: () => first.commits });
  assert.equal(replace, true);
  assert.deepEqual(commits[0].reviewers, [{ name: 'New Name', email: 'new@example.com' }]);
  assert.equal(commits[1].author.name, 'Proper Author');
  repo.commit({});
  assert.equal((await readHistory(cloneOf(repo, '--bare'))).commits[0].author.name, 'Proper Author');
});

test('no mailmap outside the repository is read, by link or by setting', async () => {
  const repo = scratchRepo({ a: '1' });
  const outside = scratchFolder();
  writeFiles(outside, { map: 'Outside <author@example.com>\n' });
  symlinkSync(join(outside, 'map'), join(repo.folder, '.mailmap'));
  repo.git('config', 'mailmap.file', join(outside, 'map'));
  assert.equal((await readHistory(repo.folder)).commits[0].author.name, 'Author');
});

test('a shallow clone warns, credits nobody with the files at its cut, and is read again once deepened', async () => {
  const repo = scratchRepo({ a: '1', b: '1' });
  repo.commit({ a: '2' });
  repo.commit({ a: '3' });
  const clone = cloneOf(repo, '--depth=2');
  const shallow = await readHistory(clone);
  assert.deepEqual(
    shallow.commits.map(({ changes }) => changes.length),
    [1, 0],
  );
  assert.deepEqual(codes(await readHistory(clone, { since: shallow.mark })), ['shallow_clone']);
  repo.git('-C', clone, 'fetch', '-q', '--unshallow');
  assert.deepEqual(await readHistory(clone, { since: shallow.mark }), await readHistory(repo.folder));
});

test('with no commit or no git, history is empty', async () => {
  for (const folder of [scratchRepo().folder, scratchFolder()]) {
    assert.deepEqual(await readHistory(folder), { commits: [], replace: true, mark: undefined, warnings: [] });
  }
});

test('in a subfolder, paths are relative to it', async () => {
  const repo = scratchRepo({ 'app/a.py': '1', 'other.py': '1' });
  const { commits } = await readHistory(join(repo.folder, 'app'));
  assert.deepEqual(commits[0].changes, [{ path: 'a.py', status: 'added' }]);
});

function repoWithRenames() {
  const repo = scratchRepo({ a: lines('a'), b: lines('b'), c: lines('c') });
  repo.commit({ a: null, a2: `${lines('a')}edit\n`, c: null, c2: lines('c') });
  repo.commit({ b: null, b2: `${lines('b')}edit\n` });
  return repo;
}
const renames = ({ commits }) => commits.flatMap(({ changes }) => changes.flatMap(({ from }) => from ?? []));

test('a missing blob costs only the edited renames of its own commit', async () => {
  const repo = repoWithRenames();
  dropObject(repo, 'HEAD~2:a');
  const history = await readHistory(repo.folder);
  assert.deepEqual([renames(history), codes(history)], [['b', 'c'], ['partial_history']]);
});

test('partial clones are read without a fetch', async () => {
  const repo = repoWithRenames();
  repo.git('config', 'uploadpack.allowFilter', 'true');
  for (const [filter, expected] of Object.entries({ 'blob:none': ['c'], 'tree:0': [] })) {
    const clone = cloneOf(repo, '--no-checkout', `--filter=${filter}`);
    const objects = repo.git('-C', clone, 'count-objects', '-v');
    const history = await readHistory(clone);
    assert.deepEqual([history.commits.length, renames(history), codes(history)], [3, expected, ['partial_history']]);
    assert.equal(repo.git('-C', clone, 'count-objects', '-v'), objects);
  }
});

test('a read can be cancelled', async () => {
  const stop = new AbortController();
  const reading = readHistory(scratchRepo({ a: '1' }).folder, { signal: stop.signal, onProgress: () => stop.abort() });
  await assert.rejects(reading, { name: 'AbortError' });
});
