// A local OTLP/HTTP receiver, for the JSON encoding.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

function plain(value) {
  if ('arrayValue' in value) return (value.arrayValue.values ?? []).map(plain);
  return 'intValue' in value ? Number(value.intValue) : Object.values(value)[0];
}

const attributesOf = ({ attributes = [] }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, plain(value)]));

function* spansIn({ resourceSpans = [] }) {
  for (const { resource, scopeSpans } of resourceSpans) {
    for (const span of scopeSpans.flatMap((scope) => scope.spans)) {
      const failed = span.status?.code === 2;
      yield { ...span, attributes: attributesOf(span), resource: attributesOf(resource), failed };
    }
  }
}

function* pointsIn({ resourceMetrics = [] }) {
  for (const metric of resourceMetrics.flatMap((each) => each.scopeMetrics).flatMap((scope) => scope.metrics)) {
    for (const point of (metric.sum ?? metric.gauge ?? metric.histogram).dataPoints) {
      const value = Number(point.asDouble ?? point.asInt ?? point.sum);
      yield { name: metric.name, value, attributes: attributesOf(point) };
    }
  }
}

/** With `silent`, it takes each request and never answers. */
export async function startCollector({ silent = false } = {}) {
  const collector = { requests: [], spans: [], points: [] };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    collector.requests.push({ url: request.url, headers: request.headers, body });
    if (silent) return;
    if (request.url === '/v1/traces') collector.spans.push(...spansIn(JSON.parse(body)));
    if (request.url === '/v1/metrics') collector.points.push(...pointsIn(JSON.parse(body)));
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(collector, {
    url,
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: url },
    close: () => server.close().closeAllConnections(),
  });
}
