import assert from 'node:assert/strict';
import { test } from 'node:test';
import { resolved, testUses } from '../support/resolved.js';

const php = String.raw;

testUses(
  'functions and constants come by group imports, qualified names, the namespace, and last the global one',
  {
    'text.php': php`<?php namespace Kit\Text; const WIDTH = 8; function pad() {} class Pen { static function ink() {} }`,
    'global.php': '<?php if (!function_exists("pad")) { function pad() {} }',
    'group.php': php`<?php namespace App; use Kit\Text\{Pen as Quill, function pad, const WIDTH}; function group() { Quill::ink(); pad(WIDTH); }`,
    'partly.php': php`<?php namespace App; use Kit\Text; function partly() { Text\pad(); } function full() { \Kit\Text\Pen::ink(); } function bare() { pad(); }`,
    'same.php': php`<?php namespace Kit\Text { function same() { pad(); } function root() { \pad(); } }`,
    'vendor.php': php`<?php namespace Kit\Text; use Vendor\Pen; function vendor() { Pen::ink(); }`,
  },
  {
    'text.php#pad': ['group.php#group', 'partly.php#partly', 'same.php#same'],
    'global.php#pad': ['partly.php#bare', 'same.php#root'],
    'text.php#WIDTH': ['group.php#group reads'],
    'text.php#Pen.ink': ['group.php#group', 'partly.php#full'],
  },
);

testUses(
  'a trait comes before the parent, may be renamed or overruled, and may call its host',
  {
    'traits.php': php`<?php
    trait Loud { function say() { $this->words(); } function wave() {} }
    trait Soft { function say() {} }
    class Base { function wave() {} }
    class Host extends Base {
      use Loud, Soft { Loud::say insteadof Soft; Soft::say as whisper; }
      function words() {}
      function a() { $this->say(); }
      function b() { $this->whisper(); }
      function c() { $this->wave(); }
    }
    class Stranger { function words() {} }`,
  },
  {
    'traits.php#Loud.say': ['traits.php#Host references', 'traits.php#Host.a'],
    'traits.php#Soft.say': ['traits.php#Host references', 'traits.php#Host.b'],
    'traits.php#Loud.wave': ['traits.php#Host.c'],
    'traits.php#Host.words': ['traits.php#Loud.say'],
    'traits.php#Stranger.words': [],
  },
);

testUses(
  'self, static and parent; a property does not hide a method',
  {
    'model.php': php`<?php
    class Model {
      const TABLE = 't';
      protected static $count;
      function __construct() {}
      static function make(): static { self::$count++; return new static(); }
      function title() {}
    }
    class Post extends Model {
      public $title;
      function __construct() { parent::__construct(); }
      function publish() { return $this->title() . static::TABLE; }
    }
    function go() { Post::make()->publish(); }`,
  },
  {
    'model.php#Model.__construct': ['model.php#Model.make', 'model.php#Post.__construct'],
    'model.php#Model.count': ['model.php#Model.make reads'],
    'model.php#Model.TABLE': ['model.php#Post.publish reads'],
    'model.php#Model.title': ['model.php#Post.publish'],
    'model.php#Post.publish': ['model.php#go'],
  },
);

testUses(
  'receivers are typed by declarations, docblocks, assignments, checks and test doubles',
  {
    'hen.php': php`<?php
    class Hen { function lay() {} }
    class Duck { function lay() {} }
    class Coop {
      /** @var Hen|null */
      private $best;
      /** @var array<string, Hen> */
      private array $all = [];
      private $kept;
      function __construct(Hen $hen) { $this->kept = $hen; }
      /**
       * @return Hen[] the old ones
       */
      public function old() { return $this->load(); }
      function doc() { $this->best?->lay(); }
      function kept() { $this->kept->lay(); }
      function loop() { foreach ($this->all as $name => $hen) { $hen->lay(); } }
      function result() { $this->old()[0]->lay(); }
      /** @param Hen $hen */
      function param(int $n, $hen) { $hen->lay(); }
      function check($bird) { if ($bird instanceof Hen) { $bird->lay(); } }
      function closure(Hen $hen) { return function () use ($hen) { $hen->lay(); }; }
      function mock() { $this->createMock(Hen::class)->lay(); }
      function replaced(Hen $bird) { $bird = new Duck; $bird->lay(); }
    }`,
  },
  {
    'hen.php#Hen.lay': 'doc kept loop result param check closure mock'.split(' ').map((name) => `hen.php#Coop.${name}`),
    'hen.php#Duck.lay': ['hen.php#Coop.replaced'],
  },
);

