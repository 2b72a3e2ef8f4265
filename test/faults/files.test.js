import assert from 'node:assert/strict';
import { globSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { machine, run, serve, succeed } from './processes.js';
import { project } from './project.js';

async function indexedProject() {
  const repo = project();
  const options = { env: machine(), cwd: repo.folder };
  await succeed(['index'], options);
  const [file] = globSync(join(options.env.AFTERSHOCK_HOME, 'indexes/*.sqlite'));
  return {
    repo,
    options,
    file,
    edition: async () => repo.editionOf(JSON.parse(await succeed(repo.whoCalls, options))),
  };
}

test('with no room to write, an index fails clearly and the last one keeps answering', async () => {
  const { repo, options, edition } = await indexedProject();
  repo.publish(2);
  // With 8 blocks nothing can be written. With 400 the write fails midway, in the store.
  repo.commit({ 'notes.txt': 'a line of text\n'.repeat(50_000) });
  for (const fileBlocks of [8, 400]) {
    const { status, stderr } = await run(['index'], { ...options, fileBlocks });
    assert.equal(status, 3, stderr);
    assert.match(stderr, /disk .*full.*AFTERSHOCK_HOME/s);

    const answer = JSON.parse(await succeed(repo.whoCalls, { ...options, fileBlocks }));
    assert.deepEqual([repo.editionOf(answer), answer.warnings.map(({ code }) => code)], [1, ['stale_index']]);
  }
  assert.equal(await edition(), 2);
});

const DAMAGE = {
  'cut short': (file) => truncateSync(file, 40_000),
  'overwritten at its start': (file) => writeFileSync(file, Buffer.alloc(4096, 'garbage'), { flag: 'r+' }),
  'changed inside a value': (file) =>
    writeFileSync(file, readFileSync(file, 'latin1').replaceAll('"use_1"', '"use_7"'), 'latin1'),
};

for (const [how, damage] of Object.entries(DAMAGE)) {
  test(`an index file that is ${how} gives no wrong answer, and --clear rebuilds it`, async (t) => {
    const { repo, options, file } = await indexedProject();
    damage(file);
    const service = await serve(t, ['--no-index'], options);
    const { status, body } = await service.request('/tools/who_calls', repo.question);
    assert.deepEqual([status, body.code], [503, 'store_damaged']);
    assert.match(body.detail, /index --clear/);

    await succeed(['index', '--clear'], options);
    assert.equal(repo.editionOf((await service.request('/tools/who_calls', repo.question)).body), 1);
  });
}

test('an index of a newer format is refused, and left as it is', async () => {
  const { repo, options, file } = await indexedProject();
  const database = new DatabaseSync(file);
  database.exec('PRAGMA user_version = 999');
  database.close();
  const before = readFileSync(file);
  for (const args of [repo.whoCalls, ['index'], ['index', '--clear']]) {
    const { status, stdout, stderr } = await run(args, options);
    assert.equal(status, 3, stderr);
    assert.match(stdout + stderr, /format 999.*Upgrade Aftershock/);
  }
  assert.ok(readFileSync(file).equals(before));
});
