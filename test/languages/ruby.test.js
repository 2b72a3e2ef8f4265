import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileKey } from '../../src/resolve/reads.ts';
import { createResolver } from '../../src/resolve/resolver.ts';
import { projectOf, resolved, testUses } from '../support/resolved.js';

testUses(
  'constants are found by nesting, and a class may be reopened in any file',
  {
    'lib/zoo/cage.rb': `
    module Zoo
      class Cage
        BARS = 9
        def self.build = new
        def lock = bolt
      end
    end`,
    'lib/zoo/bolts.rb': `
    class Zoo::Cage
      def bolt = BARS
    end`,
    'lib/cage.rb': `
    class Cage
      def lock; end
    end`,
    'lib/zoo/keeper.rb': `
    module Zoo
      class Keeper
        def near = Cage.build.lock
        def root = ::Cage.new.lock
      end
    end`,
  },
  {
    'lib/zoo/cage.rb#Cage.lock': ['lib/zoo/keeper.rb#Keeper.near'],
    'lib/cage.rb#Cage.lock': ['lib/zoo/keeper.rb#Keeper.root'],
    'lib/zoo/bolts.rb#Cage.bolt': ['lib/zoo/cage.rb#Cage.lock'],
    'lib/zoo/cage.rb#Cage.BARS': ['lib/zoo/bolts.rb#Cage.bolt reads'],
  },
);

testUses(
  'the last mixin comes first, super goes on, and a mixin may call its host',
  {
    'a.rb': `
    module First
      def hum = tune
    end
    module Second
      def hum; end
    end
    module Finder
      def find_all_of; end
    end
    class Base
      def initialize(a); end
      def step(n); end
    end
    class Band < Base
      include First
      include Second
      extend Finder
      def initialize = super(1)
      def play = hum
      def step(n) = super
      def tune; end
    end
    def list = Band.find_all_of`,
  },
  {
    'a.rb#Second.hum': ['a.rb#Band.play'],
    'a.rb#First.hum': [],
    'a.rb#Band.tune': ['a.rb#First.hum'],
    'a.rb#Finder.find_all_of': ['a.rb#list'],
    'a.rb#Base.initialize': ['a.rb#Band.initialize'],
    'a.rb#Base.step': ['a.rb#Band.step', 'a.rb#Band.step overrides'],
  },
);

testUses(
  'a local hides a method from its assignment on, and an outer module lends no methods',
  {
    'a.rb': `
    total = 1
    module Shop
      def self.audit; end
      class Bill
        def total; end
        def bare = total
        def given(total) = total
        def block = [1].each { |total| total }
        def assigned
          total = 2
          total
        end
        def parens(total) = total()
        def check = audit
      end
    end`,
  },
  { 'a.rb#Bill.total': ['a.rb#Bill.bare', 'a.rb#Bill.parens'], 'a.rb#Shop.audit': [], '?audit': ['a.rb#Bill.check'] },
);

testUses(
  'receivers are typed by construction, instance variables, readers, results and arrays',
  {
    'a.rb': `
    class Goat
      def milk; end
    end
    class Cow
      def milk; end
    end
    class Farm
      attr_reader :goat
      def initialize(spare = Goat.new)
        @goat = Goat.new
        @spare = spare
        @herd = []
        @herd << Goat.new
      end
      def lazy
        @lazy ||= Goat.new
      end
      def ivar = @goat.milk
      def default = @spare&.milk
      def reader = goat.milk
      def memo = lazy.milk
      def block = @herd.each { |one| one.milk }
      def symbol = @herd.map(&:milk)
      def sent = goat.send(:milk)
      def other = Cow.new.milk
    end
    def outside = Farm.new.goat.milk`,
  },
  {
    'a.rb#Goat.milk': [
      ...'ivar default reader memo block symbol sent'.split(' ').map((name) => `a.rb#Farm.${name}`),
      'a.rb#outside',
    ],
    'a.rb#Cow.milk': ['a.rb#Farm.other'],
  },
);

