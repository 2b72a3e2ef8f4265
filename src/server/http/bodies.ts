import { Transform } from 'node:stream';
import { AftershockError, messageOf } from '../../model/errors.ts';
import { JSON_DEPTH, JSON_VALUES, MEGABYTE } from './limits.ts';
import type { Server } from './request.ts';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Refuses, before it is parsed, JSON that would take far more memory or stack than its size suggests. */
function checkShape(json: Buffer): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (inString) {
      if (byte === BACKSLASH) at++;
      else if (byte === QUOTE) inString = false;
    } else if (byte === QUOTE) {
      inString = true;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > JSON_DEPTH) {
        throw new AftershockError(
          'too_large',
          `The JSON body nests more than ${JSON_DEPTH} levels deep. No request needs that.`,
        );
      }
      if (++values > JSON_VALUES) {
        throw new AftershockError('too_large', `The JSON body has more than ${JSON_VALUES} values. Split the request.`);
      }
    }
  }
}

function parseJson(body: Buffer): unknown {
  if (body.length === 0) return undefined;
  checkShape(body);
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch (cause) {
    throw new AftershockError('invalid_request', `The body is not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

function limitBytesAtOnce(server: Server, most: number): void {
  let held = 0;
  server.addHook('preParsing', (request, reply, payload, proceed) => {
    const small = !request.headers['transfer-encoding'] && Number(request.headers['content-length'] ?? 0) < MEGABYTE;
    if (small) return proceed(null, payload);

    let own = 0;
    reply.raw.once('close', () => (held -= own));
    const counter = new Transform({
      transform(chunk: Buffer, _encoding, pass) {
        if (request.abandoned.aborted || reply.sent) return pass();
        if (own >= MEGABYTE && held + chunk.length > most) {
          held -= own;
          own = 0;
          return pass(
            new AftershockError('rate_limited', 'Too many large requests are running at once. Try again shortly.'),
          );
        }
        own += chunk.length;
        held += chunk.length;
        pass(null, chunk);
      },
    });
    payload.once('error', (error) => counter.destroy(error));
    // The body's reader reports errors while it listens. One that comes after it has stopped concerns nobody.
    proceed(
      null,
      payload.pipe(counter).on('error', () => payload.resume()),
    );
  });
}

/** JSON is the only body that every route takes. Plain text and forms, which any web page can post, are refused. */
export function parseBodies(server: Server, bytesAtOnce: number): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (_request: unknown, body: Buffer) =>
    parseJson(body),
  );
  limitBytesAtOnce(server, bytesAtOnce);
}
