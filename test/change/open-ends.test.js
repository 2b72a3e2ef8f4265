import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { testsOf } from './both-sides.js';
import { pythonTest as test, selects } from './selects.js';

const fn = (name, body = 'return 1') => `def ${name}():\n    ${body}\n\n\n`;
const scriptTest = (imports, body) => `${imports}\n\nit('works', () => {\n  ${body};\n});\n`;

const repository = await indexed({
  'kiln/pyproject.toml': '[project]\nname = "kiln"\n',
  'kiln/kiln/__init__.py': '',
  'kiln/kiln/glaze.py': fn('mix_blue') + fn('mix_red') + fn('stir'),
  'kiln/kiln/shelf.py':
    'from kiln import glaze\n\n\ndef pick(colour):\n    name = f"mix_{colour}"\n    return getattr(glaze, name)()\n',
  'kiln/kiln/hooks.py': `from bus import listener\n\n\n@listener("hot")\n${fn('vent')}${fn('idle')}`,
  'kiln/kiln/jobs.py': `JOBS = []\n\n\ndef job(work):\n    JOBS.append(work)\n    return work\n\n\n${fn('run_all', 'return [work() for work in JOBS]')}@job\n${fn('sweep')}`,
  'kiln/kiln/pot.py': `class Pot:\n    def ring(self):\n        return 1\n\n\n${fn('weigh', 'return _scale()')}${fn('_scale')}${fn('_dead')}`,
  'kiln/kiln/lost.py': fn('wander'),
  'kiln/kiln/fire.py': fn('light') + fn('douse') + fn('bank'),
  'kiln/kiln/huge.py': `from kiln.fire import light\n\n${'# clay\n'.repeat(700_000)}${fn('bake', 'return light()')}`,
  'kiln/kiln/__main__.py': `from kiln.fire import douse\n\n\n${fn('main', 'douse()')}if __name__ == "__main__":\n    main()\n`,
  'kiln/scripts/tidy.py': fn('tidy'),
  'kiln/tests/test_shelf.py': test('from kiln.shelf import pick', 'pick("red")'),
  'kiln/tests/test_red.py': test('from kiln.glaze import mix_red, stir', 'mix_red() and stir()'),
  'kiln/tests/test_vent.py': test('from kiln.hooks import vent', 'vent()'),
  'kiln/tests/test_idle.py': test('from kiln.hooks import idle', 'idle()'),
  'kiln/tests/test_sweep.py': test('from kiln.jobs import sweep', 'sweep()'),
  'kiln/tests/test_jobs.py': test('from kiln.jobs import run_all', 'run_all()'),
  'kiln/tests/test_pot.py': test('from kiln.pot import Pot', 'Pot()'),
  'kiln/tests/test_import.py': test('import kiln.pot', 'pass'),
  'kiln/tests/test_huge.py': test('from kiln.huge import bake', 'bake()'),
  'kiln/tests/test_bank.py': test('from kiln.fire import bank', 'bank()'),
  'kiln/tests/test_main.py': test('import subprocess, sys', 'subprocess.run([sys.executable, "-m", "kiln"])'),

  'loom/package.json': '{}\n',
  'loom/src/weaves/twill.js': 'export function pattern() {\n  return 1;\n}\n',
  'loom/src/load.js': 'export const load = (name) => import(`./weaves/${name}.js`);\n',
  'loom/src/pedal.js':
    'export class Pedal {\n  press(way) {\n    return this[`go${way}`]();\n  }\n  goUp() {\n    return 1;\n  }\n  rest() {}\n}\n',
  'loom/src/thread.js': 'export function spin() {\n  return 1;\n}\n',
  'loom/src/worker.js': "import { spin } from './thread.js';\n\nspin();\n",
  'loom/test/load.test.js': scriptTest("import { load } from '../src/load.js';", "load('twill')"),
  'loom/test/twill.test.js': scriptTest("import { pattern } from '../src/weaves/twill.js';", 'pattern()'),
  'loom/test/press.test.js': scriptTest("import { Pedal } from '../src/pedal.js';", "new Pedal().press('Up')"),
  'loom/test/up.test.js': scriptTest("import { Pedal } from '../src/pedal.js';", 'new Pedal().goUp()'),
  'loom/test/rest.test.js': scriptTest("import { Pedal } from '../src/pedal.js';", 'new Pedal().rest()'),
  'loom/test/worker.test.js': scriptTest(
    "import { spawnSync } from 'node:child_process';\n\nconst WORKER = new URL('../src/worker.js', import.meta.url);",
    'spawnSync(process.execPath, [WORKER])',
  ),

  'forge/pom.xml': '<project/>\n',
  'forge/src/main/java/Anvil.java': 'public class Anvil {\n  public int strike() {\n    return 1;\n  }\n}\n',
  'forge/src/test/groovy/AnvilSpec.groovy': 'class AnvilSpec {\n  def "rings"() { expect: new Anvil().strike() }\n}\n',
  'forge/src/test/groovy/TongsSpec.groovy': 'class TongsSpec {\n  def "grip"() { expect: true }\n}\n',
});
const ask = async (symbol) => (await answerImpact(repository, { symbols: [symbol] })).answer;

