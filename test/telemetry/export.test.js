import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';
import { startCollector } from '../support/otlp.js';

async function command(settings) {
  const args = [join(import.meta.dirname, 'traced-command.js'), JSON.stringify(settings)];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env: {}, timeout: 60_000 });
  return { ...JSON.parse(stdout), stderr };
}

async function collectorFor(t, options) {
  const collector = await startCollector(options);
  t.after(collector.close);
  return collector;
}

describe('telemetry', { concurrency: 2 }, () => {
  test('with no exporter, or with the SDK disabled, nothing of OpenTelemetry is loaded', async (t) => {
    const { env } = await collectorFor(t);
    const off = { OTEL_TRACES_EXPORTER: 'none', OTEL_METRICS_EXPORTER: 'none' };
    for (const settings of [{ OTEL_SERVICE_NAME: 'x' }, { ...env, OTEL_SDK_DISABLED: 'true' }, { ...env, ...off }]) {
      const { loaded, trace } = await command(settings);
      assert.equal(loaded, false);
      assert.match(trace, /^[\da-f]{32}$/);
    }
  });

  test('a short command flushes its spans and metrics before it exits', async (t) => {
    const collector = await collectorFor(t);
    const result = await command({ ...collector.env, OTEL_EXPORTER_OTLP_HEADERS: 'x-team=core' });
    const [inner, outer] = collector.spans;

    assert.deepEqual(result, { ...result, loaded: true, leaked: [], code: 'unknown_file', stderr: '' });
    assert.equal(result.trace, '0af7651916cd43dd8448eb211c80319c');
    assert.deepEqual([outer.traceId, outer.parentSpanId, outer.failed], [result.trace, 'b7ad6b7169203331', false]);
    assert.deepEqual([inner.parentSpanId, inner.failed], [outer.spanId, true]);
    assert.equal(inner.attributes['error.type'], 'unknown_file');
    assert.equal(outer.resource['service.name'], 'aftershock');

    const values = (name) => collector.points.filter((point) => point.name === name).map(({ value }) => value);
    assert.deepEqual(values('http.server.request.duration'), [0.25]);
    assert.deepEqual(values('aftershock.tokens'), [7, 3]);
    assert.ok(values('aftershock.index.age')[0] >= 3600);

    for (const { headers, body } of collector.requests) {
      assert.equal(headers['x-team'], 'core');
      assert.doesNotMatch(body, /private words|traced-command/, 'no error message and no command line');
    }
  });

  test('an endpoint for traces alone gets no metrics', async (t) => {
    const collector = await collectorFor(t);
    const { stderr } = await command({ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.url}/v1/traces` });
    assert.deepEqual([collector.requests.map(({ url }) => url), stderr], [['/v1/traces'], '']);
  });

  test('the console exporter leaves standard output to the result', async () => {
    const { stderr } = await command({ OTEL_TRACES_EXPORTER: 'console' });
    assert.match(stderr, /name: 'outer'/);
  });

  test('a collector that is down or never answers does not fail or hold the command', async (t) => {
    const silent = await collectorFor(t, { silent: true });
    const down = await startCollector();
    down.close();
    for (const result of await Promise.all([command(silent.env), command(down.env)])) {
      assert.equal(result.code, 'unknown_file');
      assert.match(result.stderr, /Telemetry was not exported/);
    }
    assert.ok(silent.requests.length > 0);
  });
});
