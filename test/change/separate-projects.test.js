import { describe } from 'node:test';
import { indexed } from '../support/indexed.js';
import { pythonTest as test, selects } from './selects.js';

const filter = (name) =>
  `from django import template\n\nregister = template.Library()\n\n\n@register.filter\ndef ${name}(text):\n    return text\n`;
const renders = (template) => test('', `render_to_string("${template}")`);

const repository = await indexed({
  'shop/pyproject.toml': '',
  'shop/shop/templatetags/extras.py': filter('money'),
  'shop/shop/templatetags/badges.py': filter('starred'),
  'shop/shop/templates/card.html': '{{ price|money }}\n',
  'shop/shop/templates/receipt.html': '{{ total|money }}\n',
  'shop/tests/test_shop_card.py': renders('card.html'),

  'blog/pyproject.toml': '',
  'blog/blog/templatetags/extras.py': filter('money'),
  'blog/blog/templates/card.html': '{{ tip|money }}\n',
  'blog/tests/test_blog_card.py': renders('card.html'),

  'mail/pyproject.toml': '',
  'mail/mail/templates/author.html': '{{ name|starred }}\n',
  'mail/tests/test_mail_author.py': renders('author.html'),
  'mail/tests/test_mail_receipt.py': renders('receipt.html'),
});

describe('between projects that share no code', () => {
  selects(repository, {
    'a filter or a template that both have stays in its own': [
      'blog/blog/templatetags/extras.py#money',
      'test_blog_card.py',
    ],
    "a template that only one has serves another's tests too": [
      'shop/shop/templatetags/extras.py#money',
      'test_mail_receipt.py',
      'test_shop_card.py',
    ],
    'so does a filter that only one has': ['starred', 'test_mail_author.py'],
  });
});

describe('a program that is not known', async () => {
  const starts = 'import subprocess\n\n\ndef start(name):\n    subprocess.run([name])\n';
  const services = await indexed({
    'api/pyproject.toml': '',
    'api/api/main.py': 'def serve():\n    return 1\n',
    'api/tests/test_serve.py': test('from api.main import serve', 'serve()'),
    'checks/pyproject.toml': '',
    'checks/tests/launcher.py': starts,
    'checks/tests/test_started.py': test('from launcher import start', 'start(name)'),
    'checks/tests/test_plain.py': test('', 'pass'),
  });
  selects(services, {
    "may be a separate project's": ['serve', 'test_serve.py', 'test_started.py'],
  });
});
