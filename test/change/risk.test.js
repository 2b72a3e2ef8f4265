import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { laterFixes } from '../../src/evals/risk/later-fixes.ts';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { renderAnswer } from '../../src/present/answer/markdown.ts';
import { needsAttention } from '../../src/present/answer/triage.ts';
import { indexed } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';

const VIEWS = `from auth import login_required, superuser_required


@superuser_required
def _purge():
    return "Purged"


@login_required
def _profile():
    return "Your profile"
`;
const rule = (name, index) => `    if ${name}.weight > ${index}:\n        ${name}.price += ${index}\n`;
const rules = (name, count) =>
  `def _price(${name}):\n${Array.from({ length: count }, (_, index) => rule(name, index)).join('')}`;

let repo, repository;
before(async () => {
  repo = scratchRepo({
    'auth.py': 'def login_required(view):\n    return view\n\n\ndef superuser_required(view):\n    return view\n',
    'views.py': VIEWS,
    'calm.py': rules('letter', 1),
    'sore.py': rules('parcel', 1),
    'test_all.py':
      'import calm, sore, views\n\n\ndef test_all():\n    calm._price(1), sore._price(1), views._profile()\n',
  });
  for (const count of [2, 3, 4, 1]) repo.commit({ 'sore.py': rules('parcel', count) }, { message: 'Fix the price' });
  repository = await indexed(repo);
});

async function judge(files) {
  repo.write(files);
  const diff = repo.git('diff');
  repo.git('checkout', '.');
  return (await answerImpact(repository, { diff })).answer;
}
const guardsAfter = async (views) =>
  (await judge({ 'views.py': views })).risk.signals.filter(({ kind }) => kind === 'guard').map(({ reason }) => reason);

test('a guard that is removed, weakened or switched off is named', async () => {
  const lost = ['views.py loses a check of who may do this: @superuser_required'];
  assert.deepEqual(await guardsAfter(VIEWS.replace('@superuser_required\n', '')), lost);
  assert.deepEqual(await guardsAfter(VIEWS.replace('@superuser_required', '@login_required')), lost);
  assert.deepEqual(await guardsAfter(VIEWS.replace('@login_required', '@csrf_exempt\n@login_required')), [
    'views.py switches a check off: @csrf_exempt',
  ]);
});

test('a guard that moves into the body, or goes with its code, is no loss', async () => {
  const inside = VIEWS.replace('@superuser_required\ndef _purge():', 'def _purge():\n    assert user.is_superuser()');
  assert.deepEqual(await guardsAfter(inside), []);
  assert.deepEqual(await guardsAfter(VIEWS.replace(/@superuser.*?\n\n\n/s, '')), []);
});

test('a mended typo needs no comment', async () => {
  const answer = await judge({ 'views.py': VIEWS.replace('Your profile', 'Your page') });
  assert.deepEqual([answer.risk.level, needsAttention(answer)], ['low', false]);
});

test('a name that goes is news in a library; in an application only a route is', async () => {
  const served = (name) => `\n\n@app.get("/${name}")\ndef ${name}():\n    return 1\n`;
  const main = `from fastapi import FastAPI\n\napp = FastAPI()\n${['parcels', 'letters', 'stamps'].map(served).join('')}`;
  const code = { 'main.py': main, 'util.py': 'def weigh():\n    return 1\n' };
  const kindsAfter = async (files, edit) => {
    const project = scratchRepo(files);
    const index = await indexed(project);
    project.write(edit);
    const { answer } = await answerImpact(index, { diff: project.git('diff') });
    return answer.risk.signals.map(({ kind }) => kind);
  };
  const deployed = { ...code, Dockerfile: 'FROM python\n' };
  assert.deepEqual(await kindsAfter(code, { 'util.py': '' }), ['interface']);
  assert.deepEqual(await kindsAfter(deployed, { 'util.py': '' }), []);
  assert.deepEqual(await kindsAfter(deployed, { 'main.py': main.replace(served('stamps'), '') }), ['interface']);
});

test('a new style in a page, a new value in .env and a name that lives on elsewhere need no comment', async () => {
  const files = {
    'package.json': '{}\n',
    'index.html': '<script type="module" src="/src/main.js"></script>\n',
    'src/main.js': "import { header } from './header.js';\n\ndocument.body.append(header());\n",
    'src/header.js': "export function header() {\n  return 'flat';\n}\n",
    'src/mail.js': 'const MAIL_HOST = process.env.MAIL_HOST;\nconsole.log({ host: MAIL_HOST });\n',
    'test/mail.test.js': "import '../src/mail.js';\n",
    'README.md': 'Set `MAIL_HOST`.\n',
    '.env': 'MAIL_HOST=localhost\n',
  };
  const project = scratchRepo(files);
  const index = await indexed(project);
  for (const edit of [
    { 'src/header.js': files['src/header.js'].replace('flat', 'raised') },
    { '.env': 'MAIL_HOST=mail\n' },
    { 'src/mail.js': 'console.log({ host: process.env.MAIL_HOST });\n' },
  ]) {
    project.write({ ...files, ...edit });
    const { answer } = await answerImpact(index, { diff: project.git('diff') });
    assert.equal(needsAttention({ ...answer, files: [], companions: [] }), false, renderAnswer(answer));
    assert.equal(answer.tests.length, 1);
  }
});

test('much new logic is elevated, and counts more in a file that often needed a fix', async () => {
  const [calm, sore] = [
    await judge({ 'calm.py': rules('letter', 40) }),
    await judge({ 'sore.py': rules('parcel', 40) }),
  ];
  assert.ok(sore.risk.probability > 1.5 * calm.risk.probability);
  assert.match(
    renderAnswer(sore),
    /^\*\*Risk: elevated\.\*\*\n\n- .* 78 new lines .* 39 branches, and `sore.py` needed 4 fixes/,
  );
  assert.ok(needsAttention(sore));
});

test('a commit counts as fixed later if a fix rewrites its line, or it is reverted', async () => {
  const history = scratchRepo({ 'a.py': 'first_value = 1000\n' });
  const commit = (text, message) => (
    history.commit({ 'a.py': text }, { message }),
    history.git('rev-parse', 'HEAD').trim()
  );
  const faulty = commit('first_value = 1000\nsecond_value = 2000\n', 'Add a second');
  const fix = commit('first_value = 1000\nsecond_value = 2001\n', 'Fix the second');
  const undone = commit('first_value = 1001\nsecond_value = 2001\n', 'Raise the first');
  commit('first_value = 1000\nsecond_value = 2001\n', `Go back\n\nThis reverts commit ${undone}.`);
  commit('first_value = 1000\nsecond_worth = 2001\n', 'Fix a typo');
  const fixed = await laterFixes(history.folder, 'HEAD', 10);
  assert.deepEqual(
    [...fixed].flatMap(([sha, later]) => (later ? sha : [])),
    [faulty, undone],
  );
  assert.equal(fixed.get(fix), false);
});
