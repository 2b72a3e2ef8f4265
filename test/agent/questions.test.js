import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import fc from 'fast-check';
import { splitVerdict, withoutVerdict } from '../../src/agent/verdict.ts';
import { scratchFolder } from '../support/scratch.js';
import { agent, codesOf, dataOf, listsOf, PRICE, shop } from './shop-agent.js';

const ask = agent();

const SUBJECTS = {
  'What if price_of returns cents?': PRICE,
  'what breaks if I change `price_of()`': PRICE,
  'Is it safe to edit shop/prices.py:5?': PRICE,
  'What happens if Cart.total stops charging, e.g. for gifts?': { symbols: ['Cart.total'] },
  'What if I remove discount?': { symbols: ['discount'] },
  'Can I delete the total method in cart.py?': { symbols: ['Cart.total'] },
  'I am rewriting prices.py.': { files: ['shop/prices.py'] },
  'Impact of .\\shop\\prices.py and "shop/cart.py"': { files: ['shop/prices.py', 'shop/cart.py'] },
};

for (const [question, change] of Object.entries(SUBJECTS)) {
  test(`with no key, “${question}” is judged as the change that it names`, async () => {
    const answer = await ask({ question });
    assert.deepEqual([listsOf(answer), answer.warnings], [listsOf(await ask(change)), []]);
  });
}

const REPLIES = {
  'Who calls price_of?': /1 use[^]*`Cart\.total` at `shop\/cart\.py:6`/,
  'Where is price_of used?': /^`shop\/prices\.py#price_of` has 1 use/,
  'What imports prices.py?': /`shop\/cart\.py` uses `price_of`/,
  'What does Cart.total call?': /^`shop\/cart\.py#Cart\.total` uses 1 symbol[^]*`price_of`/,
  'Which tests cover price_of?': /^Run 1 test file[^]*tests\/test_cart\.py/,
  'Is discount tested?': /^No test reaches it/,
  'Who should review shop/prices.py?': /Pricing Author/,
  'What usually changes with shop/prices.py?': /`shop\/cart\.py`, in 3 commits/,
  'Where is price_of defined?': /`shop\/prices\.py:4`[^]*return len\(item\) \* RATE/,
  'How does checkout reach Card.charge?': /by this call chain[^]*1\. `checkout`[^]*2\. `Card\.charge`.*dispatch/,
  'How are price_of and Card.charge related?': /^No call chain joins/,
  'What are the most used symbols?': /The most used symbols:/,
  'Something about the price of an item': /closest to your words[^]*`price_of`/,
};

for (const [question, reply] of Object.entries(REPLIES)) {
  test(`with no key, “${question}” gets its own reply`, async () => {
    const answer = await ask({ question });
    assert.match(answer.answer, reply);
    assert.equal(dataOf(answer, 'text')[0].delta, answer.explanation);
    assert.ok(dataOf(answer, 'tool_result').every(({ isError }) => !isError));
  });
}

test('a mistyped or ambiguous name is reported, never passed over', async () => {
  const typo = await ask({ question: 'What if price_off changes?' });
  assert.deepEqual(codesOf(typo), ['unknown_name', 'no_change']);
  assert.match(typo.warnings[0].message, /Did you mean shop\/prices\.py#price_of/);

  const both = await ask({ question: 'What if I change charge?' });
  assert.deepEqual([codesOf(both), both.changed.length], [['ambiguous_name'], 2]);
});

test('any text is answered or refused cleanly', async () => {
  const words = fc.constantFrom(
    'who calls',
    'why',
    'path from',
    '`',
    '#',
    'price_of',
    'shop/',
    '../',
    'x.py:0',
    '\0',
    '\uD800',
    '__proto__',
  );
  const questions = fc
    .array(fc.oneof(words, fc.string({ unit: 'binary' })), { maxLength: 8 })
    .map((parts) => `${parts.join(' ')}?`);
  const answered = async (question) => assert.ok(!codesOf(await ask({ question })).includes('agent_failed'));
  await fc.assert(fc.asyncProperty(questions, answered), { seed: 7, numRuns: 40 });
});

test('however a reply is cut into pieces, the stream shows its words and none of its verdict', () => {
  const text = fc
    .array(fc.constantFrom('a', ' ', '<', '<ver', 'dict>', '<verdict>', '{}'))
    .map((parts) => parts.join(''));
  const property = fc.property(text, fc.integer({ min: 1, max: 12 }), (reply, size) => {
    let shown = '';
    const stream = withoutVerdict((delta) => (shown += delta));
    for (let at = 0; at < reply.length; at += size) stream.write(reply.slice(at, at + size));
    stream.end();
    assert.equal(shown.trim(), splitVerdict(reply).words);
  });
  fc.assert(property, { seed: 7 });
});

test('a plain change in graph mode loads neither LangGraph nor the SDK', () => {
  const script = `
    const heavy = /@langchain|@anthropic-ai|@opentelemetry/;
    (await import('node:module')).registerHooks({
      resolve: (name, context, next) => { if (heavy.test(name)) throw new Error(name); return next(name, context); },
    });
    const { createApp } = await import('./src/app.ts');
    const { readSettings } = await import('./src/settings/read-settings.ts');
    const app = await createApp(readSettings({ AFTERSHOCK_HOME: process.argv[1], ANTHROPIC_API_KEY: 'unused', ANTHROPIC_BASE_URL: 'http://127.0.0.1:0' }));
    await app.catalog.index({ source: process.argv[2] });
    console.log((await app.impact({ symbols: ['price_of'], mode: 'graph' }, { caller: { id: 'local' } })).tests[0].path);
    await app.close();`;
  const options = { cwd: new URL('../..', import.meta.url), encoding: 'utf8' };
  assert.equal(
    execFileSync(process.execPath, ['-e', script, scratchFolder(), shop.folder], options),
    'tests/test_cart.py\n',
  );
});
