// A local server that speaks the streaming Messages protocol to the real SDK, and refuses what the real API refuses.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { faultsOf, signatureOf } from './anthropic-rules.js';

export const API_KEY = 'sk-ant-local-test-key';
export const USAGE = { input: 100, cached: 1000, output: 20 };

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  500: 'api_error',
  529: 'overloaded_error',
};
const errorBody = (status, message) => ({ type: 'error', error: { type: ERROR_TYPES[status], message } });
const pieces = (text) => text.match(/.{1,7}/gsu) ?? [];

function* contentOf({ thinking, text, calls = [] }, turn, toolsOff) {
  if (thinking) {
    const signature = { type: 'signature_delta', signature: signatureOf(thinking) };
    yield [{ type: 'thinking', thinking: '', signature: '' }, [{ type: 'thinking_delta', thinking }, signature]];
  }
  if (text) yield [{ type: 'text', text: '' }, pieces(text).map((piece) => ({ type: 'text_delta', text: piece }))];
  for (const [at, [name, input]] of (toolsOff ? [] : calls).entries()) {
    const deltas = pieces(JSON.stringify(input)).map((piece) => ({ type: 'input_json_delta', partial_json: piece }));
    yield [{ type: 'tool_use', id: `toolu_${turn}_${at}`, name, input: {} }, deltas];
  }
}

async function stream(response, reply, body, turn, cacheHit) {
  const send = (data) => response.write(`event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`);
  const cached = body.system?.at(-1)?.cache_control ? reply.spent.cached : 0;
  const usage = {
    input_tokens: reply.spent.input + reply.spent.cached - cached,
    cache_read_input_tokens: cacheHit ? cached : 0,
    cache_creation_input_tokens: cacheHit ? 0 : cached,
    output_tokens: 1,
  };
  const message = { id: `msg_${turn}`, type: 'message', role: 'assistant', model: body.model, content: [], usage };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send({ type: 'message_start', message: { ...message, stop_reason: null, stop_sequence: null } });
  send({ type: 'ping' });

  const content = [...contentOf(reply, turn, body.tool_choice?.type === 'none')];
  for (const [index, [block, deltas]] of content.entries()) {
    send({ type: 'content_block_start', index, content_block: block });
    for (const delta of deltas) send({ type: 'content_block_delta', index, delta });
    send({ type: 'content_block_stop', index });
  }
  await reply.until;
  if (reply.fault === 'stall') return;
  if (reply.fault === 'error') send(errorBody(529, 'Overloaded'));
  if (!reply.fault) {
    const stop = reply.stop ?? (content.some(([block]) => block.type === 'tool_use') ? 'tool_use' : 'end_turn');
    const delta = { stop_reason: stop, stop_sequence: null };
    send({ type: 'message_delta', delta, usage: { output_tokens: reply.spent.output } });
    send({ type: 'message_stop' });
  }
  response.end();
}

/**
 * `script` is a list of replies, whose last repeats, or a function of the request's body. A reply has any of `text`,
 * `thinking`, `calls: [[name, input]]`, `stop`, `until` (a promise that holds back its end) and `fault` (`stall`,
 * `error` or `drop`, after the content); or it is `{ status, retryAfter, message }`. Once `tokensOf(body)` is set on the
 * result, it counts the input of a request, and every reply takes all the tokens that it may.
 */
export async function startAnthropic(script) {
  const prefixes = new Set();
  /** @type {Promise<unknown>[]} */
  const hangUps = [];
  const api = { script, requests: [], refusals: [], hangUps };

  const server = createServer(async (request, response) => {
    const refuse = (status, message, headers) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(errorBody(status, message)));
    const body = await json(request).catch(() => ({}));
    if (request.url === '/v1/messages/count_tokens' && api.tokensOf) {
      response.writeHead(200, { 'content-type': 'application/json' });
      return response.end(JSON.stringify({ input_tokens: api.tokensOf(body) }));
    }
    if (request.method !== 'POST' || request.url !== '/v1/messages') return refuse(404, 'Not found');
    const key = request.headers['x-api-key'] ?? request.headers.authorization?.replace(/^Bearer /, '');
    if (key !== API_KEY) return refuse(401, `invalid key ${String(key)}`);
    if (!String(body.model).startsWith('claude-')) return refuse(404, `model: ${body.model}`);
    const [fault] = request.headers['anthropic-version'] ? faultsOf(body) : ['anthropic-version: required'];
    if (fault) {
      api.refusals.push(fault);
      return refuse(400, fault);
    }

    const turn = api.requests.push(body);
    api.hangUps.push(once(response, 'close'));
    const reply = Array.isArray(api.script) ? (api.script[turn - 1] ?? api.script.at(-1)) : api.script(body);
    if (reply.status)
      return refuse(reply.status, reply.message ?? 'Refused', { 'retry-after': reply.retryAfter ?? '0.01' });
    const prefix = JSON.stringify([body.tools, body.system]);
    const cacheHit = prefixes.has(prefix);
    prefixes.add(prefix);
    const spent = api.tokensOf ? { input: api.tokensOf(body), cached: 0, output: body.max_tokens } : USAGE;
    return stream(response, { ...reply, spent }, body, turn, cacheHit);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(api, {
    env: { ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` },
    close: () => server.close().closeAllConnections(),
  });
}