testUses(
  'setters, operators, aliases, callbacks, defined methods and additions to core classes',
  {
    'a.rb': `
    class String
      def shout; end
    end
    class Safe
      attr_accessor :code
      before_save :seal
      def dial=(n); end
      def dial; end
      def [](key); end
      def seal; end
      alias close seal
      define_method(:open) { seal }
      class << self
        def spare = new
      end
    end
    def set = Safe.new.dial = 1
    def write = Safe.spare.code = 1
    def index = Safe.new[:a]
    def aliased = Safe.new.close
    def defined = Safe.new.open
    def core = "a".shout`,
  },
  {
    'a.rb#Safe.dial=': ['a.rb#set'],
    'a.rb#Safe.dial': [],
    'a.rb#Safe.code': ['a.rb#write'],
    'a.rb#Safe.[]': ['a.rb#index'],
    'a.rb#Safe.seal': ['a.rb#Safe references', 'a.rb#Safe.open', 'a.rb#aliased'],
    'a.rb#Safe.open': ['a.rb#defined'],
    'a.rb#String.shout': ['a.rb#core'],
  },
);

test('RSpec: let, subject and described_class have types, and examples are named by their groups', async () => {
  const { uses, graphs } = await resolved({
    'lib/kite.rb': 'class Kite\n  def fly; end\nend',
    'spec/kite_spec.rb': `
      RSpec.describe Kite do
        it("by let") { kite.fly }
        let(:kite) { described_class.new }
        context "in wind" do
          it("by subject") { subject.fly }
        end
      end`,
  });
  assert.deepEqual(
    uses.filter(({ to }) => to === 'lib/kite.rb#Kite.fly').map(({ line }) => line),
    [2, 5],
  );
  assert.deepEqual(
    graphs.get('spec/kite_spec.rb').testCases.map(({ name }) => name),
    ['Kite by let', 'Kite in wind by subject'],
  );
});

test('require searches the load path, and require_relative the folder', async () => {
  const { graphs } = await resolved({
    'test/a_test.rb': `
      require "json"
      require "zoo/cage"
      require_relative "helper"
      require File.expand_path("../../lib/b", __FILE__)
      autoload :C, "c"`,
    ...Object.fromEntries(
      ['lib/zoo/json', 'lib/zoo/cage', 'test/helper', 'lib/helper', 'lib/b', 'lib/c'].map((name) => [`${name}.rb`, '']),
    ),
  });
  assert.deepEqual(
    graphs.get('test/a_test.rb').imports.map(({ path }) => path),
    ['lib/zoo/cage.rb', 'test/helper.rb', 'lib/b.rb', 'lib/c.rb'],
  );
});

testUses(
  "a prepended module answers first, a mixin's super reaches its host's base, and a class may be extended from outside",
  {
    'a.rb': `
    module Timed
      def run = super
    end
    module Logged
      def save = super
    end
    module Extra
      def bonus; end
    end
    class Record
      def save; end
    end
    class Job < Record
      prepend Timed
      include Logged
      def run; end
    end`,
    'b.rb': `
    Job.include(Extra)
    Job.class_eval do
      def retry_now; end
    end
    def start = Job.new.run
    def extra = Job.find(1).bonus
    def again
      job = nil
      loop { job = Job.new }
      job.retry_now
    end`,
  },
  {
    'a.rb#Timed.run': ['b.rb#start', 'a.rb#Job.run overrides'],
    'a.rb#Job.run': ['b.rb#start'],
    'a.rb#Record.save': ['a.rb#Logged.save'],
    'a.rb#Extra.bonus': ['b.rb#extra'],
    'b.rb#Job.retry_now': ['b.rb#again'],
  },
);

