import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startAnthropic } from '../support/anthropic.js';
import { agent, codesOf, listsOf, PRICE, scriptedAgent } from './shop-agent.js';

const graphAnswer = await agent()(PRICE);

function assertFellBack(answer, code) {
  assert.deepEqual([answer.mode, codesOf(answer), answer.explanation], ['graph', [code], undefined]);
  assert.deepEqual(listsOf(answer), listsOf(graphAnswer));
  assert.match(answer.answer, /from the graph and history alone/);
}

const FAILURES = {
  'a wrong key': ['model_unauthorized', {}, { env: { ANTHROPIC_API_KEY: 'sk-ant-wrong' } }],
  'an unknown model': ['model_rejected', {}, { env: { AFTERSHOCK_MODEL: 'no-such-model' } }],
  'a rate limit': ['model_rate_limited', { status: 429 }],
  'an overloaded API': ['model_unavailable', { status: 529 }],
  'an error in mid-stream': ['model_unavailable', { text: 'Half', fault: 'error' }],
  'a stream that just ends': ['model_unavailable', { text: 'Half', fault: 'drop' }],
  'a refusal': ['model_refused', { stop: 'refusal' }],
  'a reply cut off inside a tool call': ['model_cut_off', { calls: [['who_calls', {}]], stop: 'max_tokens' }],
  'an empty reply': ['model_cut_off', {}],
  'a stall': ['model_timeout', { text: 'Half', fault: 'stall' }, { limits: { deadlineMs: 500 } }],
  'a wait beyond the deadline': [
    'model_rate_limited',
    { status: 429, retryAfter: '50' },
    { limits: { deadlineMs: 40_000 } },
  ],
};

for (const [name, [code, reply, options]] of Object.entries(FAILURES)) {
  test(`${name} leaves the graph's answer and a warning`, async (t) => {
    const { api, ask } = await scriptedAgent(t, [reply], options);
    const answer = await ask(PRICE);
    assertFellBack(answer, code);
    assert.doesNotMatch(JSON.stringify(answer), /sk-ant|tool_call/);
    await Promise.all(api.hangUps);
  });
}

test("an API that cannot be reached leaves the graph's answer", async () => {
  const api = await startAnthropic([]);
  api.close();
  assertFellBack(await agent({ env: api.env })(PRICE), 'model_unavailable');
});

test('an empty credit balance is named as the cause', async (t) => {
  const message = 'Your credit balance is too low to access the Anthropic API.';
  const answer = await (await scriptedAgent(t, [{ status: 400, message }])).ask(PRICE);
  assertFellBack(answer, 'model_unauthorized');
  assert.match(answer.warnings[0].message, /no credit left/);
});

test('a passing overload is retried', async (t) => {
  const { ask } = await scriptedAgent(t, [{ status: 529 }, { text: 'Done.' }]);
  assert.equal((await ask(PRICE)).explanation, 'Done.');
});

test('a tool that never answers does not hold the run past its deadline', async (t) => {
  const registry = (real) => ({
    ...real,
    invoke: (name, ...rest) => (name === 'hotspots' ? new Promise(() => {}) : real.invoke(name, ...rest)),
  });
  const { ask } = await scriptedAgent(t, [{ calls: [['hotspots', {}]] }], { registry, limits: { deadlineMs: 500 } });
  assertFellBack(await ask(PRICE), 'model_timeout');
});

test('when the model fails on a question, the deterministic planner answers it, and the tokens still count', async (t) => {
  const { ask } = await scriptedAgent(t, [{ text: 'Half', fault: 'error' }]);
  const answer = await ask({ question: 'Who calls price_of?' });
  assert.deepEqual([answer.mode, codesOf(answer)], ['graph', ['model_unavailable']]);
  assert.match(answer.answer, /`Cart\.total`[^]*broke off/);
  assert.ok(answer.usage.inputTokens > 0);
});

test('a client that leaves stops the spending, and frees its place', async (t) => {
  const { api, ask } = await scriptedAgent(t, [{ text: 'Half', fault: 'stall' }, { text: 'Done.' }], {
    limits: { concurrency: 1 },
  });
  const client = new AbortController();
  const speaking = Promise.withResolvers();
  const first = ask(PRICE, { signal: client.signal, onEvent: ({ event }) => event === 'text' && speaking.resolve() });
  await speaking.promise;

  await assert.rejects(ask(PRICE), { code: 'rate_limited' });
  assert.equal((await ask({ ...PRICE, mode: 'graph' })).mode, 'graph');

  client.abort();
  await assert.rejects(first, { name: 'AbortError' });
  await api.hangUps[0];
  assert.equal(api.requests.length, 1);
  assert.equal((await ask(PRICE)).mode, 'agent');
});

test('agent mode with no key says what ran', async () => {
  const answer = await agent()({ ...PRICE, mode: 'agent' });
  assert.deepEqual([answer.mode, codesOf(answer)], ['graph', ['no_model_key']]);
});

test('a bad request is refused before the model is asked', async (t) => {
  const { api, ask } = await scriptedAgent(t, []);
  await assert.rejects(ask({ question: '  ' }), { code: 'invalid_request' });
  await assert.rejects(ask({ files: ['shop/price.py'] }), { code: 'unknown_file' });
  assert.equal(api.requests.length, 0);
});
