import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startService } from '../server/service.js';
import { scratchRepo } from '../support/scratch.js';

const pom = (artifact, dependencies = '') =>
  `<project><groupId>com.acme</groupId><artifactId>${artifact}</artifactId><dependencies>${dependencies}</dependencies></project>\n`;

// One repository publishes a package in each ecosystem, and has routes, a table, an rpc, a GraphQL field and a task.
const RATES = {
  'js/package.json': '{ "name": "@acme/rates", "exports": { ".": "./dist/index.js" } }\n',
  'js/src/index.ts': "export { tax } from './tax';\nexport { fee } from './fee';\n",
  'js/src/tax.ts':
    'const round = (sum: number) => Math.round(sum);\nexport function tax(sum: number) {\n  return round(sum);\n}\n',
  'js/src/fee.ts': 'export function fee() {\n  return 1;\n}\n',
  'py/pyproject.toml': '[project]\nname = "Acme_Rates"\n',
  'py/src/levy/__init__.py': 'from levy.table import Table\n',
  'py/src/levy/table.py':
    'class Table:\n    def lookup(self, code):\n        return code\n\n    def size(self):\n        return 0\n',
  'go/go.mod': 'module example.com/rates/v2\n',
  'go/duty/duty.go': 'package duty\n\nfunc Duty(sum int) int { return sum }\n',
  'jvm/pom.xml': pom('rates'),
  'jvm/src/main/java/com/acme/rates/Toll.java':
    'package com.acme.rates;\n\npublic class Toll {\n  public static int toll() { return 1; }\n}\n',
  'rs/Cargo.toml': '[package]\nname = "acme-rates"\nedition = "2021"\n',
  'rs/src/lib.rs': 'pub fn tithe() -> u32 {\n    10\n}\n',
  'db/schema.sql': 'CREATE TABLE tariffs (\n  code TEXT,\n  valid_from DATE\n);\n',
  'api/rates.proto':
    'syntax = "proto3";\npackage rates;\nservice Quoter {\n  rpc QuoteDuty(Ask) returns (Ask);\n}\nmessage Ask {}\n',
  'api/schema.graphql': 'type Query {\n  cheapestZone: String\n}\n',
  'jobs.py': 'from celery import shared_task\n\n@shared_task(name="rates.refresh")\ndef refresh(): ...\n',
  'server.js': `import express from 'express';

const app = express();
app.get('/tariffs/:code/amount', (request, reply) => {
  reply.json(1);
});
app.get('/tariffs/:code/history', (request, reply) => {
  reply.json([]);
});
`,
};
const SHOP = {
  'package.json': '{ "name": "shop", "dependencies": { "@acme/rates": "^1" } }\n',
  'web/cart.ts': "import { tax } from '@acme/rates';\n\nexport const total = (sum: number) => tax(sum);\n",
  'web/cart.test.ts': "import { total } from './cart';\n\ntest('adds tax', () => total(1));\n",
  'web/ship.ts': "import * as rates from '@acme/rates';\n\nexport const ship = () => rates.fee();\n",
  'web/ship.test.ts': "import { ship } from './ship';\n\ntest('has a fee', () => ship());\n",
  'web/amount.ts': 'export const amount = (code: string) => fetch(`/tariffs/${code}/amount`);\n',
  'web/history.ts': 'export const history = (code: string) => fetch(`/tariffs/${code}/history`);\n',
  'shop/report.py': 'def report(db):\n    return db.execute("SELECT valid_from FROM tariffs")\n',
  'shop/quote.py':
    'import rates_pb2_grpc\n\ndef quote(channel, ask):\n    return rates_pb2_grpc.QuoterStub(channel).QuoteDuty(ask)\n',
  'web/zone.graphql': 'query Zone {\n  cheapestZone\n}\n',
  'shop/nightly.py': 'from celery import current_app\n\ndef nightly():\n    current_app.send_task("rates.refresh")\n',
  'requirements.txt': 'acme-rates==1.0\n',
  'shop/tables.py': 'from levy import Table\n\ndef table():\n    return Table()\n',
  'shop/price.py': 'from shop.tables import table\n\ndef price():\n    return table().lookup("a")\n',
  'go.mod': 'module example.com/shop\n\nrequire example.com/rates/v2 v2.0.0\n',
  'customs.go': 'package shop\n\nimport "example.com/rates/v2/duty"\n\nfunc Customs() int { return duty.Duty(1) }\n',
  'pom.xml': pom('shop', '<dependency><groupId>com.acme</groupId><artifactId>rates</artifactId></dependency>'),
  'src/main/java/shop/Road.java':
    'package shop;\n\nimport com.acme.rates.Toll;\n\nclass Road {\n  int cost() { return Toll.toll(); }\n}\n',
  'Cargo.toml': '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nacme-rates = "1"\n',
  'src/lib.rs': 'pub fn church() -> u32 {\n    acme_rates::tithe()\n}\n',
};
/** It has a module of the same name from elsewhere, and installs nothing of ours. */
const STRANGER = {
  'requirements.txt': 'levy==3\n',
  'use.py': 'from levy import Table\n\ndef use():\n    Table().lookup("a")\n',
};

