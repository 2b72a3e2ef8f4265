// The same edits to the same small project, in each language whose code lives in classes.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { testRoleOf } from '../../src/languages/paths.ts';
import { answerBothWays, breaksOf, changedOf, testsOf } from '../change/both-sides.js';
import { dedent } from '../support/resolved.js';

const PROJECTS = {
  Java: {
    paths: [
      'src/main/java/k/Kiln.java',
      'src/main/java/k/Potter.java',
      'src/test/java/k/PotterTest.java',
      'src/test/java/k/KilnTest.java',
    ],
    texts: [
      `
      package k;

      public class Kiln {
        public Kiln(int size) {}

        /** In degrees. */
        public int heat(int hours) { return hours * 100; }

        public int glaze() { return heat(2); }

        public int cool() { return 0; }
      }`,
      `
      package k;

      public class Potter {
        public int fire() { return new Kiln(1).heat(3); }
      }`,
      `
      package k;

      class PotterTest {
        @Test void fires() { new Potter().fire(); }
      }`,
      `
      package k;

      class KilnTest {
        @Test void cools() { new Kiln(1).cool(); }
      }`,
    ],
    method: '  public int heat(int hours) { return hours * 100; }\n',
    required: ['int hours', 'int hours, int fuel'],
    constructor: ['Kiln', 'int size', 'int size, int fuel'],
    testNames: ['PotterTest.fires', 'KilnTest.cools'],
  },
  'C#': {
    paths: ['src/Kiln.cs', 'src/Potter.cs', 'K.Tests/PotterTests.cs', 'K.Tests/KilnTests.cs'],
    texts: [
      `
      namespace K;

      public class Kiln {
        public Kiln(int size) {}

        /// <summary>In degrees.</summary>
        public int heat(int hours) => hours * 100;

        public int glaze() => heat(2);

        public int cool() => 0;
      }`,
      `
      namespace K;

      public class Potter {
        public int fire() => new Kiln(1).heat(hours: 3);
      }`,
      `
      namespace K.Tests;

      public class PotterTests {
        [Fact] public void Fires() => new Potter().fire();
      }`,
      `
      namespace K.Tests;

      public class KilnTests {
        [Test] public void Cools() => new Kiln(1).cool();
      }`,
    ],
    method: '  public int heat(int hours) => hours * 100;\n',
    required: ['int hours', 'int hours, int fuel'],
    optional: ['int hours', 'int hours, int fuel = 1'],
    constructor: ['Kiln', 'int size', 'int size, int fuel'],
    testNames: ['PotterTests.Fires', 'KilnTests.Cools'],
  },
  PHP: {
    paths: ['src/Kiln.php', 'src/Potter.php', 'tests/PotterTest.php', 'tests/KilnTest.php'],
    texts: [
      `
      <?php
      namespace K;

      class Kiln {
        public function __construct(private int $size) {}

        /** @return Heat In degrees. */
        public function heat(int $hours) { return $hours * 100; }

        public function glaze() { return $this->heat(2); }

        public function cool() { return 0; }
      }`,
      `
      <?php
      namespace K;

      class Potter {
        public function fire() { return (new Kiln(1))->heat(hours: 3); }
      }`,
      `
      <?php
      class PotterTest extends TestCase {
        public function testFires() { (new K\\Potter())->fire(); }
      }`,
      `
      <?php
      class KilnTest extends TestCase {
        /** @test */
        public function cools() { (new K\\Kiln(1))->cool(); }
      }`,
    ],
    method: '  /** @return Heat In degrees. */\n  public function heat(int $hours) { return $hours * 100; }\n',
    comment: ['@return Heat In', 'In'],
    required: ['int $hours', 'int $hours, int $fuel'],
    optional: ['int $hours', 'int $hours, int $fuel = 1'],
    constructor: ['__construct', 'int $size', 'int $size, int $fuel'],
    testNames: ['PotterTest::testFires', 'KilnTest::cools'],
  },
  Ruby: {
    paths: ['lib/kiln.rb', 'lib/potter.rb', 'test/potter_test.rb', 'test/kiln_test.rb'],
    texts: [
      `
      class Kiln
        def initialize(size); end

        # In degrees.
        def heat(hours)
          hours * 100
        end

        def glaze = heat(2)

        def cool = 0
      end`,
      `
      require_relative "kiln"

      class Potter
        def fire = Kiln.new(1).heat(3)
      end`,
      `
      require "potter"

      class PotterTest < Minitest::Test
        def test_fires = Potter.new.fire
      end`,
      `
      require "kiln"

      class KilnTest < Minitest::Test
        def test_cools = Kiln.new(1).cool
      end`,
    ],
    method: '  def heat(hours)\n    hours * 100\n  end\n',
    required: ['(hours)', '(hours, fuel:)'],
    optional: ['(hours)', '(hours, fuel: 1, &done)'],
    constructor: ['initialize', '(size)', '(size, fuel)'],
    testNames: ['PotterTest test_fires', 'KilnTest test_cools'],
  },
};

