import { C_BUILTINS } from '../c/library.ts';
import type { Library } from '../library.ts';

const POINTERS = 'unique_ptr shared_ptr weak_ptr optional expected scoped_ptr scoped_refptr intrusive_ptr StatusOr';
const MAPS = 'map multimap unordered_map unordered_multimap flat_hash_map';

export const library: Library = {
  builtins: `${C_BUILTINS} ${POINTERS} ${MAPS} std this array cerr cin const_cast cout deque dynamic_cast endl forward function
    list make_pair make_shared make_unique max min move mutex ostream pair queue reinterpret_cast set sort stack static_cast
    string string_view swap thread to_string tuple typeid unordered_set vector`,
  types: {
    unknown: 'any function iterator const_iterator reverse_iterator value_type',
    wrapper: 'reference_wrapper',
    tuple: 'pair',
    map: MAPS,
    pointer: `<list> ${POINTERS}`,
  },
  functions: { same: 'move forward ref cref as_const' },
  methods: {
    element: 'at back front get release top value value_or',
    same: 'lock',
    '[each]': 'begin cbegin rbegin data find lower_bound upper_bound',
  },
  fields: { 0: 'first', 1: 'second' },
  operators: { call: 'operator()', index: 'operator[]', loop: ['begin', 'operator*'] },
  inertBases: 'enable_shared_from_this noncopyable Test TestWithParam',
  literals: { int: 'double bool', double: '', bool: '', char: 'string string_view' },
};
