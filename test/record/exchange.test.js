// Recordings that come from elsewhere: other tools' reports, files and uploads.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { packSet, unpackSet } from '../../src/model/recording.ts';
import { startService } from '../server/service.js';
import { runProgram } from '../support/cli.js';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { runnerEnv, without } from '../support/runners.js';
import { scratchFolder } from '../support/scratch.js';
import { project } from './recorded.js';

const FILES = {
  'till.py':
    'def add():\n    return 1\n\n@staticmethod\ndef sub(\n    by=int(2),\n):\n    return by\n\ndef run(name):\n    return {"add": add, "sub": sub}[name]()\n',
  'tests/test_add.py': 'import till\n\ndef test_add():\n    assert till.run("add")\n',
  'tests/test_sub.py': 'import till\n\ndef test_sub():\n    assert till.run("sub")\n',
};
const section = (name, line) =>
  `TN:${name}\nSF:/builds/elsewhere/till.py\nFN:${line},f\nFNDA:1,f\nDA:1,1\nend_of_record\n`;
const LCOV = section('tests_test_add_py', 1) + section('tests.test_sub.test_sub', 5);

function saved(content) {
  const file = join(scratchFolder(), 'report');
  writeFileSync(file, content);
  return file;
}

test('a set of keys survives packing', () => {
  const sets = fc.uniqueArray(fc.nat(2 ** 31 - 1));
  fc.assert(
    fc.property(sets, (ids) =>
      assert.deepEqual(
        unpackSet(packSet(ids)),
        ids.toSorted((a, b) => a - b),
      ),
    ),
    { seed: 1 },
  );
});

for (const options of [[], ['--cov-branch']]) {
  test(
    `coverage.py's data and pytest's JUnit XML are imported ${options.join()}`,
    { skip: without('pytest') },
    async () => {
      const shop = await project(FILES);
      const pytest = ['-m', 'pytest', '--cov=.', '--cov-context=test', '--junitxml=.git/junit.xml', ...options];
      await runProgram('python', pytest, { cwd: shop.folder, env: runnerEnv });
      const { status, stderr } = await shop.run(['record', '--import', '.coverage', '.git/junit.xml']);
      assert.equal(status, 0, stderr);
      const { tests } = await shop.choose('till.py#sub');
      assert.deepEqual(
        tests.map(({ path, evidence, seconds }) => [path, evidence, typeof seconds]),
        [['tests/test_sub.py', 'recorded', 'number']],
      );
    },
  );
}

test('LCOV is imported from another machine, also as Windows saves it', async () => {
  const shop = await project(FILES);
  const windows = `\uFEFF${LCOV.replaceAll('/builds/elsewhere/', 'C:\\work\\').replaceAll('\n', '\r\n')}`;
  assert.equal((await shop.run(['record', '--import', saved(windows)])).status, 0);
  assert.deepEqual(await shop.needs('till.py#sub'), ['sub']);
});

test('JUnit XML alone gives durations and failures, and rules out no test', async () => {
  const shop = await project(FILES);
  const xml =
    '<testsuite><testcase classname="tests.test_sub" name="test_sub" time="4.5"><failure/></testcase><testcase classname="gone" name="x"/></testsuite>';
  assert.match((await shop.run(['record', '--import', saved(xml)])).stderr, /"gone\.x", are in no test file/);
  const { tests, recording } = await shop.choose('till.py#run');
  assert.deepEqual(
    tests.map(({ path, seconds }) => [path, seconds]),
    [
      ['tests/test_sub.py', 4.5],
      ['tests/test_add.py', undefined],
    ],
  );
  assert.equal(recording, undefined);
});

test('a file that cannot be imported is named with the cause, and nothing is stored', async () => {
  const shop = await project(FILES);
  for (const [content, cause] of [
    ['hello', /is not a recording, a \.coverage file/],
    [LCOV.replaceAll(/TN:.*/g, 'TN:'), /names no tests/],
    ['<testsuite><testcase', /Cannot import/],
    ['{"format": 99}', /Upgrade Aftershock/],
    [
      '{"format": 1, "keys": [], "code": [], "runs": [], "tests": [], "results": [], "loads": [{"path": "a", "ran": "BQ=="}]}',
      /keys that it lacks/,
    ],
  ]) {
    const { status, stderr } = await shop.run(['record', '--import', saved(LCOV), saved(content)]);
    assert.deepEqual([status, cause.test(stderr)], [2, true], stderr);
  }
  assert.equal(await shop.store.recordings.get('repo'), undefined);
});

for (const [store, skip, settings] of [
  ['SQLite', false, () => ({})],
  ['Neo4j', withoutNeo4j, neo4jEnv],
]) {
  describe(store, { skip }, () => {
    test('shards upload their recordings with a write key, and the service answers from both', async (t) => {
      const repo = `till-${randomUUID()}`;
      const shop = await project(FILES);
      const env = {
        AFTERSHOCK_HOME: scratchFolder('home'),
        AFTERSHOCK_API_KEYS: 'reader-0123456789abcdef,writer-0123456789abcdef:write',
        ...(await settings()),
      };
      assert.equal((await shop.run(['index', '--name', repo], { env })).status, 0);
      const service = await startService(['--no-index'], env);
      t.after(() => service.stop());
      const send = (method, path, key, body, type = 'application/json') =>
        fetch(service.url + path, {
          method,
          body,
          headers: { authorization: `Bearer ${key}-0123456789abcdef`, 'content-type': type },
        });
      const selected = async () =>
        (
          await (await send('POST', '/impact', 'reader', JSON.stringify({ repo, symbols: ['till.py#sub'] }))).json()
        ).tests.map(({ path }) => path);

      const shards = [];
      for (const [part, name] of [
        [section('tests_test_add_py', 1), 'a.json'],
        [section('tests_test_sub_py', 5), 'b.json.gz'],
      ]) {
        const out = join(scratchFolder(), name);
        await shop.run(['record', '--import', saved(part), '--out', out], {
          env: { AFTERSHOCK_HOME: scratchFolder('home') },
        });
        shards.push(readFileSync(out));
      }
      const put = (key, body, name = repo) =>
        send('PUT', `/repos/${name}/recording`, key, body, 'application/octet-stream');
      const refused = [
        await put('reader', shards[0]),
        await put('writer', '{}'),
        await put('writer', shards[0], 'other'),
      ];
      assert.deepEqual(
        refused.map(({ status }) => status),
        [403, 400, 404],
      );
      assert.equal((await selected()).length, 2);
      assert.deepEqual(
        (await Promise.all(shards.map((body) => put('writer', body)))).map(({ status }) => status),
        [200, 200],
      );
      assert.equal((await shop.run(['index', '--name', repo, '--clear'], { env })).status, 0);
      assert.deepEqual(await selected(), ['tests/test_sub.py']);

      await send('POST', '/tools/drop_repo', 'writer', JSON.stringify({ repo }));
      await shop.run(['index', '--name', repo], { env });
      assert.equal((await selected()).length, 2);
      await send('POST', '/tools/drop_repo', 'writer', JSON.stringify({ repo }));
    });
  });
}