const editsOf = (result) => changedOf(result).filter((change) => !change.startsWith('comment'));

for (const [language, project] of Object.entries(PROJECTS)) {
  const [kiln, potter, potterTest, kilnTest] = project.paths;
  const files = Object.fromEntries(project.paths.map((path, at) => [path, dedent(project.texts[at])]));
  const answer = async (edit) => (await answerBothWays(files, { [kiln]: edit })).before;
  const users = [`${kiln}#Kiln.glaze`, `${potter}#Potter.fire`];
  const misfits = users.map((id) => `!${id}`);

  describe(language, () => {
    it('a comment breaks nothing', async () => {
      const result = await answer(project.comment ?? ['In degrees', 'In kelvin']);
      assert.deepEqual([...new Set(result.changed.map(({ kind }) => kind))], ['comment']);
      assert.deepEqual(result.breaks, []);
    });

    it('a new body selects the test that runs it, by name', async () => {
      const result = await answer(['* 100', '* 120']);
      assert.deepEqual(changedOf(result), [`body ${kiln}#Kiln.heat`]);
      assert.deepEqual(breaksOf(result), users);
      assert.deepEqual(
        result.tests.map(({ path, names }) => [path, names]),
        [[potterTest, project.testNames.slice(0, 1)]],
      );
    });

    it('a required parameter breaks the calls, and an optional one none', async () => {
      const result = await answer(project.required);
      assert.deepEqual(changedOf(result), [`signature ${kiln}#Kiln.heat`]);
      assert.deepEqual(breaksOf(result), misfits);
      if (project.optional) assert.deepEqual((await answer(project.optional)).breaks, []);
    });

    it('a removed method breaks its callers, with a receiver or without', async () => {
      const result = await answer([project.method, '']);
      assert.deepEqual(editsOf(result), [`removed ${kiln}#Kiln.heat`]);
      assert.deepEqual(breaksOf(result), misfits);
    });

    it("a constructor's new parameter breaks each construction", async () => {
      const [name, ...edit] = project.constructor;
      const result = await answer(edit);
      assert.deepEqual(editsOf(result), [`signature ${kiln}#Kiln.${name}`]);
      assert.deepEqual(
        result.breaks.map(({ file, misfit }) => [file, misfit]).sort(),
        [
          [kilnTest, true],
          [potter, true],
        ].sort(),
      );
      assert.deepEqual(testsOf(result), [kilnTest, potterTest]);
      assert.deepEqual(result.tests.flatMap(({ names }) => names).sort(), project.testNames.toSorted());
    });

    it('a renamed class breaks those that name it', async () => {
      const result = await answer(['Kiln', 'Oven']);
      assert.ok(changedOf(result).some((change) => change.startsWith(`renamed ${kiln}#Kiln `)));
      assert.deepEqual([...new Set(result.breaks.map(({ file }) => file))].sort(), [kilnTest, potter].sort());
    });
  });
}

it('tests are told from their support and from production code by their paths', () => {
  const roles = {
    'core/src/test/java/a/OvenIT.java': 'test',
    'src/test/java/a/TestOven.java': 'test',
    'src/test/java/a/TestUtils.java': 'support',
    'src/main/java/a/test/SmokeTest.java': undefined,
    'src/Shop.UnitTests/WhenPaying.cs': 'test',
    'test/Shop.Tests/Support/Some.cs': 'support',
    'src/Shop/Contest.cs': undefined,
    'tests/Unit/CartTest.php': 'test',
    'tests/bootstrap.php': 'support',
    'src/Latest.php': undefined,
    'spec/models/cart_spec.rb': 'test',
    'test/test_cart.rb': 'test',
    'test/test_helper.rb': 'support',
    'lib/shop/ab_test.rb': undefined,
  };
  assert.deepEqual(Object.fromEntries(Object.keys(roles).map((path) => [path, testRoleOf(path)])), roles);
});
