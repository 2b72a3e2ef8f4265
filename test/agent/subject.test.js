// With no key, a conversation keeps to its subject, and every reply says what that is.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { splitPasted } from '../../src/model/pasted-diff.ts';
import { agent, catalog, codesOf, listsOf, pathsOf, PRICE, scriptedAgent, shop } from './shop-agent.js';

shop.commit({
  'shop/basket.py':
    'class Basket:\n    def merge(self, other):\n        return other\n\n    def add(self, item):\n        return item\n\n' +
    '    def update(self):\n        return "UPDATE orders SET delivery_date = 1"\n\n\ndef serve(get):\n    get("/orders/refund")\n',
  'shop/api.py':
    'from flask import Flask\n\napp = Flask(__name__)\n\n\n@app.get("/stock")\ndef count():\n    return 1\n\n\n@app.post("/stock")\ndef refill():\n    return 2\n',
  'tests/test_api.py':
    'from shop.api import app\n\n\ndef test_gift_vouchers():\n    assert app.test_client().get("/stock")\n',
  'shop/vouchers.py': 'def redeem(code):\n    return code\n',
  'tests/test_vouchers.py': 'from shop.vouchers import redeem\n\n\ndef test_redeem():\n    assert redeem(1) == 1\n',
});
await catalog.index({ source: shop.folder });

const ask = agent();
const HUNK = '@@ -4,2 +4,2 @@\n-def price_of(item):\n+def price_of(item, tax):\n     return len(item) * RATE\n';
const DIFF = `--- a/shop/prices.py\n+++ b/shop/prices.py\n${HUNK}`;
const ABOUT_DIFF = /^About the diff of `shop\/prices\.py`\./;

async function thread(request) {
  const first = await ask(request);
  return [first, (question, more) => ask({ thread: first.thread, question, ...more })];
}

test('a word that happens to name a method does not replace the diff', async () => {
  const [first, then] = await thread({ diff: DIFF });
  for (const question of ['Is this safe to merge?', 'What else do I need to add?', 'Do I need to update the docs?']) {
    const answer = await then(question);
    assert.match(answer.answer, ABOUT_DIFF);
    assert.deepEqual(listsOf(answer), listsOf(first));
  }
  assert.match((await then('Is this safe to merge?')).answer, /risk is \*\*high\*\*/);
});

