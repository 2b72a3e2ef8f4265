import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { without } from '../support/runners.js';
import { brokenProject } from './real.js';

const SHOP = {
  'shop/__init__.py': '',
  'shop/price.py': 'def price():\n    return 41\n',
  'shop/other.py': 'def other():\n    return 1\n',
};
const testOf = (name, value, base = 'from unittest import TestCase') =>
  `${base}\nfrom shop.${name} import ${name}\n\nclass Test(TestCase):\n    def test_it(self):\n        self.assertEqual(${name}(), ${value}, "${name}_ran".upper())\n`;

describe('the runners of Python', { skip: without('pytest', 'django-admin', 'behave', 'uv') }, () => {
  const tests = {
    'tests/__init__.py': '',
    'tests/test_price.py': testOf('price', 41),
    'tests/test_other.py': testOf('other', 2),
  };
  const shop = brokenProject({ ...SHOP, ...tests }, 'shop/price.py');

  it('pytest, with an option at the end that would take a path', () => shop.failsNarrowly('python -m pytest --cov'));

  it('pytest, behind uv', () => shop.failsNarrowly('uv run --offline pytest'));

  it('pytest, with nothing left to run by its own filter', async () => {
    assert.match(await shop.passes('pytest -k nothing'), /status 5 counts as 0/);
  });

  it('unittest, by name and by discovery', async () => {
    await shop.failsNarrowly('python -m unittest -v');
    await shop.failsNarrowly('python -m unittest discover -s tests');
  });

  it('pytest, by its own patterns', async () => {
    const files = {
      ...SHOP,
      'pytest.ini': '[pytest]\npythonpath = .\npython_files = verify_*.py\n',
      'conftest.py': 'collect_ignore = ["verify_live.py"]\n',
      'verify_price.py': testOf('price', 41),
      'verify_live.py': 'from shop.price import price\nraise SystemExit("OTHER_RAN" + str(price()))\n',
    };
    await brokenProject(files, 'shop/price.py').failsNarrowly('pytest');
  });

  it('pytest, with doctests in documents and in source', async () => {
    const example = (name, value) =>
      `>>> from shop.${name} import ${name}\n>>> assert ${name}() == ${value}, "${name}_ran".upper()\n`;
    const settings = '[pytest]\npythonpath = .\npython_files = verify_*.py\n';
    for (const [files, command] of [
      [
        {
          'pytest.ini': `${settings}addopts = --doctest-glob=*.rst\n`,
          'a.rst': example('price', 41),
          'b.rst': example('other', 2),
        },
        'pytest',
      ],
      [{ 'pytest.ini': settings, 'test_a.txt': example('price', 41), 'test_b.txt': example('other', 2) }, 'pytest'],
      [{ 'shop/use.py': `'''\n${example('price', 41)}'''\n` }, 'pytest --doctest-modules'],
    ])
      await brokenProject({ ...SHOP, ...files }, 'shop/price.py').failsNarrowly(command);
  });

  it('Django', async () => {
    const base = 'from django.test import SimpleTestCase as TestCase';
    const files = {
      ...SHOP,
      'manage.py':
        'from django.conf import settings\nfrom django.core import management\nsettings.configure()\nmanagement.execute_from_command_line()\n',
      'shop/tests.py': testOf('price', 41, base),
      'shop/test_other.py': testOf('other', 2, base),
    };
    await brokenProject(files, 'shop/price.py').failsNarrowly('python manage.py test --shuffle');
  });

  it('behave', async () => {
    const step = (name, value) =>
      `from behave import then\nfrom shop.${name} import ${name}\n\n@then("the ${name} is right")\ndef check(context):\n    assert ${name}() == ${value}, "${name}_ran".upper()\n`;
    const feature = (name) => `Feature: ${name}\n  Scenario: one\n    Then the ${name} is right\n`;
    const files = {
      ...SHOP,
      'features/price.feature': feature('price'),
      'features/other.feature': feature('other'),
      'features/steps/price_steps.py': step('price', 41),
      'features/steps/other_steps.py': step('other', 2),
    };
    await brokenProject(files, 'shop/price.py').failsNarrowly('python -m behave');
  });
});
