import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { changeFor } from '../../src/evals/ask.ts';
import { coChangeNeighbors } from '../../src/history/co-change-neighbors.ts';
import { gatherEvidence } from '../../src/impact/rank/evidence.ts';
import { FEATURES } from '../../src/impact/rank/features.ts';
import { settingOf, treeInputNames } from '../../src/impact/rank/model.ts';
import { rankFiles, SHIPPED_MODELS } from '../../src/impact/rank/rank-files.ts';
import { indexed } from '../support/indexed.js';
import { projectRepo, topicAt } from './project.js';

const rank = async (repository, request, budget = 8) =>
  rankFiles(repository.snapshot, await changeFor(repository, request), { budget });
const pathsOf = (files) => files.map(({ path }) => path);

describe('with one commit of history', () => {
  const units = (unit) =>
    `def to_metres(feet):\n    return feet * 0.3048\n\n\ndef to_kelvin(${unit}):\n    return ${unit} + 273\n`;
  let repo, repository;
  before(async () => {
    repo = projectRepo({
      'app/units.py': units('celsius'),
      'app/oven.py': 'from app.units import to_kelvin\n\n\ndef heat():\n    return to_kelvin(celsius=200)\n',
      'app/fence.py': 'from app.units import to_metres\n\n\ndef length():\n    return to_metres(feet=9)\n',
    });
    repository = await indexed(repo);
  });

  test("a module's own test comes first, and the reason names the call", async () => {
    const { files } = await rank(repository, { files: ['app/wallet.py'] });
    assert.equal(files[0].path, 'tests/test_wallet.py');
    assert.ok(files[0].reasons.includes('calls `total_wallet`'), files[0].reasons.join('; '));
  });

  test('a diff puts the caller of the edited function before the callers of the rest of the file', async () => {
    repo.write({ 'app/units.py': units('degrees') });
    const { files } = await rank(repository, { diff: repo.git('diff') });
    assert.equal(files[0].path, 'app/oven.py');
    assert.ok(files[0].probability > 2 * files.find(({ path }) => path === 'app/fence.py').probability);
  });

  test('a file with a use that no longer fits is near certain, unless the link is a guess', async () => {
    const change = await changeFor(repository, { files: ['app/wallet.py'] });
    const site = { line: 5, why: 'calls total_wallet, which is gone', misfit: true, confidence: 'exact' };
    const breaks = [
      { ...site, file: 'app/fence.py' },
      { ...site, file: 'app/wallet.py' },
      { ...site, file: 'app/oven.py', confidence: 'guessed' },
      { ...site, file: 'app/units.py', misfit: false },
    ];
    const { files } = rankFiles(repository.snapshot, change, { budget: 2, breaks });
    assert.deepEqual(pathsOf(files).sort(), ['app/fence.py', 'tests/test_wallet.py']);
    const fence = files.find(({ path }) => path === 'app/fence.py');
    assert.deepEqual([fence.probability, fence.reasons[0]], [0.9, `line 5 no longer fits: ${site.why}`]);
  });

  test('a named symbol puts its own caller first', async () => {
    assert.equal((await rank(repository, { symbols: ['to_kelvin'] })).files[0].path, 'app/oven.py');
    assert.equal((await rank(repository, { symbols: ['to_metres'] })).files[0].path, 'app/fence.py');
  });

  test('the title raises the file that it speaks of', async () => {
    const first = async (title) => (await rank(repository, { files: ['app/units.py'], title })).files[0].path;
    assert.equal(await first('Let the oven heat faster'), 'app/oven.py');
    assert.equal(await first('Correct the fence length'), 'app/fence.py');
  });

  test('each file of a larger change gets its partner, and no changed file is listed', async () => {
    const changed = ['app/wallet.py', 'app/parcel.py', 'app/coupon.py', 'tests/test_coupon.py'];
    const { files } = await rank(repository, { files: changed }, 100);
    assert.deepEqual(pathsOf(files).slice(0, 2).sort(), ['tests/test_parcel.py', 'tests/test_wallet.py']);
    assert.deepEqual(
      pathsOf(files).filter((path) => changed.includes(path)),
      [],
    );
  });

  test('a new file is ranked from its name and its lines', async () => {
    const diff =
      '--- /dev/null\n+++ b/tests/test_fence.py\n@@ -0,0 +1,2 @@\n+from app.fence import length\n+assert length()\n';
    assert.equal((await rank(repository, { diff })).files[0].path, 'app/fence.py');
  });

  test('the budget holds, and probabilities fall down the list', async () => {
    const { files } = await rank(repository, { files: ['app/units.py'] }, 5);
    const probabilities = files.map(({ probability }) => probability);
    assert.equal(files.length, 5);
    assert.deepEqual(
      probabilities,
      probabilities.toSorted((a, b) => b - a),
    );
    assert.ok(probabilities.every((probability) => probability >= 0 && probability < 1));
  });

  test('the shipped weights are those of the signals that the code gathers', async () => {
    const evidence = gatherEvidence(repository.snapshot, { files: [] });
    const { signals } = evidence;
    assert.deepEqual([...new Set(FEATURES.map(({ signal }) => signal))].sort(), Object.keys(signals).sort());
    const features = FEATURES.map(({ signal, form }) => `${signal} ${form}`);
    const namesIn = ({ weights }) =>
      Object.entries(weights).flatMap(([signal, forms]) => Object.keys(forms).map((form) => `${signal} ${form}`));
    const { inputs, ...lists } = SHIPPED_MODELS;
    const models = Object.values(lists).flatMap(Object.values);
    assert.deepEqual([...new Set(models.flatMap(namesIn))].sort(), features.sort());
    assert.deepEqual(inputs, treeInputNames(settingOf(evidence, [])));
    const isTree = (tree) =>
      Number.isFinite(tree) || (tree[0] in inputs && Number.isFinite(tree[1]) && isTree(tree[2]) && isTree(tree[3]));
    assert.ok(models.every(({ trees }) => trees.length > 0 && trees.every(isTree)));
  });
});

