import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { AftershockError } from '../model/errors.ts';
import { problemOf } from '../model/problem.ts';
import type { Settings } from '../model/settings.ts';
import { PROBLEM_TYPE } from './problems.ts';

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
