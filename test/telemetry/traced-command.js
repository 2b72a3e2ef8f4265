// A short command that traces a little work. Its argument is a JSON object of settings that are not in its environment.
import { createRequire } from 'node:module';
import { AftershockError } from '../../src/model/errors.ts';
import { observeIndexAge, recordRequest, recordTokens } from '../../src/telemetry/metrics.ts';
import { inSpan, traceId } from '../../src/telemetry/span.ts';
import { startTelemetry } from '../../src/telemetry/start.ts';

const telemetry = await startTelemetry(JSON.parse(process.argv[2]));
observeIndexAge(async () => [{ name: 'shop', indexedAt: new Date(Date.now() - 3_600_000).toISOString() }]);
recordRequest({ method: 'POST', route: '/impact', status: 200, milliseconds: 250 });
recordTokens('a-model', { input: 7, output: 3 });

async function work() {
  const failing = inSpan('inner', {}, () => Promise.reject(new AftershockError('unknown_file', 'private words')));
  return { trace: traceId(), code: await failing.catch((error) => error.code) };
}

const headers = { traceparent: '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01' };
const result = await inSpan('outer', { repo: 'shop' }, work, { kind: 'server', headers });
await telemetry.shutdown();

const loaded = Object.keys(createRequire(import.meta.url).cache).some((path) => path.includes('opentelemetry'));
console.log(
  JSON.stringify({ ...result, loaded, leaked: Object.keys(process.env).filter((name) => name.startsWith('OTEL')) }),
);
