import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Freshness } from '../../src/indexer/freshness.ts';
import { FolderWatch } from '../../src/indexer/service/folder-watch.ts';
import { identityOf } from '../../src/indexer/service/folders-to-watch.ts';
import { scratchCatalog } from '../support/indexed.js';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

async function until(condition) {
  while (!(await condition())) await setTimeout(50);
}

test('a service sees every kind of change in its very next answer', async () => {
  const repo = scratchRepo({ 'src/a.py': 'a = 0\n', '.gitignore': 'ignored/\n' });
  mkdirSync(join(repo.folder, 'empty/nested'), { recursive: true });
  const { catalog } = await scratchCatalog({ lifetime: 'service' });
  await catalog.index({ source: repo.folder });
  const after = async (change) => {
    // The first answers set up the watch, and the one after the change relies on it.
    for (let round = 0; round < 2; round++) await catalog.open('repo');
    change();
    return (await catalog.open('repo')).snapshot;
  };
  const expectText = async (path, text, change = () => repo.write({ [path]: text })) =>
    assert.equal((await (await after(change)).texts([path])).get(path), text);

  await expectText('src/a.py', 'a = 1\n');
  await expectText('empty/nested/b.py', 'b = 1\n');
  await expectText('new/deep/c.py', 'c = 1\n');
  await expectText('src/a.py', 'a = 2\n', () => {
    rmSync(join(repo.folder, 'src'), { recursive: true });
    repo.write({ 'src/a.py': 'a = 2\n' });
  });
  await expectText('src/a.py', 'a = 3\n');
  await expectText('moved/deep/c.py', 'c = 1\n', () =>
    renameSync(join(repo.folder, 'new'), join(repo.folder, 'moved')),
  );
  await expectText('moved/deep/c.py', 'c = 2\n');
  await expectText('ignored/d.py', undefined, () => repo.write({ 'ignored/d.py': 'd = 1\n' }));
  await expectText('ignored/d.py', 'd = 1\n', () => repo.write({ '.gitignore': '' }));

  const { manifest } = await after(() => repo.commit({}));
  assert.deepEqual([manifest.dirty, manifest.counts.commits], [false, 2]);
  assert.equal((await after(() => repo.git('update-ref', 'refs/heads/main', 'HEAD~'))).manifest.counts.commits, 1);
});

test('an error from the indexing thread keeps its code', async () => {
  const { catalog } = await scratchCatalog({ lifetime: 'service' });
  await assert.rejects(catalog.index({ source: scratchFolder() }), { name: 'AftershockError', code: 'empty_checkout' });
});

test('a URL is fetched on a timer, and answers say so when that fails', { timeout: 120_000 }, async () => {
  const repo = scratchRepo({ 'a.py': '' });
  const { catalog } = await scratchCatalog({ lifetime: 'service', env: { AFTERSHOCK_FETCH_INTERVAL_SECONDS: '1' } });
  await catalog.index({ source: pathToFileURL(repo.folder).href });
  const commit = repo.commit({ 'b.py': '' });
  await until(async () => (await catalog.open('repo')).snapshot.manifest.commit === commit);
  rmSync(repo.folder, { recursive: true });
  await until(async () => (await catalog.open('repo')).warnings.length > 0);
  const { warnings, snapshot } = await catalog.open('repo');
  assert.deepEqual([warnings[0].code, snapshot.graph.files.length], ['stale_index', 2]);
  await catalog.close();
});

test('questions at once share a refresh, and a quiet folder needs none', async () => {
  const path = scratchFolder();
  const watch = new FolderWatch();
  let refreshes = 0;
  const refresh = async () => {
    refreshes++;
    await setTimeout(5);
    return { folders: [{ path, identity: identityOf(path) }] };
  };
  const freshness = new Freshness({ refresh, watch });
  const askAtOnce = () => Promise.all(Array.from({ length: 50 }, () => freshness.ensure()));
  await askAtOnce();
  assert.equal(refreshes, 2);
  await askAtOnce();
  assert.equal(refreshes, watch.works ? 2 : 4);
  writeFiles(path, { 'a.py': '' });
  await askAtOnce();
  assert.equal(refreshes, watch.works ? 3 : 6);
  freshness.close();
});

test('a refresh that takes too long is not waited for', async () => {
  const freshness = new Freshness({ refresh: () => new Promise(() => {}), patienceMs: 10 });
  assert.equal((await freshness.ensure())[0].code, 'stale_index');
});
