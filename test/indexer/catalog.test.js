import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createCatalog } from '../../src/indexer/catalog.ts';
import { cacheFile } from '../../src/indexer/pipeline/cache-file.ts';
import { scratchCatalog } from '../support/indexed.js';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

const FILES = {
  'lib/money.py': 'def total(items):\n    return sum(items)\n',
  'lib/cart.py': 'from lib.money import total\n\ndef price(cart):\n    return total(cart)\n',
  'README.md': '# Shop\n',
};
const pathsOf = ({ snapshot }) => snapshot.graph.files.map(({ path }) => path);
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

async function indexedRepo(options) {
  const repo = scratchRepo(FILES, 'shop');
  const parts = await scratchCatalog(options);
  const report = await parts.catalog.index({ source: repo.folder });
  return { repo, report, ...parts };
}

test('a second run does nothing, and a run after an edit parses that file alone', async () => {
  const { repo, catalog, report } = await indexedRepo();
  assert.deepEqual(report.work, { read: 3, parsed: 2, resolved: 3, removed: 0, commits: 1 });
  assert.equal(report.manifest.dirty, false);

  const again = await catalog.index({ source: repo.folder });
  assert.equal(again.manifest.version, report.manifest.version);
  assert.equal(again.work.parsed + again.work.resolved + again.work.commits, 0);

  repo.write({ 'lib/money.py': '\n\ndef total(items):\n    return sum(items) + 0\n' });
  const { work, manifest } = await catalog.index({ source: repo.folder });
  assert.deepEqual([work.parsed, work.resolved, manifest.dirty], [1, 1, true]);
});

test('a folder inside a repository means the repository, unless that ignores it', async () => {
  const { repo, catalog } = await indexedRepo();
  assert.deepEqual(await catalog.locate(join(repo.folder, 'lib')), { root: repo.folder, name: 'shop' });
  assert.deepEqual(await catalog.locate(join(repo.folder, '.git', 'refs')), { root: repo.folder, name: 'shop' });
  repo.write({ '.gitignore': 'unpacked/\n', 'unpacked/a.py': '' });
  const unpacked = join(repo.folder, 'unpacked');
  assert.deepEqual(await catalog.locate(unpacked), { root: unpacked, name: undefined });
});

test('a namesake from elsewhere is refused, even with clear, and keeps a name of its own', async () => {
  const { catalog } = await indexedRepo();
  const source = scratchRepo({ 'other.py': '' }, 'shop').folder;
  await assert.rejects(catalog.index({ source }), { code: 'name_taken' });
  await assert.rejects(catalog.index({ source, clear: true }), { code: 'name_taken' });
  await assert.rejects(catalog.index({ source, name: ' ' }), { code: 'invalid_request' });
  await catalog.index({ source, name: 'second' });
  assert.equal((await catalog.index({ source })).manifest.name, 'second');
  assert.equal(pathsOf(await catalog.open('shop')).length, 3);
});

test('a dropped repository is unknown, and leaves neither cache nor clone', async () => {
  const { catalog, settings } = await scratchCatalog();
  await catalog.index({ source: pathToFileURL(scratchRepo(FILES, 'shop').folder).href });
  await catalog.drop('shop');
  await assert.rejects(catalog.open('shop'), { code: 'unknown_repo' });
  await assert.rejects(catalog.drop('shop'), { code: 'unknown_repo' });
  assert.deepEqual(
    ['cache', 'clones'].flatMap((part) => readdirSync(join(settings.home, part))),
    [],
  );
});

test('a bare repository is indexed at its HEAD, and followed', async () => {
  const repo = scratchRepo(FILES);
  const bare = join(scratchFolder(), 'shop.git');
  execFileSync('git', ['clone', '-q', '--bare', repo.folder, bare]);
  const { catalog } = await scratchCatalog();
  await catalog.index({ source: bare });
  repo.commit({ 'new.py': 'x = 1\n' });
  repo.git('push', '-q', bare, 'main');
  const repository = await catalog.open('shop');
  assert.ok(pathsOf(repository).includes('new.py'));
  assert.match(await repository.checkout.diff('main~1'), /\+x = 1/);
});

