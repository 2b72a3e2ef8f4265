import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { indexed, scratchCatalog } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { contentsOf } from './index-contents.js';

const project = (count, word, padding = '') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `m${n}.py`,
      `from m${(n + 1) % count} import ${word}\n\ndef ${word}_${n}():\n    ${word}()\n\ndef ${word}():\n    pass\n${padding}`,
    ]),
  );

const indexInProcess = (folder, home) =>
  promisify(execFile)(process.execPath, [join(import.meta.dirname, 'index-process.js'), folder], {
    env: { PATH: process.env.PATH, AFTERSHOCK_HOME: home },
  });

async function assertFresh(catalog, repo) {
  const { snapshot, warnings } = await catalog.open('repo');
  assert.deepEqual(warnings, []);
  assert.deepEqual(await contentsOf(snapshot), await contentsOf((await indexed(repo)).snapshot));
}

test('two indexers and a service at once do the work once, and every answer meanwhile is whole', async () => {
  const repo = scratchRepo(project(60, 'old'));
  const { catalog, settings } = await scratchCatalog({ lifetime: 'service' });
  await catalog.index({ source: repo.folder });
  repo.commit(project(60, 'new'));
  const runs = Promise.all([1, 2].map(() => indexInProcess(repo.folder, settings.home)));
  const [{ snapshot }, outputs] = await Promise.all([catalog.open('repo'), runs]);
  const reports = outputs.map(({ stdout }) => JSON.parse(stdout.trim().split('\n').at(-1)));
  assert.equal(snapshot.graph.named('new').length, 60);
  assert.deepEqual(
    reports.map(({ version }) => version),
    [snapshot.manifest.version, snapshot.manifest.version],
  );
  await assertFresh(catalog, repo);
});

test('an indexer killed in any phase leaves no lock, and the next one gives a fresh index', async () => {
  const repo = scratchRepo(project(60, 'old'));
  const { catalog, settings } = await scratchCatalog();
  await catalog.index({ source: repo.folder });
  for (const phase of ['parsing', 'resolving']) {
    repo.commit(project(60, phase));
    const run = indexInProcess(repo.folder, settings.home);
    run.child.stdout.on('data', (text) => text.includes(phase) && run.child.kill('SIGKILL'));
    await Promise.allSettled([run]);
    await assertFresh(catalog, repo);
  }
});

test('a job large enough for threads gives the graph that small jobs add up to', async () => {
  const files = Object.entries(project(24, 'call', `# ${'padding '.repeat(1230)}\n`.repeat(7)));
  const repo = scratchRepo({ 'README.md': 'Words' });
  const { catalog } = await scratchCatalog();
  while (files.length > 0) {
    repo.commit(Object.fromEntries(files.splice(0, 6)));
    await catalog.index({ source: repo.folder });
  }
  await assertFresh(catalog, repo);
});
