import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractFacts } from '../../src/extract/extract-facts.ts';
import { outline } from '../../src/extract/outline.ts';
import { python } from '../../src/languages/python/index.ts';
import { createResolver } from '../../src/resolve/resolver.ts';
import { projectOf, resolved } from '../support/resolved.js';

const nested = (open, close) => `${open.repeat(3000)}1${close.repeat(3000)}`;

for (const [path, text] of Object.entries({
  'a.rs': `fn first() {}\nfn f() { ${nested('m!(', ')')}; }`,
  'a.c': `void first(void) {}\n#define F ${nested('g(', ')')}\n`,
  'a.py': `def first(): ...\nx = ${nested('g(', ')')}`,
  'a.ts': `function first() {}\nx${'.g()'.repeat(3000)}`,
})) {
  test(`${path} keeps its symbols although its code is nested 3,000 deep`, async () => {
    assert.ok((await resolved({ [path]: text })).has(`${path}#first`));
    assert.notEqual((await outline(path, text)).status, 'failed');
  });
}

test('a file on which the extractor throws counts as failed, and the next is read', async (t) => {
  const broken = t.mock.method(python.dialects[0], 'parse', () => assert.fail('out of luck'));
  const { facts, graphs } = await resolved({ 'a.py': 'def fire(): ...\nfire()' });
  assert.equal(facts.get('a.py').status, 'failed');
  assert.match(facts.get('a.py').failure, /out of luck/);
  assert.deepEqual(
    graphs.get('a.py').symbols.map(({ name, endLine }) => [name, endLine]),
    [['<module>', 2]],
  );
  assert.equal((await outline('a.py', 'fire()')).status, 'failed');
  broken.mock.restore();
  assert.equal((await extractFacts('a.py', 'fire()')).status, 'parsed');
});

test('a use on which the resolver throws is kept as unresolved, but a project that cannot be read is an error', async () => {
  const files = { 'kiln.py': 'def fire(): ...', 'a.py': 'import kiln\ndef cool(): ...\nkiln.fire()\ncool()' };
  const project = await projectOf(files);
  const failing = (error) => ({
    ...project,
    facts(path) {
      if (path === 'kiln.py') throw error;
      return project.facts(path);
    },
  });
  const { uses, unresolved } = createResolver(failing(new TypeError('odd'))).resolve('a.py').graph;
  assert.deepEqual(
    uses.map(({ to }) => to),
    ['a.py#cool'],
  );
  assert.ok(unresolved.some(({ name }) => name === 'fire'));
  assert.throws(() => createResolver(failing(new Error('disk'))).resolve('a.py'), /disk/);
});
