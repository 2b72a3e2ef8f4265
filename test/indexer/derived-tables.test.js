import assert from 'node:assert/strict';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { stepTableOf } from '../../src/impact/tests/walk/step-table.ts';
import { testsRunning } from '../../src/impact/tests/walk/test-sets.ts';
import { createCatalog } from '../../src/indexer/catalog.ts';
import { scratchCatalog } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { plainTestSets, walkOf } from '../support/walk-contents.js';
import { contentsOf } from './index-contents.js';

// For a longer search: SEED=7 RUNS=50 node --test test/indexer/derived-tables.test.js
const seed = Number(process.env.SEED ?? 1);
const numRuns = Number(process.env.RUNS ?? 2);

const pick = (...values) => fc.constantFrom(...values);
const text = (strings, ...parts) =>
  fc.tuple(...parts).map((values) => strings.reduce((all, string, index) => all + values[index - 1] + string));
const [stem, type, name] = [pick('a', 'b', 'c'), pick('Alpha', 'Beta', 'Gamma'), pick('load', 'save_all', 'visit_x')];
const [word, route] = [fc.oneof(type, name), pick('/users', '/orders')];

const imports = text`from ${pick('one', 'two')}.${stem} import ${word}`;
const call = fc.oneof(
  text`${name}()`,
  text`value.${name}()`,
  text`${type}().${name}()`,
  text`getattr(value, "${name}")`,
  text`getattr(value, "visit_" + value.kind)`,
  pick('call_command(value)', `[${'call_command(value),\n'.repeat(9)}]`),
  text`open("${fc.oneof(stem, pick('*', 'one/*'))}.${pick('py', 'json', '*')}")`,
  text`subprocess.run([sys.executable, "one/${stem}.py"])`,
  text`client.get(${pick('"/users"', '"/orders"', 'value')})`,
  text`[${name.map((one) => `"${one}", "x",\n`.repeat(5))}]`,
);
const code = fc.oneof(
  imports,
  text`def ${name}(value: ${type}):\n    return ${call}`,
  text`class ${type}(${pick('', 'Alpha', 'Beta')}):\n    def ${name}(self, value):\n        return ${call}`,
  text`app = Flask(__name__)\n@app.route("${route}")\ndef ${name}(value):\n    return ${call}`,
  text`TABLE = {"key": ${word}}`,
  text`def ${name}():\n    """\n    >>> ${name}()\n    """`,
  pick('', '# A comment', 'from flask import Flask'),
);
const testCode = fc.oneof(imports, text`def test_${name}(client, value):\n    ${call}`, pick('import subprocess, sys'));
const piecesOf = (path) => (path.includes('test_') ? testCode : code);

const SOURCES = ['one', 'two'].flatMap((folder) =>
  ['a', 'b', 'c', 'test_a', 'test_b'].map((file) => `${folder}/${file}.py`),
);
const MANIFESTS = {
  'one/pyproject.toml': '[tool.pytest.ini_options]\naddopts = "--doctest-modules"\n',
  'two/pyproject.toml': '',
  'one/a.json': '{}',
  'one/management/commands/first.py': 'class Command:\n    pass\n',
  'one/management/commands/second.py': 'class Command:\n    pass\n',
};
const project = fc.record(
  Object.fromEntries(SOURCES.map((path) => [path, fc.array(piecesOf(path), { minLength: 4, maxLength: 8 })])),
);
const edit = pick(...SOURCES).chain((path) => fc.tuple(fc.constant(path), fc.nat(), pick(0, 1), piecesOf(path)));
const joined = (pieces) => `${pieces.join('\n')}\n`;

test('after any edits, the tables that are carried over are those that a new process derives', async () => {
  const totals = { carried: 0, fresh: 0 };
  const property = fc.asyncProperty(project, fc.array(edit, { minLength: 15, maxLength: 15 }), async (first, edits) => {
    const files = structuredClone(first);
    const repo = scratchRepo({
      ...MANIFESTS,
      ...Object.fromEntries(SOURCES.map((path) => [path, joined(files[path])])),
    });
    const { catalog, store } = await scratchCatalog();
    const { name: repoName } = (await catalog.index({ source: repo.folder })).manifest;
    walkOf((await catalog.open(repoName)).snapshot.graph);
    for (const [path, place, removed, piece] of edits) {
      files[path].splice(place % files[path].length, removed, piece);
      repo.write({ [path]: joined(files[path]) });
      const [{ snapshot }, fresh] = [await catalog.open(repoName), await store.open(repoName)];
      assert.deepEqual(walkOf(snapshot.graph), walkOf(fresh.graph));
      plainTestSets(fresh.graph).forEach((set, node) => assert.deepEqual(testsRunning(fresh.graph)([node]), set));
      assert.deepEqual(await contentsOf(snapshot), await contentsOf(fresh));
      totals.carried += stepTableOf(snapshot.graph).worked;
      totals.fresh += stepTableOf(fresh.graph).worked;
    }
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
  assert.ok(totals.carried < totals.fresh * 0.7, `too little was carried over: ${JSON.stringify(totals)}`);
});

const part = (number) => ({
  [`part${number}/code.py`]: `class Box${number}:\n    def open_${number}(self):\n        return 1\n`,
  [`part${number}/test_code.py`]: `from code import Box${number}\n\ndef test_it():\n    Box${number}().open_${number}()\n`,
});

/** Twenty parts that have nothing to do with each other. Each `command` is like a new process. */
async function commands() {
  const repo = scratchRepo(Object.assign({}, ...Array.from({ length: 20 }, (_, number) => part(number))));
  const { catalog, store, settings } = await scratchCatalog();
  const { name: repoName } = (await catalog.index({ source: repo.folder })).manifest;
  async function command() {
    const own = createCatalog({ settings, store, role: 'indexer', lifetime: 'command' });
    const { graph } = (await own.open(repoName)).snapshot;
    assert.deepEqual(walkOf(graph), walkOf((await store.open(repoName)).graph));
    await own.close();
    return stepTableOf(graph).worked;
  }
  const shelved = () => globSync(join(settings.home, 'derived/*/*'));
  return { repo, command, shelved, home: settings.home, drop: () => catalog.drop(repoName) };
}

test('a command works out only what has changed since the last one', async () => {
  const { repo, command } = await commands();
  const all = await command();
  assert.equal(await command(), 0);
  repo.write({ 'part3/code.py': `def added():\n    pass\n\n${part(3)['part3/code.py']}` });
  // A table on the way that is plainly `derived` from the graph makes this all of them.
  assert.ok((await command()) < all / 10);
  repo.write(part(20));
  assert.ok((await command()) > all);
});

test('tables that are damaged, or cannot be saved, cost only time; a dropped repository leaves none', async () => {
  const { command, shelved, drop } = await commands();
  const all = await command();
  for (const file of shelved()) writeFileSync(file, readFileSync(file).fill(7, 40, 60));
  assert.equal(await command(), all);
  for (const file of shelved()) writeFileSync(file, '');
  assert.equal(await command(), all);
  await drop();
  assert.deepEqual(shelved(), []);

  const other = await commands();
  writeFileSync(join(other.home, 'derived'), 'not a folder');
  assert.deepEqual([await other.command(), await other.command()], [all, all]);
});