test('plain words that may be a new topic get a question back, and a pick or a no settles it', async () => {
  const [, then] = await thread({ question: 'What if price_of changes?' });
  const question = 'What tests should I run for gift vouchers?';
  const back = await then(question);
  assert.match(back.answer, /^Which code do you mean by `gift vouchers`\?\s+1\. `shop\/vouchers\.py`/);
  assert.match(back.choices.at(-1).name, /^tests\//, 'tests come last');
  assert.deepEqual([back.tests, back.subject.targets], [[], ['shop/prices.py#price_of']]);
  assert.deepEqual(pathsOf((await then('no')).tests), ['tests/test_cart.py']);

  await then(question);
  const picked = await then('1');
  assert.match(picked.answer, /^About `shop\/vouchers\.py`\.\s+Run 1 test file[^]*test_vouchers/);
});

test('a pronoun may stand for words of its own question, and capitals may only describe a word', async () => {
  const [, then] = await thread({ diff: DIFF });
  for (const [question, words] of [
    ['Now the vouchers: what depends on them?', 'vouchers'],
    ['When the basket changes, who needs to know about it?', 'basket'],
    ['Would changing the Card payments break anything?', 'Card payments'],
    ['Are vouchers tested well?', 'vouchers'],
  ]) {
    assert.ok((await then(question)).answer.startsWith(`Which code do you mean by \`${words}\`?`), question);
  }
  assert.match((await then('Hmm, is it safe to ship on Friday?')).answer, ABOUT_DIFF);
});

test('in a thread, a plain name must be confirmed before it replaces the subject', async () => {
  const [, then] = await thread({ diff: DIFF });
  assert.deepEqual(
    (await then('Is it safe to delete redeem?')).choices.map(({ name }) => name),
    ['shop/vouchers.py#redeem'],
  );
  assert.match((await then('yes')).answer, /^About deleting `shop\/vouchers\.py#redeem`\.\s+That \*\*breaks/);
});

test('deleting a file, or several symbols, is judged as that edit', async () => {
  const file = await ask({ question: 'What breaks if I delete shop/prices.py?' });
  assert.deepEqual([file.risk.level, file.breaks.some(({ misfit }) => misfit)], ['high', true]);
  const both = await ask({ question: 'Can I remove price_of and discount?' });
  assert.deepEqual(both.changed.map(({ symbol, kind }) => `${symbol} ${kind}`).sort(), [
    'discount removed',
    'price_of removed',
  ]);
});

test('a required parameter and async can be supposed of the subject, in words or as a field', async () => {
  const [, then] = await thread(PRICE);
  const inWords = await then('What if I add a required parameter?');
  assert.deepEqual(listsOf(inWords), listsOf(await ask({ suppose: [{ target: 'price_of', edit: 'add_parameter' }] })));
  assert.ok(inWords.breaks.some(({ misfit }) => misfit));
  assert.match((await then('And if I make it async?')).answer, /^About making `shop\/prices\.py#price_of` async\./);
});

test('where no edit was judged, the text gives no verdict on risk', async () => {
  for (const request of [
    PRICE,
    { question: 'Is it risky to change price_of?' },
    { question: 'What if price_of changes?' },
  ]) {
    const answer = await ask(request);
    assert.deepEqual([answer.editJudged, typeof answer.risk.level], [false, 'string']);
    assert.doesNotMatch(answer.answer, /risk/i);
  }
});

test('a hunk without its file header is placed in its file, or else refused', async () => {
  const whole = listsOf(await ask({ diff: DIFF }));
  for (const pasted of [HUNK, HUNK.replace(/.*\n/, ''), HUNK.replaceAll('\n', '\r\n'), `\`\`\`diff\n${DIFF}\`\`\``]) {
    const answer = await ask({ question: `Is this safe?\n${pasted}` });
    assert.match(answer.answer, ABOUT_DIFF);
    assert.deepEqual(listsOf(answer), whole);
  }
  const lost = await ask({ question: '@@ -1 +1 @@\n-nothing like this\n+or this\n' });
  assert.deepEqual([codesOf(lost), lost.changed], [['unplaced_hunk'], []]);
  assert.doesNotMatch(lost.answer, /risk/i);
});

test('the words around a pasted diff are kept, and a list is no diff', () => {
  assert.deepEqual(splitPasted(`Safe?\n\n${DIFF}\nThanks`), { words: 'Safe?\n\nThanks', diff: DIFF });
  assert.deepEqual(splitPasted('Check:\n- tests\n- docs'), { words: 'Check:\n- tests\n- docs' });
});

test('after a supposed rename, "it" is the renamed symbol', async () => {
  const [, then] = await thread({ question: 'Rename Cart.total to grand_total' });
  assert.match((await then('Who calls it?')).answer, /^About renaming .*\s+`shop\/cart\.py#Cart\.total` has 2 uses/);
});

test('an unclear follow-up, a typo and a question on the whole leave the diff as the subject', async () => {
  const [first, then] = await thread({ diff: DIFF });
  for (const question of [
    'What about the weather?',
    'Who calls price_off?',
    'What are the hotspots?',
    'And branch nowhere?',
  ]) {
    assert.match((await then(question)).answer, /subject is still the diff of `shop\/prices\.py`/);
  }
  assert.deepEqual(listsOf(await then('Which tests?')), listsOf(first));
});

test('a turn that is stopped still leaves its diff to the thread', async (t) => {
  const { ask: askModel } = await scriptedAgent(t, [{ text: 'Half', fault: 'stall' }]);
  const client = new AbortController();
  let id;
  const onEvent = ({ event, data }) => (event === 'draft' ? (id = data.thread) : client.abort());
  await assert.rejects(askModel({ diff: DIFF }, { signal: client.signal, onEvent }), { name: 'AbortError' });
  assert.match((await ask({ thread: id, question: 'Which tests?' })).answer, ABOUT_DIFF);
});

test('a route or a column in plain words shows the lines that match', async () => {
  assert.match(
    (await ask({ question: 'Who uses the refund route?' })).answer,
    /`shop\/basket\.py:13`: `get\("\/orders\/refund"\)`/,
  );
  assert.match(
    (await ask({ question: 'What if I drop the delivery date column?' })).answer,
    /`shop\/basket\.py:9`: .*delivery_date/,
  );
});

test('a route that is written as one is the subject, with or without its method', async () => {
  const one = await ask({ question: 'Who calls GET /stock?' });
  assert.match(one.answer, /^About `shop\/api\.py#http:GET \/stock`\.[^]*test_gift_vouchers/);
  const both = await ask({ question: 'Which tests cover /stock?' });
  assert.deepEqual(both.subject.targets, ['shop/api.py#http:GET /stock', 'shop/api.py#http:POST /stock']);
  const gone = await ask({ question: 'What if I remove GET /stock?' });
  assert.match(gone.answer, /^About deleting [^]*tests\/test_api\.py:5/);
});
