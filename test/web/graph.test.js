import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { createClient } from '../../src/client/client.ts';
import { SHOP, shopRepo } from '../support/shop.js';
import { assertAccessible, servePage, skip, visit } from './browser.js';

const USERS = 21;
const report = (_, at) => [`reports/r${at}.py`, 'from shop.prices import price_of\n\nprice_of("a")\nprice_of("b")\n'];
const shop = shopRepo();
shop.commit({
  ...Object.fromEntries(Array.from({ length: USERS }, report)),
  'shop/loose.py': 'def sum_up(thing):\n    return thing.post_entry()\n',
  'shop/ledger.py': 'class Ledger:\n    def post_entry(self):\n        return self.post_entry()\n',
  'tests/test_prices.py': 'from shop.prices import price_of\n\n\ndef test_price():\n    assert price_of("") == 0\n',
});

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const group = (page, name) => page.getByRole('region', { name, exact: true });
const arrivedAt = (page, id) => group(page, `About ${id}`).waitFor();
const row = (page, id) => page.locator(`.nodes a[title="${id}"]`);
let app, url;

/** Runs in the page: the middle of the pixels that have the colour of this tone. */
function middleOf(tone) {
  const canvas = document.querySelector('.canvas canvas');
  if (!canvas) return false;
  const colour = getComputedStyle(canvas).getPropertyValue(tone);
  const view = new DataView(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
  const hits = [];
  for (let at = 0; at < view.byteLength; at += 4)
    if (`#${view.getUint32(at).toString(16)}` === `${colour}ff`) hits.push(at / 4);
  const middle = (values) => values.reduce((sum, value) => sum + value) / values.length;
  return (
    hits.length > 20 && {
      x: middle(hits.map((at) => at % canvas.width)),
      y: middle(hits.map((at) => at / canvas.width)),
    }
  );
}
const find = async (page, tone) => (await page.waitForFunction(middleOf, tone, { polling: 200 })).jsonValue();

describe('the graph page', { skip }, () => {
  before(async () => ({ app, url } = await servePage([shop])));

  test('lists under "Used by" what who_calls gives, production code first, for every symbol', async (t) => {
    const client = createClient({ baseUrl: url });
    const page = await visit(t, `${url}/#view=explore`);
    const { graph } = (await app.catalog.open('shop')).snapshot;
    const symbols = graph.files.flatMap(({ path }) => graph.nodesIn(path).map((node) => graph.symbol(node).id));
    assert.ok(symbols.length >= USERS + 16, symbols.join());
    for (const symbol of symbols) {
      await page.goto(`${url}/#repo=shop&view=explore&at=${encodeURIComponent(symbol)}`);
      await arrivedAt(page, symbol);
      const links = group(page, 'Used by').getByRole('link');
      const shown = await links.evaluateAll((all) => all.map(({ title }) => title));
      const { callers } = await client.tool('who_calls', { symbol });
      assert.deepEqual(new Set(shown), new Set(callers.map((use) => `${use.file}#${use.symbol}`)), symbol);
      const isTest = shown.map((id) => Number(id.startsWith('tests/')));
      assert.deepEqual(
        isTest,
        isTest.toSorted((a, b) => a - b),
      );
      if (symbol.endsWith('#price_of')) assert.equal(shown.length, USERS + 2);
    }
  });

  test('tells a use by dispatch from a direct one, and says that nothing uses a symbol whose file has history', async (t) => {
    const page = await visit(t, `${url}/#view=impact&at=Card.charge&together=2`);
    assert.match(await group(page, 'May use it').innerText(), /checkout\s+dispatch/);
    assert.doesNotMatch(await group(page, 'Uses it directly').innerText(), /checkout/);

    await page.goto(`${url}/#repo=shop&view=impact&at=discount&together=2`);
    assert.match(await group(page, 'Changes with prices.py').innerText(), /3 commits to the whole file[^]*cart\.py/);
    assert.match(await page.getByRole('status').innerText(), /nothing that uses this/);
    await assertAccessible(page);
  });

  test('follows an edit, warns of a file that did not parse, and says when the selection is gone', async (t) => {
    const repo = shopRepo();
    const page = await visit(t, `${(await servePage([repo])).url}/#view=explore&at=price_of`);
    await row(page, 'shop/cart.py#Cart.total').waitFor();
    repo.write({
      'shop/prices.py': `${SHOP['shop/prices.py'].replace('* RATE', '* 77')}def twice():\n    return price_of("")\n`,
      'shop/draft.py': 'def half(:\n    price_of(\n',
      'shop/other.py': 'def half(:\n    old_price_of(\n',
    });
    await row(page, 'shop/prices.py#twice').first().waitFor();
    assert.match(await page.locator('.contents').innerText(), /1 file did not parse.*shop\/draft\.py[^]*\* 77/);

    repo.write({ 'shop/prices.py': 'class Prices:\n    def price_of(self):\n        return 1\n' });
    await page.getByRole('alert').getByText('shop/prices.py has no price_of now').waitFor();
    await page.getByRole('button', { name: 'Prices.price_of' }).click();
    await arrivedAt(page, 'shop/prices.py#Prices.price_of');
  });

  test('shows the warnings of the index', async (t) => {
    const stale = { code: 'stale_index', message: 'The index could not be refreshed.' };
    const adapt = (app) => ({
      ...app,
      catalog: { ...app.catalog, open: async (name) => ({ ...(await app.catalog.open(name)), warnings: [stale] }) },
    });
    const page = await visit(t, `${(await servePage([shopRepo()], { adapt })).url}/#view=explore`);
    assert.equal(await page.getByRole('note').innerText(), stale.message);

    // The page now looks at the index again, which must not fade the picture.
    await new Promise((held) => void page.route('**/explore?*', held));
    assert.equal(await page.locator('.stage').getAttribute('aria-busy'), 'false');
  });

  test('by keyboard, Enter right after typing picks, focus stays in the list, and the mode is kept', async (t) => {
    const page = await visit(t, `${url}/#view=explore`);
    await page.getByRole('combobox', { name: 'Search' }).focus();
    await page.keyboard.insertText('checkout.py');
    await page.keyboard.press('Enter');
    await arrivedAt(page, 'shop/checkout.py');
    await row(page, 'shop/cart.py').press('Enter');
    await arrivedAt(page, 'shop/cart.py');
    await page.locator('.contents:focus').waitFor();

    await page.getByRole('link', { name: 'Impact' }).click();
    await page.getByRole('link', { name: 'Chat' }).click();
    await page.getByRole('link', { name: 'Graph', exact: true }).click();
    await page.getByRole('slider', { name: 'Hops' }).waitFor();
  });

  test('a click on the canvas moves the epicentre, and the second click of a double click does nothing', async (t) => {
    const page = await visit(t, `${url}/#view=impact&at=Gateway.charge&hops=1`);
    const position = await find(page, '--d1');
    const { x, y } = await page.locator('.canvas canvas').boundingBox();
    const before = page.url();
    await page.mouse.move(x + position.x, y + position.y);
    await page.locator('.canvas.on-node').waitFor();
    for (const [target, options] of [
      [page.locator('.canvas canvas'), { position }],
      [row(page, 'shop/checkout.py#checkout')],
    ]) {
      await target.hover(options);
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }
    assert.equal(page.url(), before);
    await page.locator('.canvas canvas').click({ position });
    await arrivedAt(page, 'shop/checkout.py#checkout');
  });

  test('on a phone a swipe on the canvas scrolls, a tap opens its node, and a choice brings the picture back', async (t) => {
    const page = await visit(t, `${url}/#view=impact&at=Gateway.charge&hops=1`, PHONE);
    const { x, y } = await find(page, '--d1');
    await page.locator('.canvas canvas').tap({ position: { x: x + 12, y } });
    await arrivedAt(page, 'shop/checkout.py#checkout');

    await page.goto(`${url}/#repo=shop&view=impact&at=price_of`);
    await arrivedAt(page, 'shop/prices.py#price_of');
    const [canvas, legend] = await Promise.all(['.canvas', '.legend'].map((part) => page.locator(part).boundingBox()));
    assert.ok(canvas.y + canvas.height <= legend.y + 1, 'The legend covers the picture.');
    const touch = await page.context().newCDPSession(page);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 150, y: 560 }] });
    for (const to of [520, 460, 400, 340])
      await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 150, y: to }] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.waitForFunction(() => document.querySelector('.graph').scrollTop > 100);

    await row(page, 'shop/checkout.py#checkout').click();
    await arrivedAt(page, 'shop/checkout.py#checkout');
    await page.waitForFunction(() => document.querySelector('.stage').getBoundingClientRect().top >= 0);
  });
});
