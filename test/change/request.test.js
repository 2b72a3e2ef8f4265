import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { GraphAnswer } from '../../src/model/impact.ts';
import { indexed } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { changedOf, codesOf, testsOf } from './both-sides.js';

const MILL = 'def grind(grain):\n    flour = grain * 2\n    return flour\n\n\ndef sift(flour):\n    return flour - 1\n';
const repo = scratchRepo({
  'farm/mill.py': MILL,
  'farm/oven.py': 'from farm.mill import grind\n\n\ndef bake():\n    return grind(1)\n\n\ndef sift():\n    pass\n',
  'test_oven.py': 'from farm.oven import bake\n\n\ndef test_bake():\n    assert bake()\n',
});
repo.git('checkout', '-qb', 'feature');
repo.commit({ 'farm/mill.py': MILL.replace('* 2', '* 3') });
repo.commit({ 'farm/mill.py': null, 'farm/quern.py': MILL.replace('* 2', '* 3').replace('- 1', '- 2') });
repo.git('checkout', '-q', 'main');
const diff = repo.git('diff', 'main', 'feature~');
const repository = await indexed(repo);
const ask = async (request, from = repository) => (await answerImpact(from, request)).answer;

describe('a request', () => {
  it('adds up its parts', async () => {
    const answer = await ask({ diff, symbols: ['bake'], files: ['./test_oven.py'] });
    assert.deepEqual(changedOf(answer), [
      'body farm/mill.py#grind',
      'unknown farm/oven.py#bake',
      'unknown test_oven.py#<module>',
      'unknown test_oven.py#test_bake',
    ]);
  });

  it('compares refs, which needs a checkout', async () => {
    const request = { base: 'main', head: 'feature~' };
    assert.deepEqual(changedOf(await ask(request)), ['body farm/mill.py#grind']);
    await assert.rejects(ask(request, { ...repository, checkout: undefined }), { code: 'checkout_required' });
  });

  it('is answered in part, with a warning, where a part is unknown', async () => {
    const answer = await ask({ files: ['farm/mil.py'], symbols: ['grind', 'sift'] });
    assert.deepEqual(
      [changedOf(answer), codesOf(answer)],
      [['unknown farm/mill.py#grind'], ['unknown_file', 'ambiguous_symbol']],
    );
    assert.match(answer.warnings[0].message, /Near matches: farm\/mill\.py/);
  });

  it('is refused where nothing is known, or nothing is given', async () => {
    await assert.rejects(ask({ symbols: ['grnd'] }), { code: 'unknown_symbol', suggestions: ['farm/mill.py#grind'] });
    await assert.rejects(ask({ files: [] }), { code: 'invalid_request' });
    await assert.rejects(ask({ head: 'feature' }), { code: 'invalid_request' });
  });

  it('is refused where its diff has too many lines or files', async () => {
    const long = diff + '+a\n'.repeat(1_000_000);
    await assert.rejects(ask({ diff: long }), { code: 'too_large', message: /1,000,000 lines/ });
    await assert.rejects(ask({ diff: 'diff --git a/x b/x\n'.repeat(20_001) }), {
      code: 'too_large',
      message: /20,000 files/,
    });
  });

  it('is answered from the paths where refs differ by too many lines', async () => {
    const checkout = { ...repository.checkout, diff: async () => diff + '+a\n'.repeat(1_000_000) };
    const answer = await ask({ base: 'main' }, { ...repository, checkout });
    assert.deepEqual([codesOf(answer), testsOf(answer)], [['diff_too_large'], ['test_oven.py']]);
  });

  it('with an empty diff changes nothing', async () => {
    const { changed, tests, risk } = await ask({ diff: '' });
    assert.deepEqual([changed, tests, risk.level], [[], [], 'low']);
  });
});

describe('a diff', () => {
  const hunk = diff.slice(diff.indexOf('@@'));
  const headers = {
    'no prefix': ['farm/mill.py', 'farm/mill.py'],
    'two trees': ['v1/src/farm/mill.py\t2026-01-02 10:00:00 +0000', 'v2/src/farm/mill.py\t2026-01-02 10:00:01 +0000'],
    'a backup': ['farm/mill.py.orig', 'farm/mill.py'],
    'a temporary copy': ['farm/mill.py', '/tmp/edited'],
    backslashes: ['a\\farm\\mill.py', 'b\\farm\\mill.py'],
  };
  for (const [form, [from, to]] of Object.entries(headers)) {
    it(`in plain form finds its file: ${form}`, async () => {
      const answer = await ask({ diff: `--- ${from}\n+++ ${to}\n${hunk}` });
      assert.deepEqual([changedOf(answer), codesOf(answer)], [['body farm/mill.py#grind'], []]);
    });
  }

  it('of several mails is read as one change', async () => {
    assert.deepEqual(changedOf(await ask({ diff: repo.git('format-patch', '--stdout', 'main..feature') })), [
      'body farm/mill.py#grind',
      'body farm/mill.py#sift',
      'renamed farm/mill.py#<module> farm/quern.py#<module>',
    ]);
  });

  it('that fits neither side is placed by the lines it shares, with a warning and a raised risk', async () => {
    const answer = await ask({ diff: diff.replace('* 2', '* 7') });
    assert.deepEqual([changedOf(answer), codesOf(answer)], [['unknown farm/mill.py#grind'], ['diff_mismatch']]);
    assert.deepEqual([testsOf(answer), answer.risk.level], [['test_oven.py'], 'elevated']);
  });

  it('whose context alone has moved on is still compared symbol by symbol', async () => {
    const answer = await ask({ diff: diff.replace('\n \n \n', '\n \n # Sifting.\n') });
    assert.deepEqual([changedOf(answer), codesOf(answer)], [['body farm/mill.py#grind'], ['diff_mismatch']]);
  });

  it('that is damaged at random gets an answer or `invalid_diff`', async () => {
    const lines = repo.git('format-patch', '--stdout', 'main..feature').split('\n');
    const oddities = [
      '@@ -99999999999999999999,9 +0,99999999999 @@',
      '@@ -0,0 +0,0 @@',
      '--- /dev/null',
      '+++ /dev/null',
      '+++ "\\',
      'diff --git ',
      'rename to ../..',
      'deleted file mode',
      'diff --cc x',
    ];
    const line = fc.oneof(fc.constantFrom(...lines), fc.constantFrom(...oddities), fc.string({ unit: 'binary' }));
    const damage = fc.array(fc.tuple(fc.nat(lines.length), fc.nat(4), fc.array(line, { maxLength: 2 })), {
      maxLength: 6,
    });
    const property = fc.asyncProperty(damage, async (edits) => {
      const damaged = edits.reduce((text, [at, cut, put]) => text.toSpliced(at, cut, ...put), lines).join('\n');
      await ask({ diff: damaged }).then(
        (answer) => GraphAnswer.omit({ answer: true }).parse(answer),
        (error) => assert.equal(error.code, 'invalid_diff', error.stack),
      );
    });
    await fc.assert(property, { seed: 20_261_225, numRuns: 300 });
  });
});