test('a reader never refreshes, and follows what an indexer writes', async () => {
  const { repo, catalog, settings, store } = await indexedRepo();
  const reader = createCatalog({ settings, store, role: 'reader' });
  repo.write({ 'new.py': '' });
  assert.ok(!pathsOf(await reader.open('shop')).includes('new.py'));
  await catalog.open('shop');
  assert.ok(pathsOf(await reader.open('shop')).includes('new.py'));
});

test('a reader finds the shared index of its own clone by the remote, and uses that clone as checkout', async () => {
  const url = pathToFileURL(scratchRepo(FILES, 'shop').folder).href;
  const { catalog } = await scratchCatalog({ role: 'reader' });
  await catalog.index({ source: url });
  const mine = scratchFolder('my-clone');
  execFileSync('git', ['clone', '-q', url, mine]);
  assert.equal((await catalog.locate(mine)).name, 'shop');
  assert.equal((await catalog.open('shop')).checkout.root, mine);
});

test('a folder that has vanished or is suddenly empty leaves the last index answering', async () => {
  const { repo, catalog } = await indexedRepo();
  renameSync(repo.folder, `${repo.folder}-away`);
  await assert.rejects(catalog.index({ source: repo.folder }), { code: 'not_a_repository' });
  const gone = await catalog.open('shop');
  assert.deepEqual([pathsOf(gone).length, codesOf(gone), gone.checkout], [3, ['stale_index'], undefined]);

  mkdirSync(repo.folder);
  await assert.rejects(catalog.index({ source: repo.folder, clear: true }), { code: 'empty_checkout' });
  const empty = await catalog.open('shop');
  assert.deepEqual([pathsOf(empty).length, codesOf(empty)], [3, ['stale_index']]);

  rmSync(repo.folder, { recursive: true });
  renameSync(`${repo.folder}-away`, repo.folder);
  assert.deepEqual(codesOf(await catalog.open('shop')), []);
});

test('a cache that is damaged, or made for another version, is rebuilt', async () => {
  const { repo, catalog, settings } = await indexedRepo();
  const file = cacheFile(settings, 'shop');
  const older = readFileSync(file);
  repo.commit({ 'new.py': '' });
  await catalog.open('shop');
  repo.git('reset', '-q', '--hard', 'HEAD~');
  writeFileSync(file, older);
  assert.ok(!pathsOf(await catalog.open('shop')).includes('new.py'));

  writeFileSync(file, Buffer.alloc(statSync(file).size, 'x'));
  writeFiles(repo.folder, { 'newer.py': '' });
  const repository = await catalog.open('shop');
  assert.deepEqual([pathsOf(repository).includes('newer.py'), codesOf(repository)], [true, []]);

  writeFileSync(file, readFileSync(file, 'latin1').replaceAll('"stamp":', '"stamp"!'), 'latin1');
  writeFiles(repo.folder, { 'newest.py': '' });
  const mended = await catalog.open('shop');
  assert.deepEqual([pathsOf(mended).includes('newest.py'), codesOf(mended)], [true, []]);
});

test('a stopped run changes nothing, and a question during a first index gets the whole graph', async () => {
  const { catalog } = await scratchCatalog();
  const source = scratchRepo(FILES, 'shop').folder;
  const controller = new AbortController();
  const stopped = catalog.index({ source }, { signal: controller.signal, onProgress: () => controller.abort() });
  await assert.rejects(stopped, { name: 'AbortError' });
  assert.deepEqual(await catalog.list(), []);

  const asked = Promise.withResolvers();
  await catalog.index({ source }, { onProgress: () => asked.resolve(catalog.open('shop')) });
  assert.equal(pathsOf(await asked.promise).length, 3);
});