const rates = scratchRepo(RATES, 'rates');
const shop = scratchRepo(undefined, 'storefront');
shop.commit(SHOP, { author: 'Keeper <keeper@example.com>' });
let service;

before(async () => {
  const folders = [rates, shop, scratchRepo(STRANGER, 'stranger')].map(({ folder }) => folder);
  service = await startService(folders, { AFTERSHOCK_API_KEYS: 'all-key:write,rates-key:read:rates' });
});
after(() => service?.stop());

const ask = async (change, key = 'all-key') =>
  (await service.send('/impact', { key, body: { repo: 'rates', mode: 'graph', ...change } })).body;

const author = scratchRepo(RATES, 'draft');
/** The diff that replaces one text with another in each file, or deletes the file. */
function diffOf(...edits) {
  for (const [path, old, fresh] of edits) {
    if (old === undefined) author.git('rm', '-q', path);
    else author.write({ [path]: RATES[path].replace(old, fresh) });
  }
  const diff = author.git('diff', 'HEAD');
  author.git('reset', '-q', '--hard');
  return diff;
}

const rows = ({ downstream }) =>
  downstream.flatMap(({ repo, breaks }) =>
    breaks.map(({ file, line, misfit }) => `${repo} ${file}:${line}${misfit ? '!' : ''}`),
  );
const WITHOUT_TAX = diffOf(['js/src/index.ts', "export { tax } from './tax';\n", ''], ['js/src/tax.ts']);

const CASES = [
  ['an npm export is removed', WITHOUT_TAX, ['web/cart.ts:1!', 'web/cart.ts:3!']],
  [
    'an npm export is no longer handed on',
    diffOf(['js/src/index.ts', "export { fee } from './fee';\n", '']),
    ['web/ship.ts:3!'],
  ],
  ['a function needs one more argument', diffOf(['js/src/fee.ts', 'fee()', 'fee(zone: string)']), ['web/ship.ts:3!']],
  ['a Python method is renamed', diffOf(['py/src/levy/table.py', 'lookup', 'find']), ['shop/price.py:4!']],
  ['a Python method that nobody uses is renamed', diffOf(['py/src/levy/table.py', 'size', 'count']), []],
  ['a Go function is renamed', diffOf(['go/duty/duty.go', 'Duty(', 'Tariff(']), ['customs.go:5!']],
  [
    'a Java method is renamed',
    diffOf(['jvm/src/main/java/com/acme/rates/Toll.java', 'toll()', 'charge()']),
    ['src/main/java/shop/Road.java:6!'],
  ],
  ['a Rust function is renamed', diffOf(['rs/src/lib.rs', 'tithe', 'tenth']), ['src/lib.rs:2!']],
  ['the body of a function changes', diffOf(['rs/src/lib.rs', '10', '11']), ['src/lib.rs:2']],
  ['a route is renamed', diffOf(['server.js', '/amount', '/sum']), ['web/amount.ts:1!']],
  ['a column is renamed', diffOf(['db/schema.sql', 'valid_from', 'since']), ['shop/report.py:2!']],
  ['an rpc is renamed', diffOf(['api/rates.proto', 'QuoteDuty', 'PriceDuty']), ['shop/quote.py:4!']],
  ['a GraphQL field is renamed', diffOf(['api/schema.graphql', 'cheapestZone', 'bestZone']), ['web/zone.graphql:2!']],
  ['a task is renamed', diffOf(['jobs.py', 'rates.refresh', 'rates.reload']), ['shop/nightly.py:4!']],
  ["a route's handler changes", diffOf(['server.js', 'json([])', 'json({})']), ['web/history.ts:1']],
];

