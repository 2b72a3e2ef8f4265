import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { stepMatcher } from '../../src/languages/scenarios.ts';
import { indexed } from '../support/indexed.js';
import { answerBothWays } from './both-sides.js';
import { namesOf, pythonTest as test, selects } from './selects.js';

const fn = (name) => `def ${name}():\n    return 1\n\n\n`;
const DOCTESTS = {
  'oven/pyproject.toml': '[tool.pytest.ini_options]\naddopts = "--doctest-modules --doctest-glob=*.rst"\n',
  'oven/oven/__init__.py': '',
  'oven/oven/heat.py': fn('degrees') + fn('cool') + fn('preheat'),
  'oven/oven/bread.py':
    'from oven.heat import degrees\n\n\ndef minutes():\n    """Time in the oven.\n\n    >>> minutes()\n    40\n    """\n    return 40 * degrees()\n',
  'oven/guide.rst': 'First:\n\n>>> from oven.heat import preheat\n>>> preheat()\n1\n',
  'oven/tests/test_cool.py': test('from oven.heat import cool', 'cool()'),
};
const repository = await indexed({
  ...DOCTESTS,
  'mint/Cargo.toml': '[package]\nname = "mint"\n',
  'mint/src/lib.rs': 'pub mod coin;\npub mod note;\npub mod rate;\n',
  'mint/src/rate.rs': 'pub fn pence() -> u32 {\n    100\n}\n',
  'mint/src/coin.rs':
    '/// ```\n/// assert_eq!(mint::coin::worth(), 100);\n/// ```\npub fn worth() -> u32 {\n    crate::rate::pence()\n}\n',
  'mint/src/note.rs': '/// ```text\n/// pence()\n/// ```\npub fn paper() {}\n',

  'bar/package.json': '{}\n',
  'bar/src/ice.ts': 'export const cubes = () => 3;\n',
  'bar/src/glass.ts':
    "import { cubes } from './ice';\n\nexport const size = 2;\n\nif (import.meta.vitest) {\n  it('holds ice', () => {\n    cubes();\n  });\n}\n",
  'bar/src/straw.ts':
    'const bend = (angle) => angle;\n\nif (import.meta.vitest) {\n  for (const name of names) it(name, () => bend(name));\n}\n',
  'bar/src/build.ts': "export const define = { 'import.meta.vitest': 'undefined' };\n",
  'bar/src/tray.test.ts': "import { size } from './glass';\n\nit('fits', () => size);\n",

  'farm/setup.py': '',
  'farm/farm/__init__.py': '',
  'farm/farm/yard.py': fn('milk') + fn('shear') + fn('wake'),
  'farm/features/environment.py': 'from farm.yard import wake\n\n\ndef before_all(context):\n    wake()\n',
  'farm/features/steps/yard.py': `from behave import when
from farm.yard import milk, shear


@when("I milk {count:d} cows")
def step_impl(context, count):
    milk()


@when("the sheep are shorn")
def step_impl(context):
    shear()
`,
  'farm/features/dairy.feature':
    'Feature: Dairy\n  Scenario Outline: Morning\n    When I <work> 3 cows\n  Examples:\n    | work |\n    | milk |\n',
  'farm/features/wool.feature':
    '# language: de\r\nFunktionalität: Wolle\r\n  Szenario: Juni\r\n    Wenn the sheep are shorn\r\n',
});

describe('a test may be', () => {
  selects(repository, {
    'an example in a docstring': ['degrees', 'bread.py'],
    'an example in a document': ['preheat', 'guide.rst'],
    'an example in a Rust comment, unless it is plain text': ['pence', 'coin.rs'],
    'a block in a source file, which its importers do not run': ['cubes', 'glass.ts'],
    'such a block whose tests have computed names': ['bend', 'straw.ts'],
    'a feature, by the words of its steps': ['shear', 'wool.feature'],
    'an outline, by its examples': ['milk', 'dairy.feature'],
    'every feature, for a hook': ['wake', 'dairy.feature', 'wool.feature'],
    'a changed feature itself': ['farm/features/wool.feature', 'wool.feature'],
  });
});

it('selects an edited example only where the runner is set to run it', async () => {
  const edit = { 'oven/oven/bread.py': ['    40\n', '    41\n'] };
  const on = await answerBothWays(DOCTESTS, edit);
  const off = await answerBothWays({ ...DOCTESTS, 'oven/pyproject.toml': '' }, edit);
  assert.deepEqual([on.before, on.after, off.before].map(namesOf), [['bread.py'], ['bread.py'], []]);
});

it('matches a step by the words that its description cannot do without', () => {
  const descriptions = [
    'I have {int} apple(s) in my bag/box',
    '^I have (\\d+) apples? in my (?:bag|box)$',
    'I have :n apple',
  ];
  for (const description of descriptions) {
    assert.deepEqual(
      ['given i have 1 apple in my box', 'given i have 1 pear in my box'].map(stepMatcher(description)),
      [true, false],
    );
  }
});
