import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assessRisk } from '../../src/impact/risk/assess-risk.ts';
import { sketch, times } from './sketch.js';

const graph = sketch([
  ...times(20, (index) => [`core/users#f${index}`, 'core/hub#hub']),
  ...times(40, (index) => [`tests#t${index}`, 'core/leaf#leaf']),
  ...times(4, (index) => [`web/page${index}#show`, 'web/view#view']),
  ...times(4, (index) => [`db/table${index}#load`, 'db/pool#pool']),
  ['web/view#peek', 'db/pool#raw'],
]);
const NEW_BRANCH = { added: ['if total > 1:'], removed: [], context: [] };
const NEW_WORDING = { added: ['return "Received"'], removed: ['return "Recieved"'], context: [] };
const NO_EXPOSURE = { always: 1, anyNewLine: 0, newLines: 0, branches: 0, pastFixes: 0, tidies: 0 };

function riskOf(id, kind, { lines = NEW_BRANCH, ...evidence } = {}) {
  const [path, symbol] = id.split('#');
  const lists = [
    'breaks',
    'downstream',
    'dependencies',
    'stricter',
    'sensitive',
    'untested',
    'unseen',
    'missing',
    'blind',
  ];
  const { level, reasons } = assessRisk({
    graph,
    change: { files: [{ path, lines }] },
    changed: [{ path, symbol, kind }],
    exposure: { features: NO_EXPOSURE },
    ...Object.fromEntries(lists.map((name) => [name, []])),
    ...evidence,
  });
  return `${level}: ${reasons.join(' ')}`;
}
const leafWith = (evidence) => riskOf('core/leaf#leaf', 'body', evidence);

test('a tested change to a symbol that only tests use much is low', () => {
  assert.equal(leafWith(), 'low: ');
});

test('each signal raises the level, with a reason that can be checked', () => {
  assert.match(riskOf('core/hub#hub', 'body'), /^elevated: core\/hub#hub is number 1 .* 20 callers/);
  assert.match(riskOf('db/pool#raw', 'signature'), /^elevated: web\/view#peek uses db\/pool#raw, a surprising/);
  assert.match(riskOf('core/leaf#leaf', 'removed'), /^elevated: A public name goes/);
  assert.equal(leafWith({ untested: ['core/leaf#leaf'] }), 'elevated: No test reaches core/leaf#leaf.');
  assert.equal(leafWith({ blind: ['It did not parse.'] }), 'elevated: It did not parse.');
  assert.equal(leafWith({ unseen: [{ path: 'a', why: 'It is too large.' }] }), 'elevated: It is too large.');
  assert.match(leafWith({ sensitive: ['core/leaf'] }), /^elevated: .* sensitive: core\/leaf\.$/);
  const missing = [0.95, 0.6].map((probability) => ({ path: `schema${probability}`, probability }));
  assert.match(leafWith({ missing }), /^elevated: .* is missing: schema0.95\.$/);
});

test('a major bump counts, unless no test can run the package', () => {
  const bump = { package: 'zod', from: '3.0.0', to: '4.0.0', major: true, affects: 'importers' };
  assert.match(leafWith({ dependencies: [bump] }), /^elevated: .* zod 3.0.0 → 4.0.0\.$/);
  assert.equal(
    leafWith({
      dependencies: [
        { ...bump, affects: 'nothing' },
        { ...bump, major: false },
      ],
    }),
    'low: ',
  );
});

test('a new wording is low, in untested code and in the most used symbol too', () => {
  assert.equal(riskOf('core/hub#hub', 'body', { lines: NEW_WORDING, untested: ['core/hub#hub'] }), 'low: ');
});

test('a use that no longer fits is high, here or in another repository', () => {
  const breaks = [{ file: 'core/users', line: 7, uses: 'core/hub#hub', confidence: 'exact', misfit: true }];
  assert.match(
    riskOf('core/hub#hub', 'signature', { breaks }),
    /^high: core\/hub#hub no longer fits its use at core\/users:7\. .*number 1/,
  );
  assert.equal(leafWith({ downstream: [{ repo: 'shop', breaks }] }), 'high: It breaks shop at core/users:7.');
});

test('a public signature that grows stricter is elevated, although every use here was mended', () => {
  assert.equal(riskOf('core/leaf#leaf', 'signature'), 'low: ');
  assert.match(
    riskOf('core/leaf#leaf', 'signature', { stricter: ['core/leaf#leaf'] }),
    /^elevated: A public signature/,
  );
});

test('a comment on the most used symbol is low', () => {
  assert.equal(riskOf('core/hub#hub', 'comment'), 'low: ');
});
