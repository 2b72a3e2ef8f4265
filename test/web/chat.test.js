import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { startAnthropic } from '../support/anthropic.js';
import { shopRepo } from '../support/shop.js';
import { assertAccessible, copied, finished, questionBox, send, servePage, skip, visit } from './browser.js';

const shop = shopRepo();
const DIFF =
  '--- a/shop/prices.py\n+++ b/shop/prices.py\n@@ -4,2 +4,2 @@\n-def price_of(item):\n+def price_of(item, tax):\n     return len(item) * RATE\n';
const textOf = async (locator) => (await locator).innerText();
const subjectOf = (page) => page.getByRole('group', { name: 'Subject' });

async function paste(page, text) {
  await questionBox(page).click();
  await page.evaluate((copy) => navigator.clipboard.writeText(copy), text);
  await page.keyboard.press('ControlOrMeta+V');
}

describe('the chat', { skip }, () => {
  let url;
  before(async () => ({ url } = await servePage([shop])));

  test('shows its subject, supposes edits of it, asks back, and links to a turn', async (t) => {
    const page = await visit(t, url);
    await questionBox(page).waitFor();
    await page.keyboard.type('What if @price_of changes?\n');
    assert.match(await textOf(finished(page)), /^What if @price_of changes\?/);
    assert.doesNotMatch(await textOf(finished(page)), /(low|elevated|high) risk/i);
    assert.match(await textOf(subjectOf(page)), /About shop\/prices\.py#price_of/);

    await subjectOf(page).getByRole('button', { name: 'delete it' }).click();
    assert.match(await textOf(finished(page, 1)), /What if I delete it\?[^]*High risk/);
    const link = await copied(page, (await finished(page, 1)).getByRole('button', { name: 'Copy link' }));

    await send(page, 'Which tests cover checkout?');
    const choices = (await finished(page, 2)).getByRole('group', { name: 'Choices' });
    await assertAccessible(page);
    await choices.getByRole('button', { name: 'shop/checkout.py#checkout' }).click();
    await finished(page, 3);
    assert.match(await textOf(subjectOf(page)), /About shop\/checkout\.py#checkout/);

    await page.getByRole('button', { name: 'Change the subject' }).click();
    await page.keyboard.type('discount\n');
    await page.getByRole('button', { name: 'Remove discount' }).waitFor();
    await send(page, 'Who calls it?');
    assert.match(await textOf(finished(page, 4)), /#discount has no uses/);

    const linked = await visit(t, link);
    await finished(linked, 4);
    await linked.waitForFunction(
      () => Math.abs(document.querySelectorAll('.turn')[1].getBoundingClientRect().top) < 100,
    );
  });

  test('keeps a question that is pasted with a diff, and counts the same diff once', async (t) => {
    const page = await visit(t, url);
    await paste(page, `Is this safe to merge?\n\n${DIFF}`);
    await paste(page, DIFF);
    const [request] = await Promise.all([page.waitForRequest('**/impact'), page.keyboard.press('Enter')]);
    assert.partialDeepStrictEqual(request.postDataJSON(), { diff: DIFF, question: 'Is this safe to merge?' });
  });

  test('a stopped turn keeps its diff and can be asked again, and examples obey "Use Claude"', async (t) => {
    const api = await startAnthropic([{ text: 'Thinking aloud', fault: 'stall' }, { text: 'Done.' }]);
    t.after(api.close);
    const page = await visit(t, (await servePage([shop], { env: api.env })).url);
    await paste(page, DIFF);
    await page.keyboard.press('Enter');
    await page.getByText('Thinking aloud').waitFor();
    await page.getByRole('button', { name: 'Stop' }).click();
    await api.hangUps[0];
    await send(page, 'Which tests?');
    assert.match(await textOf(finished(page, 1)), /About the diff of shop\/prices\.py/);
    await page.reload();
    await page.getByRole('button', { name: 'Ask again' }).click();
    assert.match(await textOf(finished(page, 2)), /Done\.[^]*High risk/);

    await page.getByRole('button', { name: 'New chat' }).click();
    await page.getByLabel('Use Claude').uncheck();
    await page.getByRole('list', { name: 'Examples' }).getByRole('button').first().click();
    await finished(page);
    assert.equal(api.requests.length, 3);
  });

  test('a key that is revoked brings the key form', async (t) => {
    const key = 'a-key-that-is-long-enough';
    const page = await visit(t, (await servePage([shop], { env: { AFTERSHOCK_API_KEYS: key } })).url);
    await page.getByLabel('API key').fill(key);
    await page.keyboard.press('Enter');
    await questionBox(page).waitFor();
    await page.route('**/*', (route) =>
      route.continue({ headers: { ...route.request().headers(), authorization: 'Bearer revoked' } }),
    );
    await send(page, 'Who calls price_of?');
    await page.getByText('That key was not accepted.').waitFor();
    assert.doesNotMatch(await textOf(page.locator('main')), /Authorization|AFTERSHOCK/);
  });
});
