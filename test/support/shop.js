import { scratchRepo } from './scratch.js';

export const SHOP = {
  'shop/__init__.py': '',
  'shop/prices.py':
    'RATE = 2\n\n\ndef price_of(item):\n    return len(item) * RATE\n\n\ndef discount(amount):\n    return amount - 1\n',
  'shop/cart.py':
    'from shop.prices import price_of\n\n\nclass Cart:\n    def total(self, items):\n        return sum(price_of(item) for item in items)\n',
  'shop/payment.py':
    'class Gateway:\n    def charge(self, amount):\n        raise NotImplementedError\n\n\nclass Card(Gateway):\n    def charge(self, amount):\n        return amount\n',
  'shop/checkout.py':
    'from shop.cart import Cart\nfrom shop.payment import Gateway\n\n\ndef checkout(gateway: Gateway, items):\n    return gateway.charge(Cart().total(items))\n',
  'tests/test_cart.py': 'from shop.cart import Cart\n\n\ndef test_total():\n    assert Cart().total(["ab"]) == 4\n',
  'tests/test_payment.py': 'from shop.payment import Card\n\n\ndef test_charge():\n    assert Card().charge(3) == 3\n',
  'README.md': 'The RATE is set in prices.\n',
};

/** A small Python project in which prices.py and cart.py have twice changed together. */
export function shopRepo(name = 'shop') {
  const repo = scratchRepo(SHOP, name);
  for (const note of ['# one\n', '']) {
    repo.commit(
      { 'shop/prices.py': SHOP['shop/prices.py'] + note, 'shop/cart.py': SHOP['shop/cart.py'] + note },
      { message: 'Tune prices', author: 'Pricing Author <pricing@example.com>' },
    );
  }
  return repo;
}