describe('with a habit in its history', () => {
  let repo, repository;
  before(async () => {
    repo = projectRepo({ 'tools/export.js': 'v0\n', 'schema/billing.json': '0\n', 'docs/other.md': 'Other\n' });
    for (let version = 1; version <= 8; version++) {
      const { 'app/invoice.py': invoice } = topicAt('invoice', version);
      const exporter = version <= 4 ? 'tools/export.js' : 'tools/ledger.js';
      repo.commit({ 'app/invoice.py': invoice, [exporter]: `v${version}\n`, 'schema/billing.json': `${version}\n` });
      if (version === 4) repo.commit({ 'tools/export.js': null, 'tools/ledger.js': 'v4\n' });
      repo.commit(topicAt('ticket', version));
    }
    const sweep = Array.from({ length: 40 }, (_, index) => [`generated/part${index}.py`, `PART = ${index}\n`]);
    repo.commit({ ...Object.fromEntries(sweep), ...topicAt('invoice', 99) });
    repository = await indexed(repo);
  });

  test('a file that only history ties to the change is found, through its rename', async () => {
    const { files } = await rank(repository, { files: ['app/invoice.py'] }, 2);
    const ledger = files.find(({ path }) => path === 'tools/ledger.js');
    assert.equal(ledger?.reasons[0], 'changed in 9 of the 9 commits to app/invoice.py');
  });

  test('a whole change raises no alarm, and the same without its usual partner does', async () => {
    repo.write(topicAt('ticket', 50));
    const likely = async (...paths) => {
      const { files } = await rank(repository, {
        diff: repo.git('diff', '--', ...paths),
        title: 'Fix the total of a ticket',
      });
      return pathsOf(files.filter(({ probability }) => probability >= 0.5));
    };
    assert.deepEqual(await likely(), []);
    assert.deepEqual(await likely('tests'), ['app/ticket.py']);
  });

  test('the schema is a companion, and companions and source files are not mixed', async () => {
    const { files, companions } = await rank(repository, { files: ['app/invoice.py'] }, 100);
    assert.equal(companions[0].path, 'schema/billing.json');
    assert.ok(companions[0].probability > 0.4);
    assert.ok(pathsOf(files).every((path) => /\.(py|js)$/.test(path)));
    assert.ok(pathsOf(companions).every((path) => /\.(json|md)$/.test(path)));
  });

  test('co-change lists the shared commits, and leaves a sweeping one out', () => {
    const { commits, neighbors } = coChangeNeighbors(repository.snapshot, 'app/invoice.py');
    const shared = Object.fromEntries(neighbors.map((neighbor) => [neighbor.path, neighbor.commits.length]));
    assert.equal(commits, 9);
    assert.deepEqual([shared['tools/ledger.js'], shared['tests/test_invoice.py']], [9, 1]);
    assert.equal(shared['generated/part0.py'], undefined);
  });
});
