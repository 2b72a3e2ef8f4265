import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { errorCodes, type FastifyReply, type FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { AftershockError } from '../../model/errors.ts';
import { type Problem, problemOf } from '../../model/problem.ts';
import type { Settings } from '../../model/settings.ts';
import { BODY_BYTES, MEGABYTE } from './limits.ts';
import type { Server } from './request.ts';

export const PROBLEM_TYPE = 'application/problem+json';
const RETRY_AFTER_SECONDS = 5;
const FAULTS_LISTED = 5;

/** Fastify's own refusals, in our terms. */
function translate(error: unknown): unknown {
  if (error instanceof AftershockError || !(error instanceof Error)) return error;
  if (hasZodFastifySchemaValidationErrors(error)) {
    const faults = error.validation.slice(0, FAULTS_LISTED);
    const detail = faults.map(
      ({ instancePath, message }) => `${instancePath.slice(1) || error.validationContext}: ${message}`,
    );
    const oversized = faults.some(
      ({ keyword, params }) => keyword === 'too_big' && params.origin !== 'number' && params.origin !== 'int',
    );
    return new AftershockError(
      oversized ? 'too_large' : 'invalid_request',
      `${detail.join('; ')}. /docs describes the fields.`,
    );
  }
  if (error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) {
    return new AftershockError(
      'too_large',
      `The body is over ${BODY_BYTES / MEGABYTE} MB. Send a smaller diff, or base and head in its place.`,
    );
  }
  if (error instanceof errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE) {
    return new AftershockError(
      'unsupported_media_type',
      'Send "content-type: application/json", or "text/x-diff" with a raw diff to /impact.',
    );
  }
  const refusedByFastify = 'statusCode' in error && typeof error.statusCode === 'number' && error.statusCode < 500;
  return refusedByFastify && 'code' in error && String(error.code).startsWith('FST_')
    ? new AftershockError('invalid_request', `${error.message}.`)
    : error;
}

export type Problems = ReturnType<typeof createProblems>;

export function createProblems(settings: Settings) {
  /** Notes the failure for the log and the span, and gives what the client may know of it. */
  function report(thrown: unknown, request: FastifyRequest): Problem {
    const error = translate(thrown);
    const problem = problemOf(error, settings);
    if (request.raw.socket.destroyed) return problem;
    request.failure = problem.code;
    if (problem.code === 'internal') request.log.error({ err: error }, 'A request failed unexpectedly.');
    else if (problem.status >= 500 && !request.routeOptions.config.probe)
      request.log.warn({ code: problem.code }, problem.detail);
    return problem;
  }

  return {
    report,
    send(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
      const problem = report(error, request);
      if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
      if ((problem.status === 429 || problem.status === 503) && !reply.hasHeader('retry-after')) {
        reply.header('retry-after', RETRY_AFTER_SECONDS);
      }
      void reply.code(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
    },
  };
}

const METHODS = ['GET', 'POST', 'DELETE'] as const;

export function refuseUnmatched(server: Server): void {
  // In a hook, since a not-found handler would first read and judge the body.
  server.addHook('onRequest', async (request, reply) => {
    if (!request.is404) return;
    const [url = ''] = request.url.split('?');
    const allowed = METHODS.filter((method) => server.findRoute({ method, url }));
    if (allowed.length === 0)
      throw new AftershockError('not_found', `There is no route ${url}. /docs lists the routes.`);
    reply.header('allow', allowed.join(', '));
    throw new AftershockError('method_not_allowed', `${url} takes ${allowed.join(' or ')}, not ${request.method}.`);
  });
}

function refusalOf(code: string): AftershockError {
  if (code === 'HPE_HEADER_OVERFLOW') {
    return new AftershockError(
      'headers_too_large',
      `The URL and headers are over ${maxHeaderSize / 1024} KB. Send long lists in a JSON body.`,
    );
  }
  return code === 'ERR_HTTP_REQUEST_TIMEOUT'
    ? new AftershockError('request_timeout', 'The request did not arrive whole in time. Send it again.')
    : new AftershockError(
        'invalid_request',
        'This is not a valid HTTP request. The service does not speak TLS itself.',
      );
}

/** Answers what Node's HTTP parser refuses, which never becomes a request and so reaches no error handler. */
export const refuseClient = (settings: Settings) => (error: { code: string }, socket: Duplex) => {
  if (socket.writable && error.code !== 'ECONNRESET') {
    const problem = problemOf(refusalOf(error.code), settings);
    const body = JSON.stringify(problem);
    const head = [
      `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`,
      `content-type: ${PROBLEM_TYPE}`,
      `content-length: ${Buffer.byteLength(body)}`,
      'connection: close',
    ];
    socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  }
  socket.destroy();
};
