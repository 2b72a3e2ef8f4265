import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runJob } from '../../src/indexer/pipeline/run-job.ts';
import { scratchCatalog } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { contentsOf } from './index-contents.js';

const { catalog: freshCatalog } = await scratchCatalog({ lifetime: 'command' });

async function assertFresh(catalog, { folder }) {
  await freshCatalog.index({ source: folder, name: 'fresh', clear: true });
  const [ours, fresh] = [await catalog.open('repo'), await freshCatalog.open('fresh')];
  assert.deepEqual(await contentsOf(ours.snapshot), await contentsOf(fresh.snapshot));
  await freshCatalog.drop('fresh');
}

const HUB = 'class Box:\n    def open(self):\n        pass\n\ndef make():\n    return Box()\n';
const PROJECT = {
  'hub.py': HUB,
  'user.py': 'from hub import make\n\nmake().open()\n',
  'star.py': 'from hub import *\n',
  'seeker.py': 'from star import later\n\nlater().open()\n',
};

test('a new function is resolved only in the files that sought its name, and any other edit of the surface in all users', async () => {
  const repo = scratchRepo(PROJECT);
  const { catalog } = await scratchCatalog();
  async function resolvedAfter(hub) {
    repo.write({ 'hub.py': hub });
    const { work } = await catalog.index({ source: repo.folder, name: 'repo' });
    await assertFresh(catalog, repo);
    return work.resolved;
  }
  await resolvedAfter(HUB);
  const unused = `def unused():\n    pass\n\n${HUB}`;
  assert.equal(await resolvedAfter(unused), 1);
  assert.equal(await resolvedAfter(`${unused}\ndef later():\n    return Box()\n`), 2);
  assert.equal(
    await resolvedAfter(`${unused.replace('Box()', '1')}\ndef later():\n    return Box()\n\ndef more():\n    pass\n`),
    3,
  );
});

test("an edited file keeps the role that the runner's settings give it, until they change", async () => {
  const repo = scratchRepo({ 'pytest.ini': '[pytest]\npython_files = check_*.py\n', 'check_a.py': '', 'a.py': '' });
  const { catalog } = await scratchCatalog();
  await catalog.index({ source: repo.folder, name: 'repo' });
  for (const [files, role] of [
    [{ 'check_a.py': 'def test_a():\n    pass\n' }, 'test'],
    [{ 'pytest.ini': '[pytest]\n' }, undefined],
  ]) {
    repo.write(files);
    assert.equal((await catalog.open('repo')).snapshot.graph.file('check_a.py').test, role);
    await assertFresh(catalog, repo);
  }
});

test('a job that is told which files were touched looks at no other, unless more than an edit happened', async () => {
  const repo = scratchRepo(PROJECT);
  const { catalog, store, settings } = await scratchCatalog();
  const { origin } = (await catalog.index({ source: repo.folder, name: 'repo' })).manifest;
  async function looksAtAll(...paths) {
    const touched = paths.map((path) => join(origin, path));
    const job = { name: 'repo', source: { kind: 'folder', origin }, refresh: true, watch: true, touched };
    return (await runJob(job, settings, store, {})).folders !== undefined;
  }
  repo.write({ 'hub.py': `\n${HUB}` });
  assert.equal(await looksAtAll('hub.py', 'hub.py.saving'), false);
  assert.equal((await store.manifest('repo')).dirty, true);
  repo.write({ 'new.py': '', '.gitignore': '' });
  for (const path of ['new.py', '.gitignore', '.git/HEAD', 'gone.png'])
    assert.equal(await looksAtAll(path), true, path);
});

test('a service follows edits however they are saved', async () => {
  const repo = scratchRepo({ ...PROJECT, 'sub/a.py': '', '.gitignore': '' });
  const { catalog } = await scratchCatalog({ lifetime: 'service' });
  await catalog.index({ source: repo.folder, name: 'repo' });
  const at = (path) => join(repo.folder, path);
  const edits = [
    () => repo.write({ 'hub.py': `\n${HUB}` }),
    () => repo.write({ 'hub.py': HUB }),
    () => [repo.write({ 'hub.py.tmp': 'def make():\n    pass\n' }), renameSync(at('hub.py.tmp'), at('hub.py'))],
    () => repo.write({ 'untracked.py': '' }),
    () => repo.write({ '.gitignore': 'untracked.py\n' }),
    () => renameSync(at('sub'), `${repo.folder}-sub`),
    () => rmSync(at('user.py')),
    () => repo.commit({ 'hub.py': HUB }),
  ];
  for (const edit of edits) {
    // The second question settles the watch, so that the edit is all that it knows of.
    await catalog.open('repo');
    await catalog.open('repo');
    edit();
    await assertFresh(catalog, repo);
  }
});
