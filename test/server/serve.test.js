import assert from 'node:assert/strict';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { after, before, suite, test } from 'node:test';
import { ImpactAnswer } from '../../src/model/impact.ts';
import { startAnthropic } from '../support/anthropic.js';
import { startCollector } from '../support/otlp.js';
import { scratchFolder } from '../support/scratch.js';
import { assertProblem, begin, eventsOf, eventually, STREAM } from './client.js';
import { spawnService, startService } from './service.js';
import { SHOP, shopRepo } from '../support/shop.js';

const TRACE = '4bf92f3577b34da6a3ce929d0e0e4736';
const PARENT = '00f067aa0ba902b7';
const change = { files: ['shop/prices.py'] };

suite('serve, with a model that stalls and a collector', () => {
  const repo = shopRepo();
  const home = { AFTERSHOCK_HOME: scratchFolder() };
  let service, anthropic, collector;
  before(async () => {
    [anthropic, collector] = [await startAnthropic([{ text: 'Looking', fault: 'stall' }]), await startCollector()];
    service = await startService([repo.folder], {
      ...home,
      ...anthropic.env,
      ...collector.env,
      OTEL_METRIC_EXPORT_INTERVAL: '200',
      OTEL_METRIC_EXPORT_TIMEOUT: '200',
    });
  });
  after(() => [service?.child.kill('SIGKILL'), anthropic.close(), collector.close()]);

  async function stalledStream() {
    const count = anthropic.requests.length;
    const { outgoing, reply } = begin(`${service.url}/impact`, { body: change, headers: STREAM });
    await eventually(() => anthropic.requests.length > count);
    return { outgoing, reply: await reply };
  }

  test('it answers as JSON and as a stream alike', async () => {
    const body = { ...change, mode: 'graph' };
    assert.equal((await service.send('/readyz')).status, 200);
    const answer = ImpactAnswer.parse(
      (await service.send('/impact', { body, headers: { traceparent: `00-${TRACE}-${PARENT}-01` } })).body,
    );
    assert.deepEqual([answer.repo, answer.traceId], ['shop', TRACE]);
    assert.equal(answer.tests[0].path, 'tests/test_cart.py');

    const events = eventsOf((await service.send('/impact', { body, headers: STREAM })).text);
    assert.deepEqual([events[0].event, events.at(-1).event], ['draft', 'result']);
    assert.deepEqual(events.at(-1).data.breaks, answer.breaks);
  });

  test('it takes the output of git diff as the body', async () => {
    repo.write({ 'shop/prices.py': SHOP['shop/prices.py'].replace('len(item)', '1') });
    const body = repo.git('diff');
    const reply = await service.send('/impact?mode=graph', { body, headers: { 'content-type': 'text/x-diff' } });
    assert.deepEqual(reply.body.changed, [{ path: 'shop/prices.py', symbol: 'price_of', kind: 'body' }]);
  });

  test('each tool is a route, and a near miss gets suggestions', async () => {
    const { body } = await service.send('/tools/who_calls', { body: { symbol: 'price_of', depth: 1 } });
    assert.deepEqual(
      body.callers.map(({ file, symbol }) => `${file}#${symbol}`),
      ['shop/cart.py#Cart.total'],
    );
    assert.equal((await service.send('/tools/list_repos', { method: 'POST' })).body.total, 1);
    assertProblem(await service.send('/tools/who_calls', { body: {} }), 400, 'invalid_request', /symbol/);
    assert.deepEqual((await service.send('/tools/who_call', { body: {} })).body.suggestions.slice(0, 1), ['who_calls']);
  });

  test('a client that leaves ends the request to the model', { timeout: 60_000 }, async () => {
    const { outgoing } = await stalledStream();
    outgoing.destroy();
    await anthropic.hangUps.at(-1);
    await eventually(() => service.log.includes('"status":499'));
  });

  test('SIGTERM ends an open stream with an error event, and the process with 0', async () => {
    const received = text((await stalledStream()).reply);
    assert.equal(await service.stop(), 0);
    assert.equal(eventsOf(await received).at(-1).data.code, 'shutting_down');
    assert.equal(service.output, '');
    for (const line of service.log.trimEnd().split('\n')) assert.match(JSON.parse(line).level, /info|warn/, line);
  });

  test("the HTTP span continued the client's trace and held the agent's, even when the client left", () => {
    const requests = collector.spans.filter(({ name }) => name === 'POST /impact');
    assert.equal(requests.find(({ traceId }) => traceId === TRACE).parentSpanId, PARENT);
    for (const { spanId, attributes } of requests) {
      if (attributes['error.type'] === 'shutting_down') continue;
      assert.ok(collector.spans.some(({ name, parentSpanId }) => name === 'agent.run' && parentSpanId === spanId));
    }
    assert.ok(requests.some(({ attributes }) => attributes['http.response.status_code'] === 499));
    assert.ok(requests.some(({ failed, attributes }) => failed && attributes['error.type'] === 'shutting_down'));
  });

  test("a worker's spans continue the request's trace", () => {
    const spans = collector.spans.filter(({ traceId }) => traceId === TRACE);
    const lineOf = (span) =>
      span ? [...lineOf(spans.find(({ spanId }) => spanId === span.parentSpanId)), span.name] : [];
    assert.deepEqual(lineOf(spans.find(({ name }) => name === 'impact.breaks')), [
      'POST /impact',
      'agent.run',
      'agent.rank',
      'tool.invoke',
      'impact.breaks',
    ]);
  });

  test('requests and the age of the index were measured', () => {
    const measured = (name, attribute) =>
      collector.points.filter((point) => point.name === name).map(({ attributes }) => attributes[attribute]);
    assert.ok(measured('http.server.request.duration', 'http.route').includes('/tools/who_calls'));
    assert.deepEqual([...new Set(measured('aftershock.index.age', 'repo'))], ['shop']);
  });

  test('after a restart with the folder gone, the last good index answers', async (t) => {
    rmSync(repo.folder, { recursive: true });
    const again = await startService([repo.folder], home);
    t.after(() => again.stop());
    assert.match(again.log, /last good index/);
    assert.equal((await again.send('/impact', { body: change })).body.tests[0].path, 'tests/test_cart.py');
  });
});

test('a source that does not exist and a port that is taken end serve with status 2 and the cause', async (t) => {
  const missing = spawnService([`${scratchFolder()}/missing`]);
  assert.equal(await missing.exited, 2);
  assert.match(missing.log.trimEnd().split('\n').at(-1), /missing/);

  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  t.after(() => taken.close());
  const refused = spawnService(['--no-index', '--port', String(taken.address().port)]);
  assert.equal(await refused.exited, 2);
  assert.match(refused.log, /another --port/);
});
