import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { SHOP } from '../support/shop.js';
import { breaksOf, changedOf, codesOf, testsOf } from './both-sides.js';

let repository;
before(
  async () => (repository = await indexed({ ...SHOP, 'go.mod': 'module m\n', 'm.go': 'package m\nfunc Run() {}\n' })),
);
const suppose = async (...edits) => (await answerImpact(repository, { suppose: edits })).answer;

describe('a supposed edit', () => {
  it('that deletes a function breaks its uses and imports, and selects their tests', async () => {
    const answer = await suppose({ target: 'price_of', edit: 'delete' });
    assert.deepEqual(changedOf(answer), ['removed shop/prices.py#price_of']);
    assert.deepEqual(breaksOf(answer), ['!shop/cart.py#<module>', '!shop/cart.py#Cart.total']);
    assert.deepEqual([testsOf(answer), answer.risk.level], [['tests/test_cart.py'], 'high']);
  });

  it('that deletes an unused function breaks nothing', async () => {
    assert.deepEqual(breaksOf(await suppose({ target: 'discount', edit: 'delete' })), []);
  });

  it('leaves out the uses inside what another one deletes', async () => {
    const answer = await suppose({ target: 'RATE', edit: 'delete' }, { target: 'price_of', edit: 'delete' });
    assert.ok(!breaksOf(answer).includes('!shop/prices.py#price_of'));
  });

  it('that renames a method says the new name, and one that deletes an override names its base', async () => {
    const renamed = await suppose({ target: 'Cart.total', edit: 'rename', to: 'sum' });
    assert.deepEqual(breaksOf(renamed), ['!shop/checkout.py#checkout', '!tests/test_cart.py#test_total']);
    assert.equal(renamed.breaks[0].why, 'calls Cart.total, which is now Cart.sum');
    const { breaks } = await suppose({ target: 'Card.charge', edit: 'delete' });
    assert.partialDeepStrictEqual(breaks, [{ file: 'tests/test_payment.py', misfit: false }]);
    assert.match(breaks[0].why, /Gateway\.charge takes its place/);
  });

  it('that deletes or renames a file or a folder breaks those that import it', async () => {
    for (const edit of ['delete', 'rename']) {
      const file = breaksOf(await suppose({ target: 'shop/prices.py', edit }));
      assert.deepEqual(file, ['!shop/cart.py#<module>', '!shop/cart.py#Cart.total']);
      assert.ok(breaksOf(await suppose({ target: 'shop/', edit })).includes('!tests/test_payment.py#<module>'));
    }
  });

  it('that adds a parameter breaks every call', async () => {
    const { breaks } = await suppose({ target: 'price_of', edit: 'add_parameter', to: 'region' });
    const why = 'calls price_of but does not pass the required region';
    assert.partialDeepStrictEqual(breaks, [{ file: 'shop/cart.py', misfit: true, why }]);
  });

  it('that makes a function asynchronous breaks the calls that do not await it', async () => {
    const answer = await suppose({ target: 'Cart.total', edit: 'make_async' });
    assert.deepEqual(breaksOf(answer), ['!shop/checkout.py#checkout', '!tests/test_cart.py#test_total']);
  });

  it('that makes no sense is refused, and an unknown target among others is a warning', async () => {
    await assert.rejects(suppose({ target: 'RATE', edit: 'add_parameter' }), /a variable has no parameters/);
    await assert.rejects(suppose({ target: 'Run', edit: 'make_async' }), /no asynchronous function/);
    await assert.rejects(suppose({ target: 'shop/price.py', edit: 'delete' }), { code: 'unknown_file' });
    const answer = await suppose({ target: 'price_off', edit: 'delete' }, { target: 'discount', edit: 'delete' });
    assert.deepEqual(codesOf(answer), ['unknown_symbol']);
  });
});
