import assert from 'node:assert/strict';
import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createApp } from '../../src/app.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { scratchFolder, scratchRepo } from '../support/scratch.js';

const allowed = scratchFolder('allowed');
const outside = scratchRepo({ 'inner/a.py': '' }, 'outside').folder;
for (const name of ['mine', 'secret', 'fresh'])
  renameSync(scratchRepo({ 'mine/a.py': '' }, name).folder, join(allowed, name));
symlinkSync(outside, join(allowed, 'link'));

const env = { AFTERSHOCK_HOME: scratchFolder(), AFTERSHOCK_INDEX_FOLDERS: `${allowed},${join(outside, 'inner')}` };
const app = await createApp(readSettings(env));
after(() => app.close());
for (const name of ['mine', 'secret']) await app.catalog.index({ source: join(allowed, name) });

const as = (rights) => async (name, input) =>
  (await app.registry.invoke(name, input, { caller: { id: 'key', remote: true, write: false, ...rights } })).output;
const writer = as({ write: true });
const limited = as({ write: true, repos: ['mine'] });

test('to a limited key, another repository is as unknown as one that does not exist', async () => {
  assert.deepEqual(
    (await limited('list_repos', {})).repos.map(({ name }) => name),
    ['mine'],
  );
  assert.equal((await limited('hotspots', {})).repo, 'mine');
  for (const tool of ['hotspots', 'list_repos', 'index_repo', 'drop_repo']) {
    for (const repo of ['secret', 'secrez'])
      await assert.rejects(limited(tool, { repo }), { code: 'unknown_repo', suggestions: ['mine'] });
  }
  await assert.rejects(writer('hotspots', {}), { code: 'repo_required' });
});

test('a reading key changes nothing', async () => {
  for (const tool of ['index_repo', 'drop_repo'])
    await assert.rejects(as({})(tool, { repo: 'mine' }), { code: 'forbidden' });
});

test('over the network only listed folders and hosts are indexed', async () => {
  const sources = [outside, join(allowed, 'link'), join(allowed, '..'), join(outside, 'inner'), `${allowed}-too`];
  for (const source of [...sources, pathToFileURL(outside).href, 'http://127.0.0.1:1/a.git']) {
    await assert.rejects(writer('index_repo', { source }), { code: 'forbidden' }, source);
  }
  assert.equal((await writer('index_repo', { source: join(allowed, 'fresh') })).repo, 'fresh');
  assert.deepEqual(await writer('drop_repo', { repo: 'fresh' }), { dropped: 'fresh' });
});

test('a limited key refreshes its own repository, and cannot bring in another under that name', async () => {
  assert.equal((await limited('index_repo', { repo: 'mine' })).repo, 'mine');
  await limited('drop_repo', { repo: 'mine' });
  for (const folder of ['secret', 'secret/mine', 'absent']) {
    await assert.rejects(
      limited('index_repo', { repo: 'mine', source: join(allowed, folder) }),
      /This key may index only mine/,
    );
  }
  assert.equal((await limited('index_repo', { source: join(allowed, 'mine') })).repo, 'mine');
});
