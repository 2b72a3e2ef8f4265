import type { Library } from '../library.ts';

export const library: Library = {
  builtins: `ARGV ENV STDERR STDIN STDOUT ArgumentError Array BasicObject Class Comparable Data Date Dir Encoding Enumerable
    Enumerator Errno Exception FalseClass File Float Forwardable FrozenError Hash IO IOError IndexError Integer Kernel
    KeyError LoadError Marshal Math Module Mutex NameError NilClass NoMethodError NotImplementedError Numeric Object Proc
    Process Range Regexp RuntimeError Set StandardError String Struct Symbol Thread Time TrueClass TypeError __dir__
    __method__ _1 _2 abort alias_method at_exit attr attr_accessor attr_reader attr_writer autoload binding block_given?
    caller catch class_eval const_defined? const_get const_set define_method define_singleton_method eval exit extend
    fail format freeze frozen? include instance_eval instance_exec instance_variable_get instance_variable_set is_a?
    lambda load loop method module_function p pp prepend print printf private private_class_method private_constant proc
    protected public public_send puts raise rand require require_relative respond_to? send sleep sprintf system throw
    warn RSpec Minitest allow assert assert_equal assert_raises describe eq expect it it_behaves_like let receive`,
  functions: { made: 'instance_double instance_spy', same: 'Array' },
  methods: {
    element: 'first last pop shift sample find detect fetch at min max min_by max_by delete_at',
    same: `select filter reject find_all sort sort_by reverse uniq compact take drop take_while drop_while shuffle to_a
      each each_with_index reverse_each lazy`,
    '[result]': 'map collect filter_map',
    made: 'instance allocate find find_by find_by! find_or_create_by first last create create!',
    '[made]': 'all where',
  },
  constructors: /^[A-Z]/,
  operators: { index: '[]' },
  inertBases: 'Object BasicObject Struct Forwardable',
  literals: { String: '' },
};
