// A local server that speaks Voyage's embeddings protocol, and refuses what Voyage refuses.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';

const KEY = 'voyage-test-key';
const FIELDS = ['input', 'model', 'input_type', 'truncation', 'encoding_format', 'output_dimension', 'output_dtype'];
const tokensIn = (texts) => texts.reduce((sum, text) => sum + Math.ceil(text.length / 2), 0);

/** Counts words, so texts that share words are near. `same` maps a word to the one that it means. */
export const wordCounts =
  (same = {}) =>
  (texts) =>
    texts.map((text) => {
      const vector = Array.from({ length: 256 }, () => 0.001);
      for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) vector[crc32(same[word] ?? word) % 256] += 1;
      return vector;
    });

function refusal(body, texts) {
  const unknown = Object.keys(body).find((field) => !FIELDS.includes(field));
  if (unknown) return `Argument '${unknown}' is not supported`;
  if (!String(body.model).startsWith('voyage-')) return `Model ${body.model} is not supported`;
  if (texts.length === 0 || texts.some((text) => !text?.isWellFormed?.() || text === '')) return 'Invalid input';
  if (texts.length > 128 || tokensIn(texts) > 120_000) return 'The batch is too large';
  return undefined;
}

/** Each item pushed on `faults` spoils one request: a status, `reset`, `stall` or `empty`. `always` spoils the rest. */
export async function startVoyage(embed = wordCounts()) {
  const voyage = { requests: [], tokens: 0, faults: [], always: undefined, tokensAMinute: Infinity };
  let spent = 0;
  const server = createServer(async (request, response) => {
    const reply = (status, body) =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after': '0.01' })
        .end(JSON.stringify(body));
    if (request.method !== 'POST' || request.url !== '/v1/embeddings') return reply(404, { detail: 'Not Found' });
    if (request.headers.authorization !== `Bearer ${KEY}`)
      return reply(401, { detail: 'Provided API key is invalid.' });
    const body = await json(request);
    const texts = [body.input].flat();
    const fault = voyage.faults.shift() ?? voyage.always;
    if (fault === 'reset') return request.socket.destroy();
    if (fault === 'stall') return response.writeHead(200).write('{');
    if (fault === 'empty') return reply(200, { object: 'list', data: [] });
    if (fault) return reply(fault, { detail: 'Try again later' });
    const detail = refusal(body, texts);
    if (detail) return reply(400, { detail });
    // A minute passes with each refusal.
    if (spent + tokensIn(texts) > voyage.tokensAMinute) {
      spent = 0;
      return reply(429, { detail: 'You have not yet added your payment method, and have reduced rate limits.' });
    }
    spent += tokensIn(texts);
    voyage.requests.push(body);
    voyage.tokens += tokensIn(texts);
    const data = (await embed(texts)).map((embedding, index) => ({ object: 'embedding', embedding, index }));
    return reply(200, {
      object: 'list',
      data: data.reverse(),
      model: body.model,
      usage: { total_tokens: tokensIn(texts) },
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(voyage, {
    env: { VOYAGE_API_KEY: KEY, VOYAGE_BASE_URL: `http://127.0.0.1:${server.address().port}/v1` },
    close: () => server.close().closeAllConnections(),
  });
}
