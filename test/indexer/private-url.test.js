import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchCatalog } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';

const PASSWORD = 'only-for-this-test';

test("a URL's password opens the repository again later, and is written nowhere", async (t) => {
  const repo = scratchRepo({ 'a.py': 'a = 1\n' });
  const server = createServer((request, response) => {
    const file = join(repo.folder, '.git', request.url.replace(/^\/shop\.git|\?.*/g, ''));
    if (request.headers.authorization !== `Basic ${btoa(`user:${PASSWORD}`)}`) {
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    } else if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const place = `127.0.0.1:${server.address().port}/shop`;
  const { catalog, settings } = await scratchCatalog();

  repo.git('update-server-info');
  const first = await catalog.index({ source: `http://user:${PASSWORD}@${place}.git` });
  assert.equal(first.manifest.origin, `http://${place}`);
  const commit = repo.commit({ 'b.py': 'b = 1\n' });
  repo.git('update-server-info');
  assert.equal((await catalog.index({ source: first.manifest.origin })).manifest.commit, commit);
  await assert.rejects(catalog.index({ source: first.manifest.origin, name: 'borrowed' }), { code: 'git_failed' });

  const files = readdirSync(settings.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const leaks = files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(PASSWORD));
  assert.deepEqual(leaks, []);
});
