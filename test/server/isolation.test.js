import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { after, before, test } from 'node:test';
import { TOOLS } from '../../src/tools/all.ts';
import { connectOverHttp } from '../mcp/clients.js';
import { startAnthropic } from '../support/anthropic.js';
import { scratchRepo } from '../support/scratch.js';
import { assertProblem } from './client.js';
import { startService } from './service.js';
import { shopRepo } from '../support/shop.js';

const [ADMIN, SHOP, SHOP_WRITER] = ['admin-key', 'shop-key', 'shop-writer-key'];
const payroll = scratchRepo({ 'salaries.py': 'def salary(person):\n    return "confidential"\n' }, 'payroll');
const change = { files: ['shop/prices.py'], mode: 'graph' };
let service, anthropic;

before(async () => {
  anthropic = await startAnthropic([]);
  service = await startService([shopRepo().folder, payroll.folder], {
    ...anthropic.env,
    AFTERSHOCK_API_KEYS: `${ADMIN}:write,${SHOP}:read:shop,${SHOP_WRITER}:write:shop`,
    AFTERSHOCK_INDEX_FOLDERS: dirname(payroll.folder),
  });
});
after(async () => [await service?.stop(), anthropic.close()]);

const post = (key, path, body) => service.send(path, { key, body });

test("a repository beyond a key's reach gets the very reply of one that does not exist", async () => {
  const asked = [
    ['/impact', { files: ['salaries.py'] }],
    ['/tools/who_calls', { symbol: 'salary' }],
    ['/tools/list_repos', {}],
    ['/tools/index_repo', {}],
    ['/tools/drop_repo', {}],
  ];
  for (const [path, body] of asked) {
    const hidden = await post(SHOP_WRITER, path, { ...body, repo: 'payroll' });
    const absent = await post(SHOP_WRITER, path, { ...body, repo: 'payrolx' });
    assertProblem(hidden, 404, 'unknown_repo');
    assert.equal(hidden.text.replaceAll('payroll', 'payrolx'), absent.text);
  }
  assert.deepEqual((await post(ADMIN, '/tools/hotspots', { repo: 'payrolx' })).body.suggestions, ['payroll']);
});

test('a key limited to one repository need not name it, and sees no other', async () => {
  assertProblem(await post(ADMIN, '/impact', change), 400, 'repo_required');
  assert.equal((await post(SHOP, '/impact', change)).body.repo, 'shop');
  assert.deepEqual(
    (await post(SHOP, '/tools/list_repos', {})).body.repos.map(({ name }) => name),
    ['shop'],
  );
  assert.doesNotMatch((await post(SHOP, '/tools/who_calls', { symbol: 'salarx' })).text, /salary|salaries/);
});

test('only a key with write access changes the index, and only from listed folders', async () => {
  assertProblem(await post(SHOP, '/tools/drop_repo', { repo: 'shop' }), 403, 'forbidden');
  assertProblem(
    await post(SHOP_WRITER, '/tools/index_repo', { source: payroll.folder, repo: 'shop' }),
    403,
    'forbidden',
  );
  assertProblem(await post(ADMIN, '/tools/index_repo', { source: shopRepo('unlisted').folder }), 403, 'forbidden');
  assert.equal((await post(ADMIN, '/tools/index_repo', { source: payroll.folder })).body.repo, 'payroll');
});

test('a thread belongs to the key that started it', async () => {
  const { thread } = (await post(SHOP, '/impact', change)).body;
  const path = `/threads/${thread}`;
  const asOthers = async () => [
    await service.send(path, { key: ADMIN }),
    await service.send(path, { key: ADMIN, method: 'DELETE' }),
    await post(ADMIN, '/impact', { thread, question: 'And then?', mode: 'graph' }),
  ];
  const whileThere = await asOthers();
  for (const reply of whileThere) assertProblem(reply, 404, 'unknown_thread');

  assert.deepEqual((await service.send(path, { key: SHOP })).body.exchanges[0].request.files, change.files);
  assert.equal((await service.send(path, { key: SHOP, method: 'DELETE' })).status, 204);
  assertProblem(await service.send(path, { key: SHOP }), 404, 'unknown_thread');
  assert.deepEqual(
    (await asOthers()).map(({ text }) => text),
    whileThere.map(({ text }) => text),
  );
});

test("the agent's tools stay in the repository that was asked about, and write nothing", async () => {
  anthropic.script = [
    {
      calls: [
        ['read_source', { repo: 'payroll', file: 'salaries.py' }],
        ['list_repos', {}],
        ['drop_repo', { repo: 'shop' }],
      ],
    },
    { text: 'Done.' },
  ];
  const reply = await post(ADMIN, '/impact', { repo: 'shop', files: change.files });
  assert.equal(reply.status, 200);
  assert.match(JSON.stringify(anthropic.requests.at(-1)), /tool_result/);
  assert.doesNotMatch(JSON.stringify(anthropic.requests), /confidential/);
  assert.equal((await post(ADMIN, '/tools/list_repos', {})).body.total, 2);
});

test('a key has the same reach over MCP', async (t) => {
  await assert.rejects(connectOverHttp(service.url), /401|unauthorized/i);
  const client = await connectOverHttp(service.url, { key: SHOP });
  t.after(() => client.close());

  const reading = TOOLS.filter(({ effect }) => effect === 'reads').map(({ name }) => name);
  assert.deepEqual(
    (await client.listTools()).tools.map(({ name }) => name),
    reading,
  );
  await assert.rejects(client.callTool({ name: 'drop_repo', arguments: { repo: 'shop' } }), /not found/);
  assert.deepEqual(
    (await client.listResources()).resources.map(({ uri }) => uri),
    ['aftershock://repos/shop/files'],
  );
  await assert.rejects(client.readResource({ uri: 'aftershock://repos/payroll/files' }), /unknown_repo/);
  const result = await client.callTool({ name: 'read_source', arguments: { repo: 'payroll', file: 'salaries.py' } });
  assert.match(result.content[0].text, /^unknown_repo/);
});

test('no key is in the log', () => {
  assert.match(service.log, /"caller":"key-/);
  assert.doesNotMatch(service.log, /admin-key|shop-key|writer-key|sk-ant/);
});
