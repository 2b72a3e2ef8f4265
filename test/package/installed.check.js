// `npm run test:package`. It needs the npm registry, and the git install is of HEAD, so it stands apart from `npm test`.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { cleanEnv, PROJECT, runProgram } from '../support/cli.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { shopRepo } from '../support/shop.js';

// npm's own variables would point the inner npm at this checkout. A compiler that always fails shows that none is used.
const npmEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
  ),
  CC: 'false',
  CXX: 'false',
};
const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, env: npmEnv });

const SOURCES = {
  async 'npm pack'() {
    const folder = scratchFolder();
    const { stdout } = await npm(PROJECT, 'pack', '--silent', '--pack-destination', folder);
    return join(folder, stdout.trim().split('\n').at(-1));
  },
  'a git URL': () => `git+${pathToFileURL(PROJECT).href}`,
};

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function whenReady(url) {
  for (let tries = 0; tries < 300; tries++) {
    const [reply] = await Promise.allSettled([fetch(`${url}/readyz`)]);
    if (reply.value?.ok) return;
    await sleep(200);
  }
  assert.fail('The service never became ready.');
}

describe('the package', { concurrency: true }, () => {
  for (const [kind, sourceOf] of Object.entries(SOURCES)) {
    test(`installed from ${kind}, it indexes, answers and serves its page`, async (t) => {
      const folder = scratchFolder('user');
      writeFiles(folder, { 'package.json': '{ "private": true }' });
      await npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', await sourceOf());
      const command = join(folder, 'node_modules/.bin/aftershock');
      const options = { cwd: shopRepo().folder, env: cleanEnv() };

      const selected = await runProgram(command, ['tests', 'price_of'], options);
      assert.partialDeepStrictEqual(selected, { status: 0, stdout: 'tests/test_cart.py\n' });
      assert.equal((await runProgram(command, ['report'], options)).status, 0);

      const port = await freePort();
      const url = `http://127.0.0.1:${port}`;
      const service = spawn(command, ['serve', '--port', port], { ...options, stdio: 'ignore' });
      t.after(() => service.kill());
      await whenReady(url);
      const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())[1];
      assert.match((await fetch(new URL(script, url))).headers.get('content-type'), /javascript/);

      const program = `import { createClient } from 'aftershock/client';
      const { breaks } = await createClient({ baseUrl: '${url}' }).impact({ question: 'What breaks if price_of changes?' });
      console.log(breaks[0].symbol);`;
      const asked = await runProgram(process.execPath, ['--input-type=module', '-e', program], { cwd: folder });
      assert.equal(asked.stdout, 'Cart.total\n', asked.stderr);

      service.kill('SIGTERM');
      assert.deepEqual(await once(service, 'exit'), [0, null]);
    });
  }
});
