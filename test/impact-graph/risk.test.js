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

function riskOf(id, kind, evidence) {
  const [path, symbol] = id.split('#');
  const { level, reasons } = assessRisk({
    graph,
    changed: [{ path, symbol, kind }],
    misfits: [],
    stricter: [],
    untested: [],
    missing: [],
    sensitive: [],
    blind: [],
    ...evidence,
  });
  return `${level}: ${reasons.join(' ')}`;
}

test('a tested change to a symbol that only tests use much is low', () => {
  assert.equal(riskOf('core/leaf#leaf', 'body'), 'low: ');
});

test('each signal raises the level, with a reason that can be checked', () => {
  assert.match(riskOf('core/hub#hub', 'body'), /^elevated: core\/hub#hub is number 1 .* 20 callers/);
  assert.match(riskOf('db/pool#raw', 'body'), /^elevated: web\/view#peek uses db\/pool#raw, a surprising connection/);
  assert.match(riskOf('core/leaf#leaf', 'removed'), /^elevated: A public name goes/);
  assert.equal(
    riskOf('core/leaf#leaf', 'body', { untested: ['core/leaf#leaf'] }),
    'elevated: No test reaches core/leaf#leaf.',
  );
  assert.equal(riskOf('core/leaf#leaf', 'body', { blind: ['It did not parse.'] }), 'elevated: It did not parse.');
  const missing = [
    { path: 'schema.sql', probability: 0.9, reasons: ['9 of 10 commits'] },
    { path: 'other', probability: 0.2, reasons: [] },
  ];
  assert.match(
    riskOf('core/leaf#leaf', 'body', { missing }),
    /^elevated: schema.sql is usually [^.]*9 of 10 commits\)\.$/,
  );
});

test('a use that no longer fits is high, whatever else holds', () => {
  const misfits = [{ file: 'core/users', symbol: 'f1', line: 7, uses: 'core/hub#hub', why: '', confidence: 'exact' }];
  assert.match(
    riskOf('core/hub#hub', 'signature', { misfits }),
    /^high: core\/hub#hub no longer fits its use at core\/users:7\. .*number 1/,
  );
});

test('a public signature that grows stricter is elevated, although every use here was mended', () => {
  assert.equal(riskOf('core/leaf#leaf', 'signature'), 'low: ');
  assert.match(
    riskOf('core/leaf#leaf', 'signature', { stricter: ['core/leaf#leaf'] }),
    /^elevated: A public signature/,
  );
});

test('a change to tests alone misses no companion', () => {
  assert.equal(
    riskOf('tests#t1', 'body', { missing: [{ path: 'core/leaf', probability: 0.9, reasons: [] }] }),
    'low: ',
  );
});

test('a comment on the most used symbol is low', () => {
  assert.equal(riskOf('core/hub#hub', 'comment'), 'low: ');
});