testUses(
  'a class and its objects have methods of their own',
  {
    'a.rb': `
    class Service
      def self.call = new.call
      def self.again = call
      def self.spelled = self.call
      def self.sent = send(:call)
      class << self
        alias run call
      end
      def label; end
    end
    class Mailer < Service
      def call; end
      def self.label; end
    end
    def by_class = Mailer.call
    def by_alias = Service.run
    def by_object = Mailer.new.label`,
  },
  {
    'a.rb#Service.call': [
      'a.rb#Service.again',
      'a.rb#Service.spelled',
      'a.rb#by_class',
      'a.rb#Service.sent',
      'a.rb#Service references',
      'a.rb#by_alias',
    ],
    'a.rb#Mailer.call': ['a.rb#Service.call'],
    'a.rb#Service.label': ['a.rb#by_object'],
    'a.rb#Mailer.label': [],
  },
);

testUses(
  'structs, tap, case, shorthand keywords and stubs',
  {
    'a.rb': `
    Span = Struct.new(:from) do
      def width = from
    end
    def made = Span.new(1).width
    def tapped = Span.new(1).tap { |span| span.width }
    def checked(item)
      case item
      when Span then item.width
      end
    end
    def shorthand = draw(made:)
    def stubbed
      allow(Span.new).to receive(:width).and_return(1)
    end`,
  },
  {
    'a.rb#Span.from': ['a.rb#Span.width'],
    'a.rb#Span.width': ['a.rb#made', 'a.rb#tapped', 'a.rb#checked', 'a.rb#stubbed patches'],
    'a.rb#made': ['a.rb#shorthand'],
  },
);

test('a class that computes a method name may call any of its methods', async () => {
  const { graphs } = await resolved({
    'a.rb': `
      class Walker
        def walk(kind) = send("on_#{kind}")
        def onLeaf; end
      end
      class Plain
        def walk = send(:other)
      end`,
  });
  assert.deepEqual(
    graphs
      .get('a.rb')
      .symbols.filter(({ implicit }) => implicit)
      .map(({ name }) => name),
    ['Walker.walk', 'Walker.onLeaf'],
  );
});

testUses(
  'RSpec: helpers are included for all specs or for one file, and never for other code',
  {
    'spec/support/helpers.rb': `
    module Login
      def sign_in; end
    end
    module Clock
      def tick; end
    end`,
    'spec/spec_helper.rb': 'RSpec.configure { |config| config.include Login }',
    'spec/a_spec.rb': 'describe("a") { it("works") { sign_in; tick } }',
    'spec/b_spec.rb': 'describe("b") do\n  include Clock\n  it("works") { tick }\nend',
    'lib/task.rb': 'sign_in',
  },
  {
    'spec/support/helpers.rb#Login.sign_in': ['spec/a_spec.rb#<module>'],
    'spec/support/helpers.rb#Clock.tick': ['spec/b_spec.rb#<module>'],
  },
);

test('a file does not depend on those that only use its module as a namespace', async () => {
  const project = await projectOf({
    'lib/zoo.rb': 'module Zoo\nend',
    'lib/zoo/ape.rb': 'module Zoo\n  class Ape\n    def feed = Zoo.open\n  end\nend',
    'lib/zoo/bat.rb': 'module Zoo\n  class Bat; end\nend',
    'lib/zoo/gates.rb': 'module Zoo\n  def self.open; end\nend',
  });
  const { graph, reads } = createResolver(project).resolve('lib/zoo/ape.rb');
  assert.deepEqual(graph.uses.map(({ to }) => to).sort(), ['lib/zoo.rb#Zoo', 'lib/zoo/gates.rb#Zoo.open']);
  assert.ok(reads.includes(fileKey('lib/zoo/gates.rb')) && !reads.includes(fileKey('lib/zoo/bat.rb')));
});

testUses(
  'a mixin may be nested in its host, and a concern gives its hosts class methods',
  {
    'post.rb': `
    class Post
      include Drafts
      def go = discard
    end
    def list = Post.drafts`,
    'post/drafts.rb': `
    module Post::Drafts
      module ClassMethods
        def drafts; end
      end
      def discard; end
    end`,
  },
  { 'post/drafts.rb#Drafts.discard': ['post.rb#Post.go'], 'post/drafts.rb#ClassMethods.drafts': ['post.rb#list'] },
);
