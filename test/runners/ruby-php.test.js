import assert from 'node:assert/strict';
import { it } from 'node:test';
import { without } from '../support/runners.js';
import { brokenProject } from './real.js';

const both = (path, text) => ({ [path('price')]: text('price', 41), [path('other')]: text('other', 2) });
const capital = (name) => name[0].toUpperCase() + name.slice(1);
const RUBY = { 'lib/price.rb': 'def price\n  41\nend\n', 'lib/other.rb': 'def other\n  1\nend\n' };

it('RSpec, behind Bundler', { skip: without('rspec', 'bundle') }, () => {
  const specs = both(
    (name) => `spec/${name}_spec.rb`,
    (name, value) =>
      `require_relative '../lib/${name}'\nRSpec.describe '${name}' do\n  it('is right') { raise '${name}_ran'.upcase if ${name}() != ${value} }\nend\n`,
  );
  const gems = { Gemfile: "gem 'rspec'\n", '.gitignore': 'Gemfile.lock\nnode_modules\n' };
  return brokenProject({ ...RUBY, ...specs, ...gems }, 'lib/price.rb').failsNarrowly('bundle exec rspec --profile');
});

const minitestOf = (name, value, title = capital(name), up = '../') =>
  `require 'minitest/autorun'\nrequire_relative '${up}lib/${name}'\nclass ${title}Test < Minitest::Test\n  def test_it\n    assert ${name}() == ${value}, '${name}_ran'.upcase\n  end\nend\n`;

it('Minitest, behind Rake', { skip: without('rake') }, () => {
  const files = {
    ...RUBY,
    ...both((name) => `test/${name}_test.rb`, minitestOf),
    'test/again_test.rb': minitestOf('price', 42, 'Again'),
    Rakefile: "require 'rake/testtask'\nRake::TestTask.new { |task| task.pattern = 'test/*_test.rb' }\n",
  };
  return brokenProject(files, 'lib/price.rb').failsNarrowly('rake test');
});

it("Minitest's own program, which also runs test/system", { skip: without('minitest') }, () => {
  const files = {
    ...RUBY,
    ...both(
      (name) => `test/system/${name}_test.rb`,
      (name, value) => minitestOf(name, value, capital(name), '../../'),
    ),
  };
  return brokenProject(files, 'lib/price.rb').failsNarrowly('minitest --seed 1');
});

it(
  'Rails, by its own command and by Rake, with assets to build and a system test',
  { skip: without('rails', 'rake') },
  async () => {
    const modelOf = (name, value) => `class ${capital(name)}\n  def self.value\n    ${value}\n  end\nend\n`;
    const testOf = (name, value, title = capital(name), mark = name) =>
      `require 'test_helper'\nclass ${title}Test < ActiveSupport::TestCase\n  test 'it' do\n    assert ${capital(name)}.value == ${value}, '${mark}_ran'.upcase\n  end\nend\n`;
    const files = {
      Gemfile: "gem 'railties'\ngem 'tailwindcss-rails'\n",
      Rakefile: `require_relative 'config/application'\nRails.application.load_tasks\ntask('test:prepare') { puts 'assets_built'.upcase }\n`,
      'bin/rails':
        "APP_PATH = File.expand_path('../config/application', __dir__)\nrequire 'pathname'\nrequire 'rails/commands'\n",
      'config.ru': '',
      'config/application.rb':
        "require 'rails'\nrequire 'rails/test_unit/railtie'\nclass Shop < Rails::Application\n  config.load_defaults 6.1\n  config.eager_load = false\nend\n",
      'config/environment.rb': "require_relative 'application'\nRails.application.initialize!\n",
      'app/models/price.rb': modelOf('price', 41),
      'app/models/other.rb': modelOf('other', 1),
      'test/test_helper.rb': "ENV['RAILS_ENV'] = 'test'\nrequire_relative '../config/environment'\n",
      ...both((name) => `test/models/${name}_test.rb`, testOf),
      'test/models/again_test.rb': testOf('price', 42, 'Again'),
      'test/system/shop_test.rb': testOf('price', 41, 'Shop', 'other'),
      '.gitignore': 'log\ntmp\nnode_modules\n',
    };
    const project = brokenProject(files, 'app/models/price.rb');
    for (const command of ['ruby bin/rails test', 'rake test'])
      assert.match(await project.failsNarrowly(command), /ASSETS_BUILT[^]*2 runs/);
  },
);

it("Ruby's Cucumber, with a feature in a folder of its own", { skip: without('cucumber') }, () => {
  const stepOf = (name, value) =>
    `require_relative '../../lib/${name}'\nThen(/^the ${name} is right$/) { raise '${name}_ran'.upcase if ${name}() != ${value} }\n`;
  const featureOf = (name) => `Feature: ${name}\n  Scenario: one\n    Then the ${name} is right\n`;
  const files = {
    ...RUBY,
    ...both((name) => `features/step_definitions/${name}_steps.rb`, stepOf),
    ...both((name) => `features/shop/${name}.feature`, featureOf),
  };
  return brokenProject(files, 'lib/price.rb').failsNarrowly('cucumber');
});

it('PHPUnit, also beside a folder that the command names', { skip: without('phpunit') }, async () => {
  const testOf = (name, value, title = capital(name)) =>
    `<?php\nnamespace Shop;\nrequire_once __DIR__ . '/../src/${name}.php';\nfinal class ${title}Test extends \\PHPUnit\\Framework\\TestCase {\n  public function testIt(): void { $this->assertSame(${value}, ${name}(), strtoupper('${name}_ran')); }\n}\n`;
  const files = {
    'src/price.php': '<?php\nnamespace Shop;\nfunction price() { return 41; }\n',
    'src/other.php': '<?php\nnamespace Shop;\nfunction other() { return 1; }\n',
    ...both((name) => `tests/${capital(name)}Test.php`, testOf),
    'tests/again/AgainTest.php': testOf('price', 42, 'Again').replace('../', '../../'),
    'phpunit.xml':
      '<phpunit><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>\n',
  };
  const project = brokenProject(files, 'src/price.php');
  await project.failsNarrowly('phpunit');
  assert.match(await project.failsNarrowly('phpunit tests/again'), /OK \(1 test/);
});
