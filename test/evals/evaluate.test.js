import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { buildCases } from '../../src/evals/build-cases.ts';
import { evaluate } from '../../src/evals/evaluate.ts';
import { inWorkspace } from '../../src/evals/workspace.ts';
import { coChangeNeighbors } from '../../src/history/co-change-neighbors.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { projectRepo, topicAt } from '../rank/project.js';
import { USAGE, startAnthropic } from '../support/anthropic.js';
import { commandIn } from '../support/cli.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { startVoyage } from '../support/voyage.js';

const settingsWith = (env) => readSettings({ AFTERSHOCK_HOME: scratchFolder('home'), ...env });
const settings = settingsWith();
const rowOf = ({ rows }, method, budget = 8) => rows.find((row) => row.method === method && row.budget === budget);

let repo, source, head, secret;
before(() => {
  repo = projectRepo();
  source = repo.folder;
  repo.commit({ 'left/alpha.py': 'ALPHA = 0\n' });
  repo.commit({ 'right/omega.py': 'OMEGA = 0\n' });
  repo.commit(topicAt('wallet', 1));
  repo.git('checkout', '-q', '-b', 'side');
  secret = repo.commit({ 'left/alpha.py': 'ALPHA = "heliotrope"\n', 'right/omega.py': 'OMEGA = "heliotrope"\n' });
  repo.git('checkout', '-q', 'main');
  repo.commit(topicAt('parcel', 1));
  repo.git('merge', '-q', '--no-ff', '-m', 'Merge', 'side');
  repo.commit(topicAt('lantern', 0));
  repo.commit(Object.fromEntries(Array.from({ length: 11 }, (_, index) => [`many/m${index}.py`, `M = ${index}\n`])));
  head = repo.commit(topicAt('wallet', 2));
});

const partners = ({ snapshot }) => coChangeNeighbors(snapshot, 'left/alpha.py').neighbors.map(({ path }) => path);

test('a case sees neither its own commit, nor its code, nor anything later', () =>
  inWorkspace({ source, settings }, async ({ root, commit, replay }) => {
    const { cases } = await buildCases(root, commit, { limit: 100, window: 1 });
    assert.equal(cases.length, 4);
    for (const item of cases) {
      const { snapshot, checkout } = await replay.repositoryFor(item);
      assert.equal(checkout, undefined);
      assert.equal(
        repo.git('rev-list', item.sha, ...snapshot.commits.map(({ sha }) => `^${sha}`)).slice(0, 40),
        item.sha,
      );
    }
    const own = await replay.repositoryFor(cases.find(({ sha }) => sha === secret));
    assert.deepEqual([partners(own), await own.snapshot.filesContaining('heliotrope')], [[], []]);
    const later = await replay.repositoryFor(cases.find(({ sha }) => sha === head));
    assert.deepEqual(partners(later), ['right/omega.py']);
    await assert.rejects(replay.repositoryFor({ sha: secret, base: head }), /would see itself/);
  }));

test('leave-one-out hides the case from history, and only that case', () =>
  inWorkspace({ source, settings }, async ({ replay }) => {
    assert.deepEqual(partners(await replay.repositoryFor({ sha: secret })), []);
    assert.deepEqual(partners(await replay.repositoryFor({ sha: head })), ['right/omega.py']);
  }));

test('the command grades every method, counts what it dropped, and leaves the repository as it was', async () => {
  const run = commandIn(source);
  const { status, stdout, stderr } = await run(['eval', '--json', '--budgets', '1,8']);
  assert.equal(status, 0, stderr);
  const report = JSON.parse(stdout);
  assert.deepEqual([report.cases, report.dropped], [4, { single: 2, sweeping: 1, unanswerable: 1 }]);
  const callGraph = { recall: 75, precision: 100, hitRate: 75, meanFiles: 0.8 };
  assert.deepEqual(rowOf(report, 'call-graph', 1), {
    method: 'call-graph',
    budget: 1,
    minProbability: 0,
    ...callGraph,
  });
  for (const method of ['co-change', 'text', 'union', 'ranker', 'ranker+diff'])
    assert.ok(rowOf(report, method), method);
  assert.equal(repo.git('status', '--porcelain', '--branch'), '## main\n');

  const table = await run(['eval', '--sample', '1']);
  assert.match(table.stdout, /^1 case up to commit .*only the past[^]*\nranker\+diff +8 +- +\d/);
  assert.equal((await run(['eval', '--cutoffs', '50'])).status, 2);
});

