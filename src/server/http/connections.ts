import { AftershockError } from '../../model/errors.ts';
import type { Limits } from './limits.ts';
import type { Server } from './request.ts';

/** After the abort, the time for last words to reach the clients. */
const FAREWELL_MS = 500;

/** Ends the work of a request whose client left or stopped reading, and of all requests when the service stops. */
export function watchConnections(server: Server, limits: Limits): void {
  const running = new Set<AbortController>();
  const timers: NodeJS.Timeout[] = [];
  let closing = false;

  server.decorateRequest('abandoned');
  server.addHook('onRequest', (request, reply, proceed) => {
    const controller = new AbortController();
    running.add(controller);
    request.abandoned = controller.signal;
    reply.raw.once('close', () => {
      running.delete(controller);
      if (!reply.raw.writableFinished) controller.abort();
      if (closing) server.server.closeIdleConnections();
    });
    proceed();
  });

  server.addHook('onSend', (_request, reply, _payload, proceed) => {
    // The timer restarts whenever bytes move, a heartbeat's too.
    reply.raw.setTimeout(limits.slowClientMs, () => reply.raw.destroy());
    proceed();
  });

  server.addHook('preClose', async () => {
    closing = true;
    const reason = new AftershockError('shutting_down', 'The service is stopping. Send the request again.');
    timers.push(
      setTimeout(() => running.forEach((controller) => controller.abort(reason)), limits.shutdownGraceMs),
      setTimeout(() => server.server.closeAllConnections(), limits.shutdownGraceMs + FAREWELL_MS),
    );
  });
  server.addHook('onClose', async () => timers.forEach(clearTimeout));
}

/** Settles like `work`, but rejects as soon as `signal` aborts, even if the work takes no notice. */
export function untilAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    work.then(resolve, reject);
  });
}
