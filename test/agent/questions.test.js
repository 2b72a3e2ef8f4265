import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import fc from 'fast-check';
import { splitVerdict, withoutVerdict } from '../../src/agent/verdict.ts';
import { scratchFolder } from '../support/scratch.js';
import { SHOP } from '../support/shop.js';
import { agent, codesOf, dataOf, listsOf, PRICE, shop } from './shop-agent.js';

const ask = agent();
/** The reply after the line that names its subject. */
const told = ({ answer }) => answer.replace(/^About (?!which).*\n\n/, '');

shop.git('switch', '-qc', 'cents');
shop.commit({ 'shop/prices.py': SHOP['shop/prices.py'].replace('* RATE', '* RATE * 100') });
shop.git('switch', '-q', 'main');

const SUBJECTS = {
  'What if price_of returns cents?': PRICE,
  'what breaks if I change `price_of()`': PRICE,
  'Is it safe to edit shop/prices.py:5?': PRICE,
  'What happens if Cart.total stops charging, e.g. for gifts?': { symbols: ['Cart.total'] },
  'What if I remove the rounding from discount?': { symbols: ['discount'] },
  'Can I edit the total method in cart.py?': { symbols: ['Cart.total'] },
  'What if I drop the empty branch from price_of?': PRICE,
  'What if shop.prices.price_of changes?': PRICE,
  'What is affected by line 5 of shop/prices.py?': PRICE,
  'What if cart.total changes?': { symbols: ['Cart.total'] },
  'What if I rewrite shop.prices?': { files: ['shop/prices.py'] },
  'What breaks if I change the prices module?': { files: ['shop/prices.py'] },
  'What is the impact of shop/?': { files: ['shop/'] },
  'What did the last commit break?': { base: 'HEAD~1', head: 'HEAD' },
  'Review HEAD~3..HEAD~2': { base: 'HEAD~3', head: 'HEAD~2' },
  'What do my uncommitted changes affect?': { base: 'HEAD' },
  'What does the cents branch break?': { base: 'main', head: 'cents' },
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
  'Is discount tested?': /No test is known to run:\n\n- `shop\/prices\.py#discount`/,
  'Who should review shop/prices.py?': /Pricing Author/,
  'What usually changes with shop/prices.py?': /`shop\/cart\.py`, in 3 commits/,
  'Where is price_of defined?': /`shop\/prices\.py:4`[^]*return len\(item\) \* RATE/,
  'How does checkout reach Card.charge?': /by this call chain[^]*1\. `checkout`[^]*2\. `Card\.charge`.*dispatch/,
  'How are price_of and Card.charge related?': /^No call chain joins/,
  'Is anything still using price_of?': /has 1 use/,
  'Wait...what calls price_of?': /has 1 use/,
  "What's Gateway?": /class Gateway:/,
  'What extends Gateway?': /by 1 symbol[^]*`Card` at/,
  'What does Card extend?': /extends or overrides 1 symbol[^]*`Gateway` at/,
  'What methods does Cart have?': /defines 1 symbol[^]*`Cart\.total`/,
  'What is in prices.py?': /`RATE`[^]*`price_of`[^]*`discount`/,
  'Who uses the shop folder?': /2 files outside it[^]*tests\/test_cart\.py/,
  'Where is the text "RATE is set"?': /These lines match[^]*`README\.md:1`/,
  'Give me the command for price_of': /^```\npytest tests\/test_cart\.py\n```$/,
  'Why does checkout.py depend on Cart?': /It may break in `checkout`/,
  'Is there any dead code?': /^I cannot list dead code/,
  'Which tests?': /^About which code\?/,
  help: /^Without a model I can answer/,
  'What are the most used symbols?': /The most used symbols:/,
  'Something about the price of an item': /^Which code do you mean[^]*#price_of`/,
};

for (const [question, reply] of Object.entries(REPLIES)) {
  test(`with no key, “${question}” gets its own reply`, async () => {
    const answer = await ask({ question });
    assert.match(told(answer), reply);
    assert.equal(dataOf(answer, 'text')[0].delta, answer.explanation);
    assert.ok(dataOf(answer, 'tool_result').every(({ isError }) => !isError));
  });
}

test('a removal or a rename in a question is judged as the diff that does it', async () => {
  const removal = await ask({ question: 'Can I safely delete price_of?' });
  assert.match(removal.answer, /^About deleting `shop\/prices\.py#price_of`\.\s+That \*\*breaks 2 uses\*\* in 1 file/);
  assert.deepEqual([removal.changed.map(({ kind }) => kind), removal.risk.level], [['removed'], 'high']);

  const rename = await ask({ question: 'What if I rename Cart.total to grand_total?' });
  assert.deepEqual([rename.changed.map(({ to }) => to), codesOf(rename)], [['shop/cart.py#Cart.grand_total'], []]);
  assert.ok(rename.breaks.length > 0 && rename.breaks.every(({ misfit }) => misfit));
  assert.match((await ask({ question: 'What if discount is removed?' })).answer, /That breaks no use that the graph/);
});

test('a follow-up may pick a row, name a new subject for the same question, or leave the topic', async () => {
  const first = await ask({ question: 'Who calls price_off?' });
  const then = (question) => ask({ thread: first.thread, question });
  assert.match(first.answer, /^Which code do you mean by `price_off`\?\s+1\. `shop\/prices\.py#price_of`/);
  assert.match(told(await then('1')), /^`shop\/prices\.py#price_of` has 1 use/);
  assert.match(told(await then('and Cart.total?')), /^`shop\/cart\.py#Cart\.total` has 2 uses/);
  assert.equal((await then('What breaks if I change the first one?')).changed[0].symbol, 'checkout');
  assert.equal((await then('What if I delete it?')).changed[0].kind, 'removed');
  assert.deepEqual((await then('What happens if I change the item amounts?')).changed, []);
});

test('a branch that git does not know is reported', async () => {
  assert.deepEqual(codesOf(await ask({ question: 'What does branch nowhere break?' })), ['unknown_name', 'no_change']);
});

test('a mistyped or ambiguous name is reported, never passed over', async () => {
  const typo = await ask({ question: 'What if price_off changes?' });
  assert.deepEqual(codesOf(typo), ['unknown_name', 'no_change']);
  assert.match(typo.warnings[0].message, /The nearest: shop\/prices\.py#price_of/);

  const both = await ask({ question: 'What if I change charge?' });
  assert.deepEqual([codesOf(both), both.changed.length], [['ambiguous_name'], 2]);
});

test('any text is answered or refused cleanly', async () => {
  const words = fc.constantFrom(
    'who calls',
    'why',
    'path from',
    'delete',
    'rename',
    'branch',
    '..',
    '"',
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