testUses(
  'callables, invokable objects, attributes and data providers are uses',
  {
    'bell.php': php`<?php
    function tidy() {}
    class Route {}
    class Bell { function ring() {} function __invoke() {} }
    class Door {
      function pair(Bell $bell) { return [$bell, 'ring']; }
      #[Route('/')]
      function route() { return [Bell::class, 'ring']; }
      function first(Bell $bell) { return $bell->ring(...); }
      function invoke(Bell $bell) { $bell(); array_map('tidy', []); }
      function knocks() {}
      /** @dataProvider knocks */
      function testKnock() {}
    }`,
  },
  {
    'bell.php#Bell.ring': ['pair', 'route', 'first'].map((name) => `bell.php#Door.${name} references`),
    'bell.php#Bell.__invoke': ['bell.php#Door.invoke'],
    'bell.php#tidy': ['bell.php#Door.invoke references'],
    'bell.php#Route': ['bell.php#Door.route decorates'],
    'bell.php#Door.knocks': ['bell.php#Door.testKnock references'],
  },
);

testUses(
  "a script's variables are seen neither by its functions nor by other files",
  {
    'a.php': '<?php class Tap { function open() {} } $tap = new Tap(); $tap->open(); function f() { $tap->open(); }',
    'b.php': '<?php $tap->open();',
  },
  { 'a.php#Tap.open': ['a.php#<module>'], '?open': ['a.php#f', 'b.php#<module>'] },
);

test('require and include lead to files', async () => {
  const { graphs } = await resolved({
    'app/main.php': `<?php
      require 'near.php';
      require_once __DIR__ . '/../lib/a.php';
      include(dirname(__DIR__) . '/lib/b.php');
      include_once dirname(__FILE__) . '/beside.php';
      require ROOT . '/lib/c.php';
      require $unknown;`,
    ...Object.fromEntries(
      ['app/near', 'app/beside', 'lib/a', 'lib/b', 'lib/c', 'near'].map((name) => [`${name}.php`, '<?php']),
    ),
  });
  assert.deepEqual(
    graphs.get('app/main.php').imports.map(({ path }) => path),
    ['app/near.php', 'lib/a.php', 'lib/b.php', 'app/beside.php', 'lib/c.php'],
  );
});

testUses(
  'containers, enums, documented locals, callable strings and stubbed methods',
  {
    'a.php': php`<?php
    enum Size: int { case Big = 1; function fits() {} static function pick() {} }
    function contained($app) { $app->make(Size::class)->fits(); }
    function parsed() { Size::from(1)->fits(); }
    function documented($row) {
      /** @var Size $size */
      $size = $row['size'];
      $size->fits();
    }
    function captured() { $size = null; run(function () use (&$size) { $size = Size::Big; }); $size->fits(); }
    function spelled() { return 'Size::pick'; }
    function stubbed(Size $mock) { $mock->expects(once())->method('fits'); }`,
  },
  {
    'a.php#Size.fits': [
      'a.php#contained',
      'a.php#parsed',
      'a.php#documented',
      'a.php#captured',
      'a.php#stubbed patches',
    ],
    'a.php#Size.pick': ['a.php#spelled references'],
  },
);

test('a class that computes a method name may call any of its methods', async () => {
  const { graphs } = await resolved({
    'a.php': `<?php
      class Walker { function walk($kind) { $this->{"on$kind"}(); } function onLeaf() {} }
      class Plain { function walk() { $this->$field = 1; } }`,
  });
  assert.deepEqual(
    graphs
      .get('a.php')
      .symbols.filter(({ implicit }) => implicit)
      .map(({ name }) => name),
    ['Walker.walk', 'Walker.onLeaf'],
  );
});

testUses(
  'define makes a constant, wherever it runs',
  {
    'a.php': "<?php function boot() { define('DEPTH', 3); }",
    'b.php': '<?php function dig($depth = DEPTH) {}',
  },
  { 'a.php#DEPTH': ['b.php#dig reads'] },
);
