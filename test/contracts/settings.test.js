import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { diffWithoutValues, withoutValues } from '../../src/contracts/settings/secrets.ts';
import { answerBothWays, testsOf } from '../change/both-sides.js';
import { broken } from './broken.js';
import { contractsIn } from './links.js';

const deployment = (name) =>
  `kind: Deployment\nmetadata:\n  name: ${name}\nspec:\n  containers:\n  - env:\n    - name: PORT\n      value: "1"\n`;

describe('variables and configuration', () => {
  it('finds the readers of a variable in each language', async () => {
    const readers = {
      'A.cs': 'class A { string a = Environment.GetEnvironmentVariable("MAIL_HOST"); }',
      'A.java': 'class A { String a = System.getenv("MAIL_HOST"); }',
      'a.go': 'package a\nfunc a() { mustEnv(&b, "MAIL_HOST") }\n',
      'a.js': 'const { MAIL_HOST = 1 } = process.env;',
      'a.php': "<?php $a = env('MAIL_HOST');",
      'a.py': 'import os\na = os.environ["MAIL_HOST"]\n',
      'a.rb': "a = ENV.fetch('MAIL_HOST')\n",
      'a.rs': 'fn a() { std::env::var("MAIL_HOST"); }',
      'a.sh': 'ping $MAIL_HOST\n',
      'a.ts': 'export const a = import.meta.env.MAIL_HOST;',
      'b.py': 'class S(BaseSettings):\n    model_config = C(env_prefix="mail_")\n    host: str\n',
      'compose.yml': 'services:\n  a:\n    image: ${MAIL_HOST:-a}\n',
    };
    const decoys = {
      'c.py': '# os.environ["MAIL_HOST"]\nprint("MAIL_HOST")\n',
      'c.sh': 'MAIL_HOST=1\necho $MAIL_HOST\n',
    };
    const { used } = await contractsIn({ ...readers, ...decoys, '.env': '\uFEFFexport MAIL_HOST=a\r\n' }, /^env/);
    assert.deepEqual(
      used,
      Object.keys(readers).map((path) => `${path} env:MAIL_HOST`),
    );
  });

  it('breaks the required setting when .env renames it, and never tells a value', async () => {
    const files = {
      '.env': 'SIGNING_KEY=hunter2_old\nCERT="-----\nINNER_LINE=hunter2\n-----"\n',
      'config.py': 'class Settings(BaseSettings):\n    SIGNING_KEY: str\n',
      'app.toml': 'password = "hunter2:value"\n',
    };
    const change = { '.env': 'SIGN_KEY=hunter2_new\n' };
    assert.deepEqual(await broken(files, change), ['!config.py']);
    assert.doesNotMatch(JSON.stringify((await answerBothWays(files, change)).before), /hunter2|INNER_LINE/);
  });

  it('does not break a compose file while a workflow still sets its variable', async () => {
    const files = { '.env': 'SITE=a\nOTHER=b\n', 'compose.live.yml': 'services:\n  a:\n    image: ${SITE:?}\n' };
    const workflow = { '.github/workflows/ship.yml': 'jobs:\n  ship:\n    env:\n      SITE: b\n' };
    const change = { '.env': 'OTHER=b\n' };
    assert.deepEqual(await broken(files, change), ['!compose.live.yml']);
    assert.deepEqual(await broken({ ...files, ...workflow }, change), ['compose.live.yml']);
  });

  it('hides values in the text that it shows, and keeps the lines', () => {
    const shown = (path, text) => withoutValues(path, text).split('\n');
    assert.deepEqual(shown('.env.local', '# Mail\nA="x\ny"\nexport B=z'), ['# Mail', 'A=***', '', 'export B=***']);
    assert.deepEqual(
      shown('a.yml', '- name: API_TOKEN\n  value: x\nurl: db://me:x@host\npassword: ${PASS}\ndb.password: x\nport: 1'),
      [
        '- name: API_TOKEN',
        '  value: ***',
        'url: db://me:***@host',
        'password: ${PASS}',
        'db.password: ***',
        'port: 1',
      ],
    );
    assert.deepEqual(shown('a.yml', 'kind: Secret\ndata:\n  user: x'), ['kind: Secret', 'data:', '  user: ***']);
    const diff = (value) =>
      `--- a/.env\n+++ b/.env\n@@ -2 +2 @@ A=${value}\n-B=${value}\n+C=${value}\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-B=x\n+B=y\n`;
    assert.equal(diffWithoutValues(diff('x')), diff('***'));
  });

  it("keeps one service's variable apart from another's", async () => {
    const service = (name) => ({
      [`${name}/package.json`]: '{}',
      [`${name}/main.js`]: 'listen(process.env.PORT);\n',
    });
    const files = {
      ...service('cart'),
      ...service('mail'),
      'all.yaml': `${deployment('cart')}---\n${deployment('mail')}`,
    };
    assert.deepEqual(await broken(files, { 'all.yaml': files['all.yaml'].replace('PORT', 'HTTP_PORT') }), [
      '!cart/main.js',
    ]);
    assert.deepEqual(await broken(files, { 'mail/main.js': ['PORT', 'HTTP_PORT'] }), ['all.yaml']);
  });

  it('joins the keys of Spring, .NET and Django', async () => {
    const { used } = await contractsIn(
      {
        'application.yml': 'shop:\n  page-size: 3\n  title: a\n',
        'A.java': '@ConfigurationProperties("shop") class A { int pageSize; }',
        'B.java': 'class B { @Value("${shop.title}") String title; }',
        'appsettings.json': '{ "Mail": { "Host": "a" } }',
        'C.cs': 'class C { void F() { var a = Configuration["Mail:Host"]; } }',
        'site/settings.py': 'SITE_NAME = "a"\n',
        'site/views.py': 'from django.conf import settings\n\ndef f():\n    return settings.SITE_NAME\n',
      },
      /^(config|setting)/,
    );
    assert.deepEqual(used, [
      'A.java config:shop.page-size',
      'B.java config:shop.title',
      'C.cs config:Mail.Host',
      'site/views.py setting:SITE_NAME',
    ]);
  });
});

