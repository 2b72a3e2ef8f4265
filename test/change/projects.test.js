import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { answerBothWays, codesOf, testsOf } from './both-sides.js';

/** A package whose one test calls `ship_order` on an object of unknown type. */
const project = (name, imports = '', folder = name) => ({
  [`${folder}/pyproject.toml`]: `[project]\nname = "${name}"\n`,
  [`${folder}/${name}/__init__.py`]: '',
  [`${folder}/${name}/work.py`]: `${imports}\n\ndef work(thing):\n    return thing.ship_order()\n`,
  [`${folder}/tests/test_${name}.py`]: `from ${name}.work import work\n\n\ndef test_it(thing):\n    work(thing)\n`,
});
const SHOP = {
  ...project('shop'),
  'shop/shop/carrier.py': 'class Carrier:\n    def ship_order(self):\n        return 1\n',
};

async function answerIn(files) {
  const repository = await indexed(scratchRepo(files));
  return (await answerImpact(repository, { symbols: ['shop/shop/carrier.py#Carrier.ship_order'] })).answer;
}
const namesOf = (answer) => testsOf(answer).map((path) => /test_(\w+)\.py$/.exec(path)[1]);

test('a name alone does not link projects that never run together, even if they share a library', async () => {
  const shop = { ...SHOP, 'shop/shop/money.py': 'import common.work\n' };
  const answer = await answerIn({ ...shop, ...project('common'), ...project('bank', 'import common.work') });
  assert.deepEqual(namesOf(answer), ['common', 'shop']);
  assert.doesNotMatch(answer.warnings.map(({ message }) => message).join(), /bank/);
  assert.ok(codesOf(answer).includes('unresolved_uses'));
});

const ways = {
  'imports it, for its side effects alone': project('bank', 'import shop'),
  'is brought in with it by a third': { ...project('bank'), ...project('mall', 'import shop\nimport bank') },
  'lies inside it': project('bank', '', 'shop/plugins/bank'),
  'has no manifest, and so belongs to the root': { ...project('bank'), 'bank/pyproject.toml': null },
};
for (const [way, files] of Object.entries(ways)) {
  test(`a name links a project to one that ${way}`, async () => {
    const all = Object.entries({ ...SHOP, ...files }).filter(([, text]) => text !== null);
    assert.ok(namesOf(await answerIn(Object.fromEntries(all))).includes('bank'));
  });
}

test('a package with no tests of its own may serve those of any project', async () => {
  const { 'shop/tests/test_shop.py': _, ...untested } = SHOP;
  assert.deepEqual(namesOf(await answerIn({ ...untested, ...project('bank') })), ['bank']);
});

test('a removed method concerns its own project, from either index', async () => {
  const removal = { 'shop/shop/carrier.py': ['    def ship_order(self):\n        return 1\n', '    pass\n'] };
  const { before, after } = await answerBothWays({ ...SHOP, ...project('bank') }, removal);
  assert.deepEqual([namesOf(before), namesOf(after)], [['shop'], ['shop']]);
  assert.deepEqual(
    before.breaks.map(({ file }) => file),
    ['shop/shop/work.py'],
  );
});
