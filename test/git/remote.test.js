import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { openCheckout } from '../../src/git/checkout.ts';
import { redactUrls } from '../../src/git/redact.ts';
import { cloneFolder, isGitUrl, parseRemote, removeClone, syncClone } from '../../src/git/remote.ts';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

process.env.GIT_CONFIG_GLOBAL = '/dev/null';
process.env.no_proxy = '127.0.0.1';
const PASSWORD = "s3cret/$(x) '@";

/** Git's own HTTP server behind a password. */
async function serve(t, repo) {
  let fetches = 0;
  const answer = async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(`user:${PASSWORD}`)}`) {
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
      return;
    }
    const [path, query = ''] = request.url.split('?');
    if (path.endsWith('/info/refs')) fetches++;
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: dirname(repo.folder),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      PATH_INFO: path,
      QUERY_STRING: query,
    };
    const output = execFileSync('git', ['http-backend'], { env, input: await buffer(request), stdio: 'pipe' });
    const end = output.indexOf('\r\n\r\n');
    response.writeHead(
      200,
      output
        .toString('latin1', 0, end)
        .split('\r\n')
        .flatMap((line) => line.split(': ')),
    );
    response.end(output.subarray(end + 4));
  };
  const server = createServer((request, response) =>
    answer(request, response).catch(() => response.writeHead(500).end()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const url = (password) => `http://user:${encodeURIComponent(password)}@127.0.0.1:${server.address().port}/repo`;
  return { url, fetches: () => fetches };
}

test('URLs are told from folders and symbols', () => {
  for (const url of ['https://example.com/a/b', 'git@example.com:a/b.git', 'example.com:a/b', 'file:///a/b'])
    assert.ok(isGitUrl(url), url);
  for (const other of ['.', '/a/b', 'a/b.git', String.raw`C:\a`, 'a.py:12', 'ext::sh', '-u@x:y', './a@b:c'])
    assert.ok(!isGitUrl(other), other);
});

test('every spelling of a URL has one origin, with no secret', () => {
  for (const url of [
    'https://Example.com/a/b.git/',
    'https://u:s3cret@example.com:443/a/b',
    'git+https://s3cret@example.com/a/b?t=s3cret',
  ]) {
    const { origin, name, host } = parseRemote(url);
    assert.deepEqual([origin, name, host], ['https://example.com/a/b', 'b', 'example.com']);
    assert.doesNotMatch(inspect(parseRemote(url)) + redactUrls(`fatal: '${url}' failed`), /s3cret/);
  }
  assert.equal(parseRemote('ssh://git:s3cret@example.com:2222/a/b.git').url, 'ssh://git@example.com:2222/a/b.git');
  assert.equal(parseRemote('git@example.com:a/b.git').origin, 'git@example.com:a/b');
});

test('a URL that git could misread is refused, without its secret', () => {
  const urls = [
    'ftp://u:s3cret@example.com/a',
    'ssh://-oProxyCommand=x/a',
    'https://u:s3cret/x@example.com/a',
    'https://u:12/s3cret@example.com/a',
    'https://u:s3cret%0A@example.com/a%0A',
    'a.b:s3cret@example.com:a',
    'git@example.com:-a',
  ];
  for (const url of urls) {
    assert.throws(
      () => parseRemote(url),
      (error) => error.code === 'invalid_request' && !inspect(error).includes('s3cret'),
      url,
    );
  }
});

test('a clone follows the default branch, through a forced push and a lock left by a killed run', async () => {
  const [repo, home] = [scratchRepo({ 'a.py': '1', 'b.py': '1' }), scratchFolder()];
  const url = `file://${repo.folder}`;
  const [clone, same] = await Promise.all([syncClone(home, url), syncClone(home, `${url}/`)]);
  assert.equal(same, clone);
  repo.write({ 'a.py': '2', 'b.py': null });
  repo.git('commit', '-qa', '--amend', '-m', 'Rewritten');
  writeFiles(clone, { '.git/index.lock': '', 'stray.py': '' });
  utimesSync(join(clone, '.git/index.lock'), 1, 1);
  await syncClone(home, url);
  assert.deepEqual([readdirSync(clone), readFileSync(join(clone, 'a.py'), 'utf8')], [['.git', 'a.py'], '2']);
  await removeClone(home, url);
  assert.equal(existsSync(clone), false);
});

test('an empty remote is named as such', async () => {
  await assert.rejects(syncClone(scratchFolder(), `file://${scratchRepo().folder}`), {
    message: /no commit on its default branch/,
  });
});

test('a password is used, and is kept in no file and no error', async (t) => {
  const [repo, home] = [scratchRepo({ 'a.py': '1' }), scratchFolder()];
  writeFiles(home, { gitconfig: `[credential]\nhelper = store --file ${home}/credentials\n` });
  process.env.GIT_CONFIG_GLOBAL = join(home, 'gitconfig');
  t.after(() => (process.env.GIT_CONFIG_GLOBAL = '/dev/null'));
  const { url } = await serve(t, repo);

  const error = await syncClone(home, url('wrong-s3cret')).catch((failure) => failure);
  assert.match(error.message, /Could not fetch http:\/\/127.*Authentication failed/);
  assert.doesNotMatch(inspect(error), /s3cret/);
  assert.equal(existsSync(cloneFolder(home, url(''))), false);

  const clone = await syncClone(home, url(PASSWORD));
  await assert.rejects(syncClone(home, url('wrong-s3cret')), { code: 'git_failed' });
  assert.equal(readFileSync(join(clone, 'a.py'), 'utf8'), '1');
  for (const entry of readdirSync(home, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    assert.doesNotMatch(path + (entry.isFile() ? readFileSync(path, 'latin1') : ''), /s3cret/);
  }
});

test('an unknown branch, pull request or commit is fetched, once', async (t) => {
  const repo = scratchRepo({ 'a.py': '1\n' });
  const { url, fetches } = await serve(t, repo);
  const checkout = openCheckout(await syncClone(scratchFolder(), url(PASSWORD)), { remote: url(PASSWORD) });
  repo.git('checkout', '-q', '--detach');
  const publish = (text, ref) => repo.git('update-ref', ref, repo.commit({ 'a.py': `${text}\n` }));
  const fetchesFor = async (head, text) => {
    const before = fetches();
    assert.match(await checkout.diff('main', head), new RegExp(`\\+${text}`));
    return fetches() - before;
  };

  publish('branch', 'refs/heads/topic/x');
  assert.deepEqual([await fetchesFor('topic/x', 'branch'), await fetchesFor('topic/x', 'branch')], [1, 0]);
  publish('pull', 'refs/pull/7/head');
  assert.equal(await fetchesFor('pull/7/head', 'pull'), 1);
  publish('commit', 'refs/pull/8/head');
  assert.equal(await fetchesFor(repo.git('rev-parse', 'HEAD').trim(), 'commit'), 1);

  const before = fetches();
  await assert.rejects(checkout.diff('absent', 'f'.repeat(40)), { code: 'unknown_ref' });
  assert.equal(fetches() - before, 1);
});
