import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { AftershockError } from '../../src/model/errors.ts';
import { startAnthropic } from '../support/anthropic.js';
import { scratchRepo } from '../support/scratch.js';
import { SHOP, shopRepo } from '../support/shop.js';
import { assertAccessible, copied, finished, questionBox, send, servePage, skip, visit } from './browser.js';

const shop = shopRepo();
shop.git('switch', '-qc', 'taxes');
shop.commit({ 'shop/prices.py': SHOP['shop/prices.py'].replace('price_of(item)', 'price_of(item, tax)') });
shop.git('switch', '-q', 'main');

const textOf = (locator) => locator.innerText();
const listed = (page, name) => page.locator('.nodes').getByRole('link', { name });
let url;

describe('the page', { skip }, () => {
  before(async () => ({ url } = await servePage([shop])));

  async function withModel(t, script) {
    const api = await startAnthropic(script);
    t.after(api.close);
    return { api, page: await visit(t, (await servePage([shop], { env: api.env })).url) };
  }

  test('offers examples from the repository, and says which mode answers', async (t) => {
    const page = await visit(t, url);
    await page.getByRole('banner').getByText('Graph mode').waitFor();
    await assertAccessible(page);
    await page.getByRole('button', { name: /Who should review shop\// }).click();
    assert.match(await textOf(await finished(page)), /Pricing Author/);
  });

  test('answers a question with source, evidence, a test command and Markdown to copy', async (t) => {
    const page = await visit(t, url);
    await send(page, 'What if price_of changes?');
    const turn = await finished(page);

    assert.equal(await textOf(turn.locator('.here mark')), 'price_of');
    assert.match(
      await textOf(turn),
      /Cart\.total[^]*shop\/cart\.py:6[^]*tests\/test_cart\.py[^]*\d+%[^]*Pricing Author/i,
    );
    assert.equal(
      await copied(page, turn.getByRole('button', { name: 'Copy', exact: true })),
      'pytest tests/test_cart.py',
    );
    assert.match(
      await copied(page, turn.getByRole('button', { name: 'Copy as Markdown' })),
      /^About `shop\/prices\.py#price_of`\./,
    );
    await turn.getByText(/Graph mode · /).click();
    assert.match(await textOf(turn.locator('dl')), /Tokens[^]*Trace id\s+[\da-f]{32}/);
    await assertAccessible(page);

    await page.setViewportSize({ width: 360, height: 640 });
    const overflowing = () =>
      ['html', '.chat', '.card'].filter(
        (name) => document.querySelector(name).scrollWidth > document.querySelector(name).clientWidth,
      );
    assert.deepEqual(await page.evaluate(overflowing), []);
  });

  test('a follow-up keeps its thread through a reload, and a link outlives the thread', async (t) => {
    const page = await visit(t, url);
    await send(page, 'What if price_of changes?');
    const link = await copied(page, (await finished(page)).getByRole('button', { name: 'Copy link' }));

    await page.reload();
    await finished(page);
    await send(page, 'Who calls it?');
    assert.match(await textOf((await finished(page, 1)).locator('.prose')), /Cart\.total/);
    assert.match(await textOf(await finished(await visit(t, link), 1)), /Who calls it\?/);
    const later = await copied(page, (await finished(page, 1)).getByRole('button', { name: 'Copy link' }));

    await fetch(`${url}/threads/${/thread=([\w-]+)/.exec(link)[1]}`, { method: 'DELETE' });
    assert.match(await textOf(await finished(await visit(t, later), 1)), /Who calls it\?[^]*Cart\.total/);
    await page.reload();
    await page
      .getByRole('alert')
      .getByText(/may have expired/)
      .waitFor();
  });

  test('a mistyped name is warned of, and the choice that it gets can be made', async (t) => {
    const page = await visit(t, url);
    await send(page, 'Who calls price_off?');
    assert.match(
      await textOf((await finished(page)).getByRole('note')),
      /^No file or symbol is named "price_off"[^\n]*$/,
    );
    await send(page, '1');
    const turn = await finished(page, 1);
    await turn.getByText('Full impact').click();
    assert.equal(await textOf(turn.locator('.here mark')), 'price_of');
    await assertAccessible(page);
  });

  test('a pasted diff becomes the change', async (t) => {
    const page = await visit(t, url);
    await questionBox(page).click();
    await page.evaluate((diff) => navigator.clipboard.writeText(diff), shop.git('diff', 'main', 'taxes'));
    await page.keyboard.press('ControlOrMeta+V');
    await page.getByText('Diff of prices.py').waitFor();
    await page.keyboard.press('Enter');
    assert.match(await textOf(await finished(page)), /price_of\s+signature[^]*Will break 1\s+Cart\.total/);
  });

  test('a branch, a symbol and a file are picked with the keyboard alone', async (t) => {
    const page = await visit(t, url);
    await questionBox(page).waitFor();
    for (const [typed, option] of [
      ['tax', 'taxes'],
      ['disc', 'discount'],
      ['checkout.p', 'checkout.py'],
    ]) {
      await page.keyboard.type(`@${typed}`);
      await page.getByRole('option', { name: option, selected: true }).waitFor();
      if (option === 'discount') await assertAccessible(page);
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: new RegExp(`^Remove .*${option}`) }).waitFor();
    }
    await page.keyboard.press('Enter');
    const changed = await textOf((await finished(page)).locator('.changed'));
    for (const name of ['price_of', 'discount', 'shop/checkout.py']) assert.ok(changed.includes(name), changed);
  });

  test('the draft, tool calls and text show while the model is still at work', async (t) => {
    const reply = Promise.withResolvers();
    const { page } = await withModel(t, [
      { calls: [['who_calls', { symbol: 'price_of' }]] },
      { text: 'Only the **cart** uses it.', until: reply.promise },
    ]);
    await send(page, 'What if price_of changes?');
    await page.locator('.prose strong').getByText('cart').waitFor();
    await page.getByText('draft', { exact: true }).waitFor();
    assert.match(await textOf(page.locator('.turn[aria-busy=true] .calls')), /1 use of/);
    await assertAccessible(page);

    reply.resolve();
    assert.match(await textOf(await finished(page)), /Only the cart uses it[^]*Agent mode/);
    assert.equal(await page.getByText('draft', { exact: true }).count(), 0);
  });

  test('Stop hangs up on the model and keeps the draft; a failure of the model is shown', async (t) => {
    const { api, page } = await withModel(t, [{ text: 'Thinking aloud', fault: 'stall' }, { status: 529 }]);
    await send(page, 'What if price_of changes?');
    await page.getByText('Thinking aloud').waitFor();
    await page.getByRole('button', { name: 'Stop' }).click();
    await api.hangUps[0];
    assert.match(await textOf(await finished(page)), /Stopped[^]*Cart\.total/);
    assert.equal(api.requests.length, 1);

    await send(page, 'What if discount changes?');
    assert.match(await textOf((await finished(page, 1)).getByRole('note')), /overloaded/);
  });

  test('Explore opens packages into files and symbols, filters, and searches', async (t) => {
    const page = await visit(t, `${url}/#view=explore&at=tests/`);
    await listed(page, /^shop\//).click();
    await listed(page, /^cart\.py/).click();
    await listed(page, /^prices\.py/).waitFor();
    await page.getByRole('button', { name: 'calls' }).click();
    await listed(page, /^prices\.py/).waitFor({ state: 'detached' });
    await assertAccessible(page);

    await page.getByRole('combobox', { name: 'Search' }).fill('Card.ch');
    await page.getByRole('option', { name: 'Card.charge', selected: true }).click();
    await page.reload();
    await page.locator('.excerpt').getByText('return amount').waitFor();
    assert.equal(await page.getByRole('button', { name: 'calls' }).getAttribute('aria-pressed'), 'false');
  });

  test('an item of an answer opens in Impact, whose sliders change what is reached', async (t) => {
    const page = await visit(t, url);
    await send(page, 'What if price_of changes?');
    await (await finished(page)).locator('.changed').getByRole('link').click();
    await listed(page, /^checkout/).waitFor();
    assert.match(
      await textOf(page.locator('.contents')),
      /directly 1\s+Cart\.total\s+2 hops away 2\s+checkout\s+test_cart\.py\s+test/i,
    );

    await page.getByRole('slider', { name: 'Hops' }).press('ArrowLeft');
    await listed(page, /^checkout/).waitFor({ state: 'detached' });
    await page.getByRole('slider', { name: 'Changed together' }).fill('3');
    await listed(page, 'cart.py reaches it · 3 commits').waitFor();
    await assertAccessible(page);

    await page.getByRole('link', { name: 'Chat' }).click();
    await page.getByRole('heading', { name: 'What if price_of changes?' }).waitFor();
  });

  test('markup in names, source, commits and model text stays text, and loads nothing', async (t) => {
    const tag = '<img src=x onerror=alert(1)>';
    const code = `from core import base\n\n\ndef test_it():\n    return base("</pre><script>alert(2)</script>")\n`;
    const repo = scratchRepo({ 'core.py': 'def base(text):\n    return text\n' }, '<b>repo');
    repo.commit(
      { 'core.py': 'def base(text):\n    return text * 2\n', [`test_${tag}'$(id).py`]: code },
      { message: `${tag} **bold**`, author: 'A &amp; *B* <a@example.com>' },
    );
    const api = await startAnthropic([
      {
        text: `Said ${tag} ![a picture](/leak.png) [a link](javascript:alert(3)) https://example.com/leak`,
        calls: [[tag, {}]],
      },
    ]);
    t.after(api.close);
    const page = await visit(t, (await servePage([repo], { env: { ...api.env, AFTERSHOCK_MAX_TURNS: '2' } })).url);
    const assertOnlyText = async () =>
      assert.equal(await page.locator('#root :is(img, script, b, a:not([href^="#"], [href="docs"]))').count(), 0);

    await page.getByRole('button', { name: `${tag} **bold**` }).waitFor();
    await send(page, `What breaks if core.py changes? ${tag}`);
    const turn = await finished(page);
    await turn.getByText('</pre><script>alert(2)</script>').waitFor();
    assert.match((await textOf(turn)).replaceAll('\u200b', ''), /Said <img src=x[^]*a link[^]*A &amp; \*B\*/);
    assert.equal(
      await copied(page, turn.getByRole('button', { name: 'Copy', exact: true })),
      `pytest 'test_${tag}'\\''$(id).py'`,
    );
    await assertOnlyText();

    await turn.locator('.changed').getByRole('link').first().click();
    await listed(page, tag).hover();
    await assertOnlyText();
  });

  test('a service with keys asks for one, and refuses a wrong one', async (t) => {
    const key = 'a-key-that-is-long-enough';
    const page = await visit(t, (await servePage([shop], { env: { AFTERSHOCK_API_KEYS: key } })).url);
    await page.getByLabel('API key').fill('wrong');
    await page.keyboard.press('Enter');
    await page.getByText('That key was not accepted.').waitFor();
    await assertAccessible(page);
    await page.getByLabel('API key').fill(key);
    await page.keyboard.press('Enter');
    await send(page, 'Who calls price_of?');
    assert.match(await textOf(await finished(page)), /Cart\.total/);
  });

  test('it says when there is no repository, waits for a first index, and names a wrong one', async (t) => {
    let indexing = false;
    const ping = async () => {
      if (indexing) throw new AftershockError('indexing', 'shop is being indexed.');
    };
    const service = await servePage([], { adapt: (app) => ({ ...app, ping }) });
    const page = await visit(t, service.url);
    await page.getByRole('heading', { name: 'No repository yet' }).waitFor();
    indexing = true;
    await page.getByRole('button', { name: 'Look again' }).click();
    await page.getByText('shop is being indexed.').waitFor();
    await assertAccessible(page);
    await service.app.catalog.index({ source: shop.folder });
    await questionBox(page).waitFor();

    await page.goto(`${service.url}/#repo=shopp`);
    await page.getByRole('alert').waitFor();
    await assertAccessible(page);
    await page.getByRole('alert').getByRole('button', { name: 'shop' }).click();
    await questionBox(page).waitFor();
  });
});
