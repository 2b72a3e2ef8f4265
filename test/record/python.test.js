import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { without } from '../support/runners.js';
import { project } from './recorded.js';

const calls = (...lines) => `from shop import till\n\n${lines.join('\n')}\n`;
const SHOP = {
  'shop/__init__.py': '',
  'shop/rates.json': '{"vat": 2}',
  'shop/till.py': `
    import functools, json, pathlib

    def op_add(): return 1
    def op_sub(): return 2
    def op_threaded(): return 3
    def op_spawned(): return 4
    def op_served(): return 5
    def op_opened(): return 6
    def op_cached(): return 7

    def op_read():
        return json.loads((pathlib.Path(__file__).parent / ("rates" + ".json")).read_text())

    def run(name):
        return globals()["op_" + name]()

    @functools.cache
    def cached(name):
        return run(name)

    def build_table():
        return {}

    memory = []

    def table():
        if not memory:
            memory.append(build_table())
        return memory[0]`,
  'shop/menu.py': 'def cook():\n    return 1\n\nDISH = cook()\n',
  'tests/conftest.py': calls(
    'import pytest',
    '@pytest.fixture(scope="session")',
    'def drawer():',
    '    return till.run("opened")',
  ),
  'tests/test_add.py': calls(
    'def test_add(drawer):',
    '    till.run("add"), till.cached("cached"), till.table()',
    'def test_read():',
    '    till.run("read")',
  ),
  'tests/test_sub.py': calls(
    'def test_sub(drawer):',
    '    till.run("sub"), till.cached("cached"), till.table(), till.run("read")',
  ),
  'tests/test_menu.py': 'from shop import menu, till\n\ndef test_dish():\n    assert menu.DISH == till.run("add")\n',
  'tests/test_thread.py': calls(
    'import threading',
    'import pytest',
    '@pytest.mark.parametrize("name", ["threaded", "add"])',
    'def test_it(name):',
    '    thread = threading.Thread(target=till.run, args=[name])',
    '    thread.start(), thread.join()',
  ),
  'tests/test_child.py': `
    import subprocess, sys

    def test_ended():
        subprocess.run([sys.executable, "-c", "from shop import till; till.run('spawned')"], check=True, env={})

    def test_killed():
        code = "from shop import till; print(till.run('served'), flush=True); input()"
        with subprocess.Popen([sys.executable, "-c", code], stdin=-1, stdout=-1) as child:
            child.stdout.readline()
            child.kill()`,
};

for (const { title, options } of [
  { title: 'pytest', options: [] },
  { title: 'pytest with workers and coverage', options: ['-n', '2', '--cov=shop'] },
]) {
  describe(title, { skip: without('pytest') }, () => {
    let shop;
    const pytest = (...args) => ['python', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', ...options, ...args];
    before(async () => {
      shop = await project(SHOP);
      await shop.record(pytest());
    });

    test('a function that is found by a computed name needs only the tests that ran it', async () => {
      const { tests, recording } = await shop.choose('shop/till.py#op_sub');
      assert.deepEqual(
        tests.map(({ path, names, evidence }) => [path, names, evidence]),
        [['tests/test_sub.py', ['test_sub'], 'recorded']],
      );
      assert.deepEqual([recording.commitsAgo, recording.testFiles], [0, 5]);
      assert.equal(shop.git('status', '--porcelain'), '');
    });

    test('threads and child processes count, even with an empty environment or when killed', async () => {
      assert.deepEqual(await shop.needs('shop/till.py#op_threaded'), ['thread']);
      assert.deepEqual(await shop.needs('shop/till.py#op_spawned'), ['child']);
      // When a killed process ended is known only roughly, so the next test may be credited too.
      const { tests } = await shop.choose('shop/till.py#op_served');
      assert.ok(tests.some(({ path, evidence }) => path === 'tests/test_child.py' && evidence === 'recorded'));
    });

    test('what runs once counts for every test that depends on it', async () => {
      for (const name of ['op_opened', 'op_cached', 'build_table'])
        assert.deepEqual(await shop.needs(`shop/till.py#${name}`), ['add', 'sub'], name);
      assert.deepEqual(await shop.needs('shop/menu.py#cook'), ['menu']);
    });

    test('a data file that no code names needs the tests that read it', async () => {
      assert.deepEqual(await shop.needs('shop/rates.json'), ['add', 'sub']);
    });

    if (options.length > 0) return;

    test('a run that is filtered or crashes takes nothing away', async () => {
      await shop.record(pytest('-k', 'test_read'));
      await shop.record(pytest('tests/test_thread.py::test_it[add]'));
      assert.deepEqual(await shop.needs('shop/till.py#op_threaded'), ['thread']);
      assert.deepEqual(await shop.needs('shop/till.py#op_add'), ['add', 'menu', 'thread']);
      shop.commit({
        'tests/test_sub.py': `${SHOP['tests/test_sub.py']}\nimport os\ndef test_crash():\n    os._exit(7)\n`.replace(
          'till.run("sub"), ',
          '',
        ),
      });
      await shop.record(pytest('tests/test_sub.py'), 7);
      assert.deepEqual(await shop.needs('shop/till.py#op_sub'), ['sub']);
    });
  });
}

test(
  "Django's own runner is recorded, with the templates that it keeps in memory",
  { skip: without('django-admin') },
  async () => {
    const visit = (path) =>
      `from django.test import SimpleTestCase\n\nclass Visit(SimpleTestCase):\n    def test_it(self):\n        self.client.get("/" + "${path}")\n`;
    const site = await project({
      'manage.py':
        'import os\nfrom django.core import management\nos.environ["DJANGO_SETTINGS_MODULE"] = "web.settings"\nmanagement.execute_from_command_line()\n',
      'web/__init__.py': '',
      'web/settings.py':
        'SECRET_KEY = "x"\nROOT_URLCONF = "web.urls"\nTEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["pages"]}]\n',
      'web/urls.py': `
      from django.shortcuts import render
      from django.urls import path

      def home(request):
          return render(request, "".join("home") + ".html")

      def about(request):
          return render(request, "".join("about") + ".html")

      urlpatterns = [path(view.__name__, view) for view in (home, about)]`,
      'pages/home.html': 'home',
      'pages/about.html': 'about',
      'web/test_home.py': visit('home'),
      'web/test_again.py': visit('home'),
      'web/test_about.py': visit('about'),
    });
    for (const options of [[], ['--parallel', '2']]) {
      await site.record(['python', 'manage.py', 'test', ...options]);
      assert.deepEqual(await site.needs('web/urls.py#about'), ['about']);
      const readers = (await site.choose('pages/home.html')).tests.filter(({ reasons }) =>
        reasons[0].startsWith('read '),
      );
      assert.deepEqual(
        readers.map(({ path }) => path),
        ['web/test_again.py', 'web/test_home.py'],
      );
    }
  },
);
