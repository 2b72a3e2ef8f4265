import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { createClient, ProblemError } from '../../src/client/client.ts';
import { scratchRepo } from '../support/scratch.js';
import { shopRepo } from '../support/shop.js';
import { startService } from './service.js';

const apiKey = 'a-key-for-the-shop-only';
const vault = scratchRepo({ 'vault.py': 'def combination():\n    return 1\n' }, 'vault');
const { url } = await startService([shopRepo(), vault], { env: { AFTERSHOCK_API_KEYS: `${apiKey}:read:shop` } });
const client = createClient({ baseUrl: `${url}/`, apiKey });

async function clientOf(t, respond) {
  const server = createServer((_request, response) => respond(response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  return createClient({ baseUrl: `http://127.0.0.1:${server.address().port}` });
}

test('an answer is the same with and without its stream', async () => {
  const events = [];
  const question = 'Who calls price_of?';
  const streamed = await client.impact({ question }, { onEvent: ({ event }) => events.push(event) });
  assert.deepEqual(events, ['draft', 'tool_call', 'tool_result', 'text']);
  assert.equal((await client.impact({ question })).answer, streamed.answer);

  assert.equal((await client.thread(streamed.thread)).exchanges[0].request.question, question);
  await client.deleteThread(streamed.thread);
  await assert.rejects(client.thread(streamed.thread), { code: 'unknown_thread' });
});

test('a tool gives its result, and a refusal its code and suggestions', async () => {
  assert.equal((await client.tool('who_calls', { symbol: 'price_of' })).callers[0].symbol, 'Cart.total');
  const error = await client.impact({ symbols: ['price_off'] }, { onEvent() {} }).catch((thrown) => thrown);
  assert.ok(error instanceof ProblemError);
  assert.deepEqual([error.status, error.code, error.suggestions], [404, 'unknown_symbol', ['shop/prices.py#price_of']]);
});

test("the views need a key, and show nothing of another key's repository", async () => {
  const views = (from, repo) => [
    from.overview(repo),
    from.complete(repo, {}),
    from.explore(repo, {}),
    from.reach(repo, { at: '.' }),
    from.services(repo),
    from.suite(repo),
    from.state(repo),
  ];
  const codes = async (calls) => (await Promise.allSettled(calls)).map(({ reason }) => reason?.code);
  assert.deepEqual(await codes(views(client, 'shop')), Array(7).fill(undefined));
  assert.deepEqual(await codes(views(client, 'vault')), Array(7).fill('unknown_repo'));
  assert.deepEqual(await codes(views(createClient({ baseUrl: url }), 'shop')), Array(7).fill('unauthorized'));
});

test("a proxy's error page, a stream that breaks off and an error event are all problems", async (t) => {
  const proxy = await clientOf(t, (response) => response.writeHead(503, { 'retry-after': '7' }).end('<html>'));
  await assert.rejects(proxy.impact({}), { code: 'bad_response', status: 503, retryAfter: 7 });

  const onEvent = () => assert.fail('An unknown event was passed on.');
  const broken = await clientOf(t, (response) => response.end(': beat\n\nevent: later\ndata: {}\n\n'));
  await assert.rejects(broken.impact({}, { onEvent }), { code: 'bad_response' });
  const failing = await clientOf(t, (response) =>
    response.end('event: error\ndata: {"code":"internal","detail":"Oh."}\n\n'),
  );
  await assert.rejects(failing.impact({}, { onEvent }), { code: 'internal', message: 'Oh.' });
});
