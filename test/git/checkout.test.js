import assert from 'node:assert/strict';
import { existsSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { likelyAuthor } from '../../src/git/author.ts';
import { openCheckout } from '../../src/git/checkout.ts';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

const files = (diff) => Array.from(diff.matchAll(/^diff --git a\/.* b\/(.*)$/gm), (match) => match[1]);

/** `feature` is checked out, and `main` has moved on since they parted. */
function forked() {
  const repo = scratchRepo({ 'a.py': 'a = 1\n', 'b.py': 'b = 1\n', '.gitignore': '*.log\n' });
  repo.git('branch', 'feature');
  repo.commit({ 'b.py': 'b = 2\n' });
  repo.git('checkout', '-q', 'feature');
  repo.commit({ 'a.py': 'a = 2\n' }, { author: 'Brancher <brancher@example.com>' });
  return repo;
}

test('a diff runs from the merge base, to a ref or to the working tree', async () => {
  const repo = forked();
  repo.write({ 'new file.py': 'n = 1\n', 'empty.py': '', 'ignored.log': 'x', 'node_modules/a/index.js': 'x' });
  const checkout = openCheckout(repo.folder);
  assert.deepEqual(files(await checkout.diff('main', 'feature')), ['a.py']);
  assert.deepEqual(files(await checkout.diff('main')), ['a.py', 'empty.py', 'new file.py']);
  assert.deepEqual(files(await checkout.localChanges()), ['empty.py', 'new file.py']);
});

test('local changes hold staged edits and unstaged moves, but no touched file or nested repository', async () => {
  const repo = forked();
  repo.write({ 'a.py': 'a = 3\n' });
  repo.git('add', 'a.py');
  repo.write({ 'b.py': null, 'moved/b.py': 'b = 1\n', 'nested/x.py': 'x\n' });
  repo.git('init', '-q', 'nested');
  utimesSync(join(repo.folder, '.gitignore'), 1, 1);
  const diff = await openCheckout(repo.folder).localChanges();
  assert.deepEqual(files(diff), ['a.py', 'moved/b.py']);
  assert.match(diff, /rename from b\.py\nrename to moved\/b\.py/);
});

test('before the first commit every file is new', async () => {
  const repo = scratchRepo();
  repo.write({ 'a.py': 'a = 1\n' });
  assert.match(await openCheckout(repo.folder).localChanges(), /new file mode.*\+a = 1/s);
});

test('a subfolder of a linked worktree sees only its own files, whatever the diff settings', async () => {
  const repo = scratchRepo({ 'app/a.py': 'a = 1\n', 'b.py': 'b = 1\n' });
  repo.git('config', 'diff.noprefix', 'true');
  const linked = scratchFolder();
  repo.git('worktree', 'add', '-q', linked);
  writeFiles(linked, { 'app/a.py': 'a = 2\n', 'app/new.py': 'n\n', 'b.py': 'b = 2\n', 'c.py': 'c\n' });
  const checkout = openCheckout(join(linked, 'app'));
  assert.deepEqual(files(await checkout.localChanges()), ['a.py', 'new.py']);
  assert.equal(await checkout.textAt('HEAD', 'a.py'), 'a = 1\n');
  assert.equal(await checkout.textAt('HEAD', '../b.py'), undefined);
});

test('text is decoded as the index decodes it, and only files have any', async () => {
  const repo = scratchRepo({ 'dir/a.py': Buffer.from('\uFEFFé = 1\r\n', 'utf16le'), '-p': 'dash\n' });
  symlinkSync('dir/a.py', join(repo.folder, 'link'));
  repo.commit({});
  repo.write({ 'latin.py': Buffer.from('é = 1\n', 'latin1'), 'utf8.py': 'ü = 1\n' });
  const checkout = openCheckout(repo.folder);
  const texts = await Promise.all(
    ['dir/a.py', '-p', 'dir', 'link', 'd*', 'absent'].map((path) => checkout.textAt('main', path)),
  );
  assert.deepEqual(texts, ['é = 1\n', 'dash\n', undefined, undefined, undefined, undefined]);
  assert.match(await checkout.localChanges(), /\+é = 1.*\+ü = 1/s);
});

test('an unknown ref gets near names, and never becomes an option', async () => {
  const repo = forked();
  const checkout = openCheckout(repo.folder);
  await assert.rejects(checkout.diff('faeture'), { code: 'unknown_ref', suggestions: ['feature'] });
  await assert.rejects(checkout.diff('master'), { code: 'unknown_ref', suggestions: ['main'] });
  await assert.rejects(checkout.diff('main...feature'), { code: 'unknown_ref', message: /is a range/ });
  const target = join(scratchFolder(), 'written');
  for (const ref of [
    `--output=${target}`,
    '^main',
    'main@{upstream}',
    'main:a.py',
    'HEAD~9',
    'a\0b',
    ':../x',
    'HEAD:../x',
    ' ',
  ]) {
    await assert.rejects(checkout.diff('main', ref), { code: 'unknown_ref' }, ref);
  }
  assert.equal(existsSync(target), false);
});

test('a shallow clone says how to deepen it, and that remedy works', async () => {
  const repo = forked();
  const clone = scratchFolder();
  repo.git('clone', '-q', '--depth=1', `file://${repo.folder}`, clone);
  const checkout = openCheckout(clone);
  await assert.rejects(checkout.diff('main'), { code: 'shallow_clone', message: /fetch-depth: 0/ });
  repo.git('-C', clone, 'fetch', '-q', '--depth=1', 'origin', 'main:refs/remotes/origin/main');
  const { code, message } = await checkout.diff('main').catch((error) => error);
  assert.equal(code, 'shallow_clone');
  repo.git(
    '-C',
    clone,
    ...message
      .match(/"git (fetch .*?)"/)[1]
      .replaceAll("'", '')
      .split(' '),
  );
  assert.deepEqual(files(await checkout.diff('main')), ['a.py']);
});

test('unrelated histories and a folder with no git are named as such', async () => {
  const repo = forked();
  repo.git('checkout', '-q', '--orphan', 'pages');
  repo.commit({});
  await assert.rejects(openCheckout(repo.folder).diff('main'), { message: /share no history/ });
  await assert.rejects(openCheckout(scratchFolder()).localChanges(), { code: 'not_a_repository' });
  await assert.rejects(openCheckout(scratchFolder()).diff('main'), { code: 'not_a_repository' });
});

test('refs are branches and tags, each with its commit', async () => {
  const repo = scratchRepo({ a: '1' });
  const commit = repo.git('rev-parse', 'HEAD').trim();
  repo.git('tag', '-a', '-m', 'Release', 'v1');
  repo.git('tag', 'of-a-blob', 'HEAD:a');
  assert.deepEqual(await openCheckout(repo.folder).refs(), [
    { name: 'main', kind: 'branch', commit },
    { name: 'v1', kind: 'tag', commit },
  ]);
});

test("the likely author is the branch's, or else git's user", async () => {
  const repo = forked();
  repo.git('config', 'user.email', 'user@example.com');
  assert.equal(await likelyAuthor(repo.folder, { base: 'main' }), 'Brancher <brancher@example.com>');
  assert.equal(await likelyAuthor(repo.folder, { base: 'feature' }), 'user@example.com');
  assert.equal(await likelyAuthor(repo.folder), 'user@example.com');
});