describe('entry points', () => {
  const FILES = {
    'pyproject.toml': '[project.scripts]\nshop = "shop.cli:main"\n',
    Procfile: 'web: gunicorn shop.web:app\n',
    'src/shop/__init__.py': '',
    'src/shop/cli.py': 'def main():\n    return 1\n',
    'src/shop/web.py': 'app = object()\n',
    'pom.xml': '<project><mainClass>com.shop.Main</mainClass></project>',
    'src/main/java/com/shop/Main.java': 'package com.shop;\nclass Main {}\n',
  };

  it('selects no test for the mere naming of an entry point', async () => {
    const tests = {
      'tests/test_cli.py': 'from shop.cli import main\n\ndef test_main():\n    main()\n',
      'tests/test_other.py': 'def test_other():\n    pass\n',
    };
    const { before } = await answerBothWays({ ...FILES, ...tests }, { 'src/shop/cli.py': ['1', '2'] });
    assert.deepEqual(testsOf(before), ['tests/test_cli.py']);
  });

  it('breaks the configuration that names renamed or deleted code', async () => {
    assert.deepEqual(await broken(FILES, { 'src/shop/cli.py': ['main', 'run'] }), ['!pyproject.toml']);
    assert.deepEqual(await broken(FILES, { 'src/shop/web.py': null, 'src/main/java/com/shop/Main.java': null }), [
      '!Procfile',
      '!pom.xml',
    ]);
  });
});

describe('tasks, topics and events', () => {
  const FILES = {
    'Mailer.java': 'class Mailer {\n  @KafkaListener(topics = {"order.paid"})\n  void paid() {}\n}\n',
    'pay.js': "export const pay = () => producer.send({ topic: 'order.paid', messages: [] });\n",
    'reply.js': "export const reply = (res) => res.send('order.paid');\n",
    'tasks.py': '@app.task(name="mail.digest")\ndef digest():\n    pass\n',
    'beat.py': 'SCHEDULE = {"daily": {"task": "mail.digest"}}\n',
  };

  it('breaks the senders of a name that its listener gives up', async () => {
    assert.deepEqual(await broken(FILES, { 'Mailer.java': ['.paid', '.settled'], 'tasks.py': ['mail.', 'post.'] }), [
      '!beat.py',
      '!pay.js',
    ]);
  });

  it('lists the listener whose last sender is gone', async () => {
    assert.deepEqual(await broken(FILES, { 'pay.js': ['.paid', '.settled'] }), ['Mailer.java']);
  });
});