for (const [title, diff, expected] of CASES) {
  test(`another repository's places are found when ${String(title)}`, async () => {
    assert.deepEqual(
      rows(await ask({ diff })),
      expected.map((row) => `storefront ${row}`),
    );
  });
}

test("the other repository's tests and reviewers come with its breaks, and appear in no other list", async () => {
  const { downstream, breaks, tests } = await ask({ diff: WITHOUT_TAX });
  const [{ commit, ...theirs }] = downstream;
  assert.equal(commit, shop.git('rev-parse', 'HEAD').trim());
  assert.deepEqual([theirs.breaks[1].uses, theirs.breaks[1].why], ['js/src/tax.ts#tax', 'calls tax, which is removed']);
  assert.deepEqual(
    theirs.tests.map(({ path }) => path),
    ['web/cart.test.ts'],
  );
  assert.ok(theirs.reviewers.some(({ email }) => email === 'keeper@example.com'));
  assert.deepEqual([breaks, tests], [[], []]);
});

test('a change behind a public function names the tests that run it, and no break', async () => {
  const [{ breaks, tests }] = (await ask({ diff: diffOf(['js/src/tax.ts', 'Math.round', 'Math.floor']) })).downstream;
  assert.deepEqual([breaks, tests.map(({ path }) => path)], [[], ['web/cart.test.ts']]);
});

test('a call that no longer fits says what it lacks', async () => {
  const [{ breaks }] = (await ask({ diff: diffOf(['js/src/fee.ts', 'fee()', 'fee(zone: string)']) })).downstream;
  assert.equal(breaks[0].why, 'calls fee but does not pass the required zone');
});

test('a supposed edit reaches as far as a real one', async () => {
  const answer = await ask({ suppose: [{ target: 'Table.lookup', edit: 'delete' }] });
  assert.deepEqual(rows(answer), ['storefront shop/price.py:4!']);
});

test('the places are the same when the index stands after the change', async () => {
  rates.commit({ 'py/src/levy/table.py': RATES['py/src/levy/table.py'].replace('lookup', 'find') });
  await service.send('/tools/index_repo', { key: 'all-key', body: { repo: 'rates' } });
  const answer = await ask({ base: 'HEAD^', head: 'HEAD' });
  assert.equal(answer.commit, rates.git('rev-parse', 'HEAD').trim());
  assert.deepEqual(rows(answer), ['storefront shop/price.py:4!']);
});

test('a key sees nothing of a repository that it may not read', async () => {
  const comparable = ({ usage: _usage, traceId: _trace, thread: _thread, ...answer }) => answer;
  const [wide, narrow] = [await ask({ diff: WITHOUT_TAX }), await ask({ diff: WITHOUT_TAX }, 'rates-key')];
  assert.equal(wide.downstream.length, 1);
  await service.send('/tools/drop_repo', { key: 'all-key', body: { repo: 'storefront' } });
  assert.deepEqual(comparable(narrow), comparable(await ask({ diff: WITHOUT_TAX })));
});
