import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { z } from 'zod';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { TeamRules } from '../../src/model/team-rules.ts';
import { indexed } from '../support/indexed.js';
import { answerBothWays, codesOf, testsOf } from './both-sides.js';

const testOf = (name) => `from ${name} import ${name}\n\ndef test_it():\n    assert ${name}()\n`;
const FILES = {
  'login.py': 'def login():\n    return 1  # one\n',
  'banner.py': 'def banner():\n    return 1\n',
  'seeds/users.csv': 'id\n1\n',
  'tests/test_login.py': testOf('login'),
  'tests/test_banner.py': testOf('banner'),
  'tests/db/test_rows.py': 'def test_rows():\n    pass\n',
  'tests/smoke/test_up.py': 'def test_up():\n    pass\n',
};
const withRules = (rules) => ({
  ...FILES,
  'aftershock.json': typeof rules === 'string' ? rules : JSON.stringify(rules),
});

async function asking(rules) {
  const repository = await indexed(withRules(rules));
  return async (...files) => (await answerImpact(repository, { files })).answer;
}

it('runs what always runs, and says which rule asked for it', async () => {
  const answer = await (await asking({ alwaysRun: ['tests/smoke/**'] }))('login.py');
  assert.deepEqual(testsOf(answer), ['tests/smoke/test_up.py', 'tests/test_login.py']);
  assert.partialDeepStrictEqual(answer.tests.at(-1), {
    evidence: 'rule',
    reasons: ['aftershock.json says that it always runs'],
  });
  assert.deepEqual(answer.commands[0].argv, ['pytest', 'tests/test_login.py', 'tests/smoke/test_up.py']);
});

it('selects nothing for an ignored file, and only the named tests for data that a rule explains', async () => {
  const ask = await asking({ ignore: ['banner.py'], affects: [{ paths: ['seeds/*.csv'], tests: ['tests/db/**'] }] });
  assert.deepEqual(testsOf(await ask('banner.py')), []);
  assert.deepEqual(testsOf(await ask('banner.py', 'login.py')), ['tests/test_login.py']);
  const seeded = await ask('seeds/users.csv');
  assert.deepEqual([testsOf(seeded), seeded.runAll, seeded.unseen], [['tests/db/test_rows.py'], false, []]);
});

it('keeps the precautions for data whose rule finds no test, and says so', async () => {
  const answer = await (await asking({ affects: [{ paths: ['seeds'], tests: ['test/db'] }] }))('seeds/users.csv');
  assert.ok(codesOf(answer).includes('idle_rule'));
  assert.deepEqual(testsOf(answer), testsOf(await (await asking({}))('seeds/users.csv')));
});

it('never calls a change to a sensitive file low risk', async () => {
  const files = withRules({ sensitive: ['log*.py'] });
  const { before, after } = await answerBothWays(files, { 'login.py': ['# one', '# two'] });
  for (const { risk } of [before, after])
    assert.partialDeepStrictEqual(risk, { level: 'elevated', signals: [{ kind: 'sensitive' }] });
  assert.equal((await answerBothWays(files, { 'banner.py': ['1', '2'] })).after.risk.level, 'low');
});

it('lets no change loosen the rules for itself', async () => {
  const strict = { alwaysRun: ['tests/smoke'], sensitive: ['login.py'] };
  for (const loose of [JSON.stringify({ ignore: ['**'] }), null]) {
    const answers = await answerBothWays(withRules(strict), { 'aftershock.json': loose, 'login.py': ['1', '2'] });
    for (const answer of [answers.before, answers.after]) {
      assert.deepEqual(testsOf(answer), ['tests/smoke/test_up.py', 'tests/test_login.py']);
      assert.match(answer.risk.reasons.join(), /sensitive: login.py/);
    }
  }
});

it('reads the file as people save and type it', async () => {
  const text =
    '\uFEFF{\r\n  // ours\r\n  "alwaysRun": [".\\\\tests\\\\smoke\\\\", "/tests/db", "!**/test_rows.py"],\r\n}\r\n';
  const answer = await (await asking(text))('login.py');
  assert.deepEqual([testsOf(answer), codesOf(answer)], [['tests/smoke/test_up.py', 'tests/test_login.py'], []]);
});

it('selects every test, and names the cause, when the file cannot be used', async () => {
  for (const [text, cause] of [
    ['{\n"ignore": [\n', /not valid JSON .* line 3/],
    ['{ "alwaysrun": [] }', /alwaysrun/],
    ['{ "ignore": "docs" }', /at ignore: .*array/],
  ]) {
    const answer = await (await asking(text))('login.py');
    assert.deepEqual([answer.runAll, answer.tests.length, answer.risk.level], [true, 4, 'elevated']);
    assert.match(answer.warnings.find(({ code }) => code === 'invalid_rules').message, cause);
  }
});

it('publishes the schema that it checks the file with', () => {
  const published = JSON.parse(readFileSync(new URL('../../aftershock.schema.json', import.meta.url), 'utf8'));
  assert.deepEqual(published, z.toJSONSchema(TeamRules, { io: 'input', target: 'draft-7' }));
});
