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

it('Minitest, behind Rake', { skip: without('rake') }, () => {
  const testOf = (name, value, title = capital(name)) =>
    `require 'minitest/autorun'\nrequire_relative '../lib/${name}'\nclass ${title}Test < Minitest::Test\n  def test_it\n    assert ${name}() == ${value}, '${name}_ran'.upcase\n  end\nend\n`;
  const files = {
    ...RUBY,
    ...both((name) => `test/${name}_test.rb`, testOf),
    'test/again_test.rb': testOf('price', 42, 'Again'),
    Rakefile: "require 'rake/testtask'\nRake::TestTask.new { |task| task.pattern = 'test/*_test.rb' }\n",
  };
  return brokenProject(files, 'lib/price.rb').failsNarrowly('rake test');
});

it('PHPUnit', { skip: without('phpunit') }, () => {
  const testOf = (name, value, title = capital(name)) =>
    `<?php\nnamespace Shop;\nrequire_once __DIR__ . '/../src/${name}.php';\nfinal class ${title}Test extends \\PHPUnit\\Framework\\TestCase {\n  public function testIt(): void { $this->assertSame(${value}, ${name}(), strtoupper('${name}_ran')); }\n}\n`;
  const files = {
    'src/price.php': '<?php\nnamespace Shop;\nfunction price() { return 41; }\n',
    'src/other.php': '<?php\nnamespace Shop;\nfunction other() { return 1; }\n',
    ...both((name) => `tests/${capital(name)}Test.php`, testOf),
    'tests/AgainTest.php': testOf('price', 42, 'Again'),
    'phpunit.xml':
      '<phpunit><testsuites><testsuite name="all"><directory>tests</directory></testsuite></testsuites></phpunit>\n',
  };
  return brokenProject(files, 'src/price.php').failsNarrowly('phpunit');
});
