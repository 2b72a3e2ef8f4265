import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after } from 'node:test';
import axe from 'axe-core';
import { build } from 'vite';
import { launchChromium, noChromium } from '../../scripts/chromium.js';
import { scratchFolder } from '../support/scratch.js';
import { skipBecause } from '../support/skip.js';
import { startService } from './service.js';

export const skip = skipBecause(noChromium);

const pageFolder = scratchFolder('page');
let browser;
if (!skip) {
  const configFile = join(import.meta.dirname, '../../web/vite.config.js');
  await build({ configFile, logLevel: 'error', build: { outDir: pageFolder } });
  browser = await launchChromium();
  after(() => browser.close());
}

export const servePage = (repos, options) => startService(repos, { ...options, pageFolder });

/** A fresh browser profile at `address`. The test fails on a script error, a breach of the policy or an outside request. */
export async function visit(t, address, options) {
  const context = await browser.newContext({
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(new URL(address).origin) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

export const questionBox = (page) => page.getByRole('textbox', { name: 'Question' });

export async function send(page, question = '') {
  await questionBox(page).fill(question);
  await questionBox(page).press('Enter');
}

/** The turn at this position, once it is over. */
export async function finished(page, position = 0) {
  const turn = page.locator('.turn').nth(position);
  await turn.and(page.locator('[aria-busy=false]')).waitFor();
  return turn;
}

export async function copied(page, button) {
  await button.click();
  await page.getByText('Copied', { exact: true }).first().waitFor();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  await page.getByText('Copied', { exact: true }).waitFor({ state: 'detached' });
  return text;
}

/** Checks the page as it stands with axe, in both themes. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
    );
  }
}
