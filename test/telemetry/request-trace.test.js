import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createApp } from '../../src/app.ts';
import { buildServer } from '../../src/server/http/build-server.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { startTelemetry } from '../../src/telemetry/start.ts';
import { API_KEY, startAnthropic, USAGE } from '../support/anthropic.js';
import { startCollector } from '../support/otlp.js';
import { scratchFolder } from '../support/scratch.js';
import { shopRepo } from '../support/shop.js';

const TRACE = '0af7651916cd43dd8448eb211c80319c';
const calls = [
  ['read_source', { symbol: 'price_of' }],
  ['who_calls', { symbol: 'no_such_name' }],
];

const collector = await startCollector();
const api = await startAnthropic([{ calls }, { text: 'A private reply.' }, { status: 529 }]);
const telemetry = await startTelemetry(collector.env);
const app = await createApp(
  readSettings({ AFTERSHOCK_HOME: scratchFolder(), AFTERSHOCK_LOG_LEVEL: 'silent', ...api.env }),
);
await app.catalog.index({ source: shopRepo().folder });
const server = await buildServer(app, { log: { write() {} } });
const url = await server.listen({ port: 0, host: '127.0.0.1' });

const post = (headers) =>
  fetch(`${url}/impact`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ question: 'A private question on price_of' }),
  });
const streamed = await (
  await post({ accept: 'text/event-stream', traceparent: `00-${TRACE}-b7ad6b7169203331-01` })
).text();
const failed = await (await post()).json();

await server.close();
await telemetry.shutdown();
await app.close();
for (const standIn of [api, collector]) standIn.close();

const named = (trace, name) => collector.spans.filter((span) => span.traceId === trace && span.name === name);

test('a request is one trace, which continues the incoming one and holds the run, its model calls and its tool calls', () => {
  const [[http], [run]] = [named(TRACE, 'POST /impact'), named(TRACE, 'agent.run')];
  assert.deepEqual([http.parentSpanId, run.parentSpanId, run.failed], ['b7ad6b7169203331', http.spanId, false]);
  assert.ok(streamed.includes(`"traceId":"${TRACE}"`));

  const [models, tools] = [named(TRACE, 'agent.llm_call'), named(TRACE, 'agent.tool_call')];
  assert.deepEqual(
    [...models, ...tools].map((span) => span.parentSpanId),
    Array(4).fill(run.spanId),
  );
  for (const { attributes } of models) {
    assert.deepEqual(attributes, {
      ...attributes,
      input_tokens: USAGE.input + USAGE.cached,
      output_tokens: USAGE.output,
      'gen_ai.usage.input_tokens': USAGE.input + USAGE.cached,
      'gen_ai.request.model': app.settings.agent.anthropic.model,
    });
  }
  assert.ok([...models, ...tools].every(({ attributes }) => attributes.latency_ms >= 0));
  const errors = Object.fromEntries(
    tools.map(({ attributes }) => [attributes['gen_ai.tool.name'], attributes['error.type']]),
  );
  assert.deepEqual(errors, { read_source: undefined, who_calls: 'unknown_symbol' });
});

test('a failure of the model marks its span and the run', () => {
  const marks = ['agent.llm_call', 'agent.run'].map((name) => named(failed.traceId, name)[0].attributes['error.type']);
  assert.deepEqual(marks, ['model_unavailable', 'model_unavailable']);
});

test('tokens are counted once, in spans and in metrics', () => {
  const spent = 2 * (USAGE.input + USAGE.cached);
  assert.equal(
    collector.spans.reduce((sum, { attributes }) => sum + (attributes['gen_ai.usage.input_tokens'] ?? 0), 0),
    spent,
  );
  const points = (name) => collector.points.filter((point) => point.name === name);
  assert.deepEqual(
    points('aftershock.tokens').map(({ value }) => value),
    [spent, 2 * USAGE.output],
  );
  assert.deepEqual(
    points('aftershock.answers').map(({ attributes }) => attributes),
    [{ mode: 'agent' }, { mode: 'graph', fallback: 'model_unavailable' }],
  );
  assert.equal(points('http.server.request.duration')[0].attributes['http.route'], '/impact');
});

test('no prompt, reply, source or key reaches the collector', () => {
  const received = collector.requests.map(({ body }) => body).join();
  for (const secret of ['private', 'len(item)', 'no_such_name', 'You are Aftershock', API_KEY])
    assert.ok(!received.includes(secret), secret);
});