test('pinned cases score the same again, and only at their own commit', async () => {
  const file = join(scratchFolder(), 'cases.json');
  const first = await evaluate({ source, commit: 'HEAD~3', sample: 2, pin: file }, settings);
  const { commit } = JSON.parse(readFileSync(file, 'utf8'));
  await assert.rejects(evaluate({ source, cases: file }, settings), new RegExp(`is pinned to .*--commit ${commit}`));
  assert.deepEqual(await evaluate({ source, cases: file, commit }, settings), first);
});

test("LabGo's files are read, with the commit in their manifest", async () => {
  const folder = scratchFolder();
  const cases = join(folder, 'cases.json');
  const listed = [
    { sha: head, seed: 'tests/test_wallet.py', expected: ['app/wallet.py'] },
    { sha: secret, seed: 'left/alpha.py', expected: ['gone.py'] },
  ];
  writeFiles(folder, { 'cases.json': JSON.stringify(listed) });
  for (const leaveOneOut of [true, false]) {
    const report = await evaluate({ source, cases, leaveOneOut }, settings);
    assert.deepEqual([report.cases, report.dropped.unanswerable, rowOf(report, 'ranker', 3).recall], [1, 1, 100]);
    assert.equal(rowOf(report, 'ranker+diff') === undefined, leaveOneOut);
  }
  writeFiles(folder, { 'manifest.json': JSON.stringify({ corpus: { sha: secret } }) });
  await assert.rejects(evaluate({ source, cases, leaveOneOut: true }, settings), /is pinned to/);
});

test('what cannot be scored is refused with the cause', async () => {
  const folder = scratchFolder();
  writeFiles(folder, { 'cut.json': '[{"sha":', 'odd.json': '[{"sha":"--all"}]', 'new.json': '{"format":2}' });
  const refusal = (options) => evaluate({ source, ...options }, settings).then(assert.fail, ({ message }) => message);
  assert.match(await refusal({ cases: join(folder, 'cut.json') }), /Cannot read cases from .*cut\.json/);
  assert.match(await refusal({ cases: join(folder, 'odd.json') }), /at 0\.sha, expected a full commit id/);
  assert.match(await refusal({ cases: join(folder, 'new.json') }), /reads format 1 only/);
  assert.match(await refusal({ commit: 'nowhere' }), /has no commit "nowhere"/);
  assert.match(await refusal({ source: projectRepo().folder }), /no case to score/);
});

test('the agent is scored beside the graph on the same sample, with its tokens', async (t) => {
  const api = await startAnthropic([{ text: 'The graph has it right.' }]);
  t.after(api.close);
  const report = await evaluate({ source, agent: true, sample: 2, seed: 5 }, settingsWith(api.env));
  assert.deepEqual([report.cases, api.requests.length, report.agent.fallbacks], [2, 2, 0]);
  assert.deepEqual([report.agent.inputTokens, report.agent.outputTokens], [USAGE.input + USAGE.cached, USAGE.output]);
  assert.deepEqual({ ...rowOf(report, 'agent'), method: 'graph' }, rowOf(report, 'graph'));

  api.script = [{ status: 401 }];
  assert.equal((await evaluate({ source, agent: true, sample: 1 }, settingsWith(api.env))).agent.fallbacks, 1);
});

test('with embeddings, vectors are one more method', async (t) => {
  const voyage = await startVoyage();
  t.after(voyage.close);
  const report = await evaluate({ source, limit: 1 }, settingsWith(voyage.env));
  assert.equal(rowOf(report, 'vectors').recall, 100);

  voyage.always = 401;
  await assert.rejects(
    evaluate({ source, limit: 1 }, settingsWith(voyage.env)),
    /refused the key.*unset VOYAGE_API_KEY/,
  );
});
