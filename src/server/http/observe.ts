import { recordRequest } from '../../telemetry/metrics.ts';
import { inSpan, traceId } from '../../telemetry/span.ts';
import type { Server } from './request.ts';

/** The status that access logs commonly give to a request whose client left before the reply. */
const CLIENT_LEFT = 499;

/** Gives each request a span, a measurement and a log line. They end on `close`, which also comes when a client leaves. */
export function observeRequests(server: Server): void {
  server.addHook('onRequest', (request, reply, proceed) => {
    const { method, headers } = request;
    const route = request.routeOptions.url ?? 'unmatched';
    if (request.routeOptions.config.probe) return proceed();

    const started = performance.now();
    const closed = new Promise((resolve) => reply.raw.once('close', resolve));
    void inSpan(
      `${method} ${route}`,
      { 'http.request.method': method, 'http.route': route },
      async (span) => {
        const trace = traceId();
        request.log = request.log.child({ traceId: trace });
        proceed();
        await closed;

        const status = reply.raw.writableFinished ? reply.statusCode : CLIENT_LEFT;
        const milliseconds = Math.round((performance.now() - started) * 10) / 10;
        span.setAttributes({ 'http.response.status_code': status });
        if (request.failure) span.fail(request.failure);
        recordRequest({ method, route, status, milliseconds });
        request.log.info(
          {
            method,
            route,
            status,
            milliseconds,
            code: request.failure,
            caller: request.caller?.id,
            address: request.ip,
          },
          `${method} ${route} ${status} ${Math.round(milliseconds)} ms`,
        );
      },
      { kind: 'server', headers },
    );
  });
}
