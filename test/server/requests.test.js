import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BODY_BYTES, JSON_DEPTH, JSON_VALUES, MEGABYTE } from '../../src/server/http/limits.ts';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { assertProblem, eventually, listening } from './client.js';
import { scriptedApp } from './scripted-app.js';

const DIFF = { 'content-type': 'text/x-diff' };

test('a raw diff takes the other fields from the query string', async (t) => {
  const { send } = await listening(t, scriptedApp());
  const reply = await send('/impact?repo=shop&fileBudget=3&files=a.py&symbols=x&symbols=y&title=Drop+it', {
    body: '+é\r\n',
    headers: DIFF,
  });
  assert.deepEqual(reply.body.request, {
    repo: 'shop',
    fileBudget: 3,
    files: ['a.py'],
    symbols: ['x', 'y'],
    title: 'Drop it',
    diff: '+é\r\n',
  });
});

test('a diff may be empty, partly Latin-1 or UTF-16, and JSON may start with a byte-order mark', async (t) => {
  const { send } = await listening(t, scriptedApp());
  const diffOf = async (body, headers = DIFF) => (await send('/impact', { body, headers })).body.request.diff;
  assert.equal(await diffOf(''), '');
  assert.equal(
    await diffOf(Buffer.concat([Buffer.from('-café\n', 'latin1'), Buffer.from('+café\n')])),
    '-café\n+café\n',
  );
  assert.equal(await diffOf(Buffer.from('\uFEFF+café\n', 'utf16le')), '+café\n');
  assert.equal(await diffOf('\uFEFF{"diff":"+a"}', {}), '+a');
});

test('a bad request gets a problem that names the cause', async (t) => {
  const { send } = await listening(t, scriptedApp());
  assertProblem(await send('/impact', { body: '{"files":' }), 400, 'invalid_request', /not valid JSON/);
  assertProblem(await send('/impact', { body: '' }), 400, 'invalid_request', /body/);
  assertProblem(await send('/impact', { body: { file: 'a.py' } }), 400, 'invalid_request', /"file"/);
  assertProblem(await send('/impact', { body: '{"__proto__":{"files":[]}}' }), 400, 'invalid_request', /__proto__/);
  assertProblem(await send('/impact', { body: { fileBudget: 101 } }), 400, 'invalid_request', /fileBudget.*100/);
  assertProblem(
    await send('/impact?fileBudget=many', { body: '', headers: DIFF }),
    400,
    'invalid_request',
    /fileBudget/,
  );
  assertProblem(
    await send('/impact', { body: 'a', headers: { 'content-type': 'text/plain' } }),
    415,
    'unsupported_media_type',
    /x-diff/,
  );
  assertProblem(await send('/threads/%E0%A4%A'), 400, 'invalid_request');
  assertProblem(await send('/nowhere'), 404, 'not_found');

  const wrongMethod = await send('/impact');
  assertProblem(wrongMethod, 405, 'method_not_allowed');
  assert.equal(wrongMethod.headers.allow, 'POST');
});

test('a request past a limit gets 413', async (t) => {
  const { send } = await listening(t, scriptedApp());
  const refused = async (body, detail, headers) =>
    assertProblem(await send('/impact', { body, headers }), 413, 'too_large', detail);
  await refused('', /32 MB/, { ...DIFF, 'content-length': BODY_BYTES + 1 });
  await refused('['.repeat(JSON_DEPTH + 1), /nests/);
  await refused(`[${'{},'.repeat(JSON_VALUES)}{}]`, /values/);
  await refused({ question: 'x'.repeat(20_001) }, /question.*20000/);

  const diff = '\\"[{,'.repeat(JSON_VALUES * 3);
  assert.equal(
    (await send('/impact', { body: { diff } })).body.request.diff,
    diff,
    'brackets in a string do not count',
  );
});

test('a URL too long for the HTTP parser gets a problem too', async (t) => {
  const { send } = await listening(t, scriptedApp());
  assertProblem(await send(`/impact?title=${'x'.repeat(17_000)}`, { body: {} }), 431, 'headers_too_large', /16 KB/);
});

test('large requests at once are bounded together, while small ones go on', async (t) => {
  const [entered, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const impact = async ({ diff }) => {
    if (diff) entered.resolve();
    return diff ? released.promise : { mode: 'graph', tests: [] };
  };
  const { send } = await listening(t, scriptedApp({ impact }), { limits: { bodyBytesAtOnce: 5 * MEGABYTE } });
  const large = { body: Buffer.alloc(3 * MEGABYTE, '+'), headers: DIFF };
  const first = send('/impact', large);
  await entered.promise;

  assertProblem(await send('/impact', large), 429, 'rate_limited');
  assert.equal((await send('/impact', { body: { files: ['a.py'] } })).status, 200);
  released.resolve({ mode: 'graph', tests: [] });
  await first;
  await eventually(async () => (await send('/impact', large)).status === 200);
});

test('an unexpected error is logged without secrets, and the client learns nothing of it', async (t) => {
  const env = { AFTERSHOCK_API_KEYS: 'bearer-key-1', ANTHROPIC_API_KEY: 'sk-ant-secret' };
  const impact = () => Promise.reject(new Error('sk-ant-secret at https://user:p@ss-word@example.com/private.git'));
  const { send, logged } = await listening(t, scriptedApp({ env, impact }));
  const reply = await send('/impact?question=private+question', { body: {}, key: 'bearer-key-1' });

  assertProblem(reply, 500, 'internal');
  assert.doesNotMatch(reply.text, /example|secret/);
  const line = await eventually(() => logged.map((json) => JSON.parse(json)).find(({ status }) => status === 500));
  assert.deepEqual([line.route, line.code], ['/impact', 'internal']);
  assert.match(logged.join(''), /example\.com\/private\.git/);
  assert.doesNotMatch(logged.join(''), /sk-ant-secret|ss-word|bearer-key-1|question/);
});

test('the page is served with no key under a strict policy, and nothing beside it', async (t) => {
  const folder = scratchFolder();
  writeFiles(folder, { 'web/index.html': '<h1>Page</h1>', 'web/assets/app-1a2b.js': '', 'outside.txt': 'outside' });
  const { send } = await listening(t, scriptedApp({ env: { AFTERSHOCK_API_KEYS: 'k' } }), {
    pageFolder: `${folder}/web`,
  });

  const page = await send('/');
  assert.equal(page.text, '<h1>Page</h1>');
  assert.match(page.headers['content-security-policy'], /^default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(page.headers['content-security-policy'], /unsafe|http|\*/);
  assert.equal(page.headers['cache-control'], 'no-cache');
  assert.match((await send('/assets/app-1a2b.js')).headers['cache-control'], /immutable/);
  assertProblem(await send('/assets/..%2f..%2foutside.txt'), 404, 'not_found');
});

test('/docs shows the OpenAPI document, and loads nothing from outside', async (t) => {
  const { send } = await listening(t, scriptedApp({ env: { AFTERSHOCK_API_KEYS: 'k' } }));
  const docs = await send('/docs');
  assert.match(docs.text, /Aftershock API/);
  assert.doesNotMatch(docs.text, /https?:/);
  const { body } = await send('/openapi.json');
  assert.deepEqual(Object.keys(body.paths['/impact'].post.requestBody.content), [
    'application/json',
    'text/x-diff',
    'text/x-patch',
  ]);
});
