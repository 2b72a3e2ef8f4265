import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deleteThread, readThread, ThreadView } from '../../src/agent/threads.ts';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { agent, codesOf, listsOf, PRICE, scriptedAgent, store } from './shop-agent.js';

const ask = agent();
const read = (id, caller = LOCAL_CALLER) => readThread(store.threads, id, caller);

test('with no key, a follow-up continues with the change before, on another replica too', async () => {
  const first = await ask(PRICE);
  const followUp = (question) => agent()({ repo: undefined, thread: first.thread, question });

  assert.match((await followUp('Who calls it?')).answer, /`Cart\.total`/);
  assert.match((await followUp('And who should review that?')).answer, /Pricing Author/);
  const why = await followUp('Why is tests/test_cart.py selected?');
  assert.match(why.answer, /It is a selected test/);
  assert.deepEqual([why.thread, listsOf(why)], [first.thread, listsOf(first)]);
  assert.match((await followUp('Does this affect checkout?')).answer, /call chain[^]*`checkout`[^]*`price_of`/);
  assert.match((await followUp('Sing me a song')).answer, /subject is still `shop\/prices\.py#price_of`/);

  assert.deepEqual(
    listsOf(await followUp('What about Card.charge?')),
    listsOf(await ask({ symbols: ['Card.charge'] })),
  );
  const { exchanges } = ThreadView.parse(await read(first.thread));
  assert.deepEqual([exchanges.length, exchanges[1].request.question], [7, 'Who calls it?']);
});

test('the model gets the earlier questions and answers, and fresh budgets', async (t) => {
  const limits = { maxTurns: 2 };
  const { api, ask: askModel } = await scriptedAgent(t, [{ text: 'It prices items.', calls: [['hotspots', {}]] }], {
    limits,
  });
  const first = await askModel({ question: 'What is price_of for?' });
  const second = await askModel({ thread: first.thread, question: 'Really?' });

  const [question, answer, next] = api.requests[3].messages;
  assert.deepEqual([question.content, answer.content], ['What is price_of for?', first.answer]);
  assert.match(next.content, /prices\.py#price_of[^]*<question>Really\?/);
  assert.equal(second.usage.turns, first.usage.turns);
});

test("another caller's thread, an expired one and a deleted one are all unknown", async () => {
  const unknown = { code: 'unknown_thread' };
  const { thread } = await ask(PRICE);
  const stranger = { ...LOCAL_CALLER, id: 'stranger' };
  await assert.rejects(read(thread, stranger), unknown);
  await assert.rejects(read(thread, { ...LOCAL_CALLER, repos: ['vault'] }), unknown);
  await assert.rejects(deleteThread(store.threads, thread, stranger), unknown);
  await assert.rejects(ask({ ...PRICE, thread }, { caller: stranger }), unknown);
  await assert.rejects(ask({ repo: 'vault', files: ['vault.py'], thread }), { code: 'invalid_request' });

  await deleteThread(store.threads, thread, LOCAL_CALLER);
  await assert.rejects(read(thread), unknown);
  await assert.rejects(read((await agent({ limits: { threadTtlMs: -1 } })(PRICE)).thread), unknown);
});

test('two follow-ups at once are both kept', async () => {
  const { thread } = await ask(PRICE);
  await Promise.all(['Which tests?', 'Is it risky?'].map((question) => ask({ thread, question })));
  assert.equal((await read(thread)).exchanges.length, 3);
});

test('a plain answer does not wait for its thread to be written, but a read of that thread does', async () => {
  const disk = Promise.withResolvers();
  const threads = {
    get: (id) => store.threads.get(id),
    put: (thread) => disk.promise.then(() => store.threads.put(thread)),
  };
  const { thread } = await agent({ threads })(PRICE);
  const reading = readThread(threads, thread, LOCAL_CALLER);
  disk.resolve();
  assert.equal((await reading).exchanges.length, 1);
});

test('an answer whose thread cannot be written is still given, and says so', async () => {
  const threads = { put: () => Promise.reject(new Error('read-only file system')) };
  assert.deepEqual(codesOf(await agent({ threads })({ question: 'Who calls price_of?' })), ['thread_not_saved']);
});

test('a stored answer is the same answer, however long its lists', async () => {
  const registry = (real) => ({
    ...real,
    async invoke(...call) {
      const result = await real.invoke(...call);
      return { ...result, output: { ...result.output, breaks: Array(500).fill(result.output.breaks[0]) } };
    },
  });
  const { events: _, ...answer } = await agent({ registry })(PRICE);
  const [kept] = (await read(answer.thread)).exchanges;
  assert.deepEqual([kept.answer.breaks.length, kept.answer], [500, JSON.parse(JSON.stringify(answer))]);
});