describe('code that has callers is also run', () => {
  selects(repository, {
    'by a lookup that computes its name': ['mix_red', 'test_red.py', 'test_shelf.py'],
    'by a lookup on its own object': ['Pedal.goUp', 'press.test.js', 'up.test.js'],
    'by an import of a computed path': ['pattern', 'load.test.js', 'twill.test.js'],
    "through an outside decorator's registry": ['vent', 'test_idle.py', 'test_vent.py'],
    "through the registry of the repository's own decorator": ['sweep', 'test_jobs.py', 'test_sweep.py'],
    'but not by a lookup of other names': ['stir', 'test_red.py'],
  });
});

describe('source that is not parsed takes part by its names', () => {
  selects(repository, {
    'when it is too large': ['light', 'test_huge.py'],
    'and not by those that it lacks': ['bank', 'test_bank.py'],
    'when it is a test in another language': ['Anvil.strike', 'AnvilSpec.groovy'],
  });
});

describe('a test that starts a process is selected by what it starts', () => {
  selects(repository, {
    'a module': ['douse', 'test_main.py'],
    'a file whose path is in a constant': ['spin', 'worker.test.js'],
  });
});

describe('where no test is seen to reach a change', () => {
  const fallbacks = {
    'a method takes the tests that use its class': ['Pot.ring', 1, /the tests that use Pot/],
    'a private function takes those that load its public caller': [
      '_scale',
      2,
      /call weigh.*tests that load kiln\/kiln\/pot\.py/,
    ],
    'a file that nothing loads takes its own project': ['wander', 11, /all tests of its project/],
  };
  for (const [title, [symbol, count, why]] of Object.entries(fallbacks)) {
    it(`${title}, and the answer says so`, async () => {
      const { tests, unseen, untested, runAll } = await ask(symbol);
      assert.deepEqual([tests.length, untested.length, runAll], [count, 1, false]);
      assert.ok(tests.every(({ path, evidence }) => path.startsWith('kiln/') && evidence === 'fallback'));
      assert.deepEqual(
        unseen.map((part) => part.symbol),
        [symbol],
      );
      assert.match(unseen[0].why, why);
    });
  }

  it('dead private code is no blind spot, and must still load', async () => {
    const answer = await ask('_dead');
    assert.deepEqual([testsOf(answer), answer.unseen], [['kiln/tests/test_import.py', 'kiln/tests/test_pot.py'], []]);
  });

  it('a script selects nothing', async () => {
    const { tests, unseen } = await ask('tidy');
    assert.deepEqual([tests, unseen], [[], []]);
  });
});
