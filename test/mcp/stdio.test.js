import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, suite, test } from 'node:test';
import { MODEL_RESULT_CHARACTERS } from '../../src/tools/tool.ts';
import { eventually } from '../server/client.js';
import { COMMAND } from '../server/service.js';
import { cleanEnv } from '../support/cli.js';
import { shopRepo } from '../support/shop.js';
import { startCollector } from '../support/otlp.js';
import { scratchRepo } from '../support/scratch.js';
import { connectOverStdio } from './clients.js';
import { useEveryTool } from './every-tool.js';

const USERS = 1500;
const TRACE = '4bf92f3577b34da6a3ce929d0e0e4736';

suite('MCP on stdio', () => {
  const users = Array.from({ length: USERS }, (_, index) => `def user_${index}():\n    hub()\n`);
  const busy = scratchRepo({ 'hub.py': `def hub():\n    pass\n${users.join('')}` }, 'busy café');
  let client, collector;
  before(async () => {
    collector = await startCollector();
    client = await connectOverStdio([busy.folder], { env: { ...collector.env, OTEL_BSP_SCHEDULE_DELAY: '50' } });
  });
  after(async () => [await client?.close(), collector.close()]);

  test('the very first call gets the whole graph, in a size that a model can read', async () => {
    await client.listTools();
    const { content, structuredContent } = await client.callTool({
      name: 'who_calls',
      arguments: { symbol: 'hub', limit: 5000 },
    });
    assert.equal(structuredContent.total, USERS);
    assert.ok(content[0].text.length <= MODEL_RESULT_CHARACTERS);
    assert.match(structuredContent.cut.join(), /callers/);
  });

  test('a client indexes a repository and uses every tool', () => useEveryTool(client, shopRepo()));

  test('a failed call is a result that gives the code and near matches', async () => {
    const missed = await client.callTool({ name: 'who_calls', arguments: { symbol: 'hubb' } });
    assert.equal(missed.isError, true);
    assert.match(missed.content[0].text, /^unknown_symbol: [^]*hub\.py#hub/);
    assert.match((await client.callTool({ name: 'who_calls' })).content[0].text, /^invalid_request: .*symbol/);
  });

  test("a resource lists the repository's files", async () => {
    const { resources } = await client.listResources();
    assert.equal((await client.readResource({ uri: resources[0].uri })).contents[0].text, 'hub.py');
  });

  test('the review prompt starts from the uncommitted changes, or from a base', async () => {
    const promptFor = async (given) =>
      (await client.getPrompt({ name: 'review_change', arguments: given })).messages[0].content.text;
    assert.match(await promptFor({ base: '' }), /impact_of.*\{"base":"HEAD"\}/);
    assert.ok((await promptFor({ base: '$&"main' })).includes('{"base":"$&\\"main"}'));
  });

  test("each call has a span, in the client's trace", async () => {
    await client.callTool({ name: 'hotspots', _meta: { traceparent: `00-${TRACE}-00f067aa0ba902b7-01` } });
    await eventually(() =>
      collector.spans.some(({ name, traceId }) => name === 'tools/call hotspots' && traceId === TRACE),
    );
    assert.ok(collector.spans.some(({ name, failed }) => name === 'tools/call who_calls' && failed));
  });
});

test('the handshake is answered while the first index hangs, and the end of input still ends the process', async (t) => {
  const silentHost = createServer().listen(0, '127.0.0.1');
  await once(silentHost, 'listening');
  t.after(() => silentHost.close().closeAllConnections());
  const source = `http://user:secret-token@127.0.0.1:${silentHost.address().port}/slow.git`;
  const child = spawn(process.execPath, [COMMAND, 'mcp', source], { env: cleanEnv() });
  t.after(() => child.kill('SIGKILL'));
  let [output, log] = ['', ''];
  child.stdout.on('data', (chunk) => (output += chunk));
  child.stderr.on('data', (chunk) => (log += chunk));
  await once(silentHost, 'request');

  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
  await eventually(() => output.endsWith('\n'));
  child.stdin.end();

  assert.deepEqual(await once(child, 'close'), [0, null]);
  assert.equal(JSON.parse(output).result.serverInfo.name, 'aftershock');
  assert.match(log, /slow\.git/);
  assert.doesNotMatch(log, /secret-token/);
});
