import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { after, before, test } from 'node:test';
import { assertProblem } from '../server/client.js';
import { startService } from '../server/service.js';
import { shopRepo } from '../support/shop.js';
import { connectOverHttp } from './clients.js';
import { useEveryTool } from './every-tool.js';

const ORIGIN = 'https://chat.example.com';
const repos = { 2025: shopRepo(), 2026: shopRepo() };
let service;

before(async () => {
  const folders = Object.values(repos).map(({ folder }) => dirname(folder));
  service = await startService([shopRepo('first').folder], {
    AFTERSHOCK_INDEX_FOLDERS: folders.join(),
    AFTERSHOCK_CORS_ORIGINS: ORIGIN,
  });
});
after(() => service?.stop());

for (const [year, repo] of Object.entries(repos)) {
  test(`over HTTP, a client of the ${year} protocol indexes a repository and uses every tool`, async (t) => {
    const client = await connectOverHttp(service.url, { modern: year === '2026' });
    t.after(() => client.close());
    await useEveryTool(client, repo);
  });
}

test('/mcp takes only POST, checks Origin, and refuses what is no message', async () => {
  const from = (origin, body) =>
    service.send('/mcp', { body, headers: { origin, accept: 'application/json, text/event-stream' } });
  const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
  assertProblem(await service.send('/mcp'), 405, 'method_not_allowed');
  assertProblem(await from('https://other.example', ping), 403, 'forbidden');
  const { status, headers } = await from(ORIGIN, ping);
  assert.deepEqual([status, headers['access-control-allow-origin']], [200, ORIGIN]);
  for (const body of ['', {}, 'null', [1]]) assert.equal((await from(ORIGIN, body)).status, 400);
});
