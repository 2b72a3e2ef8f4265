// Takes the pictures in docs/ from the real page, on a pinned commit of httpx: `npm run picture [-- --clones FOLDER]`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkOut } from '../evals/graph/check-out.js';
import { createApp } from '../src/app.ts';
import { buildServer } from '../src/server/http/build-server.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { launchChromium } from './chromium.js';

/** The diff that gives a function one more required parameter. The checkout is left as it was. */
function sampleDiff(folder) {
  const file = join(folder, 'httpx/_utils.py');
  const before = readFileSync(file, 'utf8');
  writeFileSync(file, before.replace(/(def peek_filelike_length\([^)]*)/, '$1, rewind: bool'));
  const diff = execFileSync('git', ['-C', folder, 'diff'], { encoding: 'utf8' });
  writeFileSync(file, before);
  return diff;
}

async function takePictures(page, url, diff) {
  async function save(name) {
    await page.locator('.excerpt code').first().waitFor();
    await page.waitForTimeout(1000);
    await page.screenshot({ path: join(import.meta.dirname, '../docs', name) });
  }
  await page.goto(url);
  await page.getByRole('textbox', { name: 'Question' }).fill('What does this break?');
  await page.evaluate((text) => navigator.clipboard.writeText(text), diff);
  await page.keyboard.press('ControlOrMeta+V');
  await page.getByText('Diff of _utils.py').waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.turn[aria-busy=false]').waitFor();
  await save('page.png');

  await page.setViewportSize({ width: 1280, height: 760 });
  await page.goto(`${url}/#repo=httpx&view=impact&at=Client.send`);
  await page.locator('.canvas canvas').waitFor();
  await save('graph.png');
}

const { values } = parseArgs({ options: { clones: { type: 'string' } } });
const folder = checkOut('encode/httpx', values.clones);
const home = mkdtempSync(join(tmpdir(), 'aftershock-pictures-'));
const browser = await launchChromium();
const app = await createApp(readSettings({ AFTERSHOCK_HOME: home }));
const server = await buildServer(app, { log: { write() {} } });
try {
  await app.catalog.index({ source: folder, name: 'httpx' });
  const page = await browser.newPage({
    viewport: { width: 1100, height: 1020 },
    deviceScaleFactor: 1.5,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await takePictures(page, await server.listen({ port: 0, host: '127.0.0.1' }), sampleDiff(folder));
} finally {
  await browser.close();
  await server.close();
  await app.close();
  rmSync(home, { recursive: true });
}
