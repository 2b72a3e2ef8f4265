import type { Library } from '../library.ts';

export const library: Library = {
  builtins: `array bool callable float int iterable mixed never object string true __CLASS__ __DIR__ __FILE__ __FUNCTION__
    __LINE__ __METHOD__ __NAMESPACE__ PHP_EOL ArrayAccess ArrayIterator Closure Countable DateTime DateTimeImmutable
    DateTimeInterface Error Exception Generator InvalidArgumentException Iterator IteratorAggregate JsonSerializable
    LogicException RuntimeException Stringable Throwable Traversable TypeError stdClass abs array_filter
    array_key_exists array_keys array_map array_merge array_pop array_reduce array_reverse array_shift array_slice
    array_sum array_unique array_values assert call_user_func call_user_func_array ceil compact count current date
    define defined die dirname empty end exit explode file_exists file_get_contents file_put_contents floor
    function_exists get_class implode in_array is_array is_bool is_callable is_int is_null is_numeric is_object
    is_string isset json_decode json_encode key max method_exists min next preg_match preg_replace printf range reset
    round sort sprintf str_contains str_replace str_starts_with strlen strpos strtolower strtoupper substr time trim
    usort`,
  types: { unknown: 'array iterable mixed object callable Closure Generator Traversable', mapOfValues: '<map>' },
  functions: {
    made: 'app resolve make get mock spy',
    same: 'array_filter array_merge array_reverse array_slice array_unique array_values iterator_to_array',
    each: 'array_pop array_shift current end reset',
  },
  methods: { made: 'from tryFrom find findOrFail first firstOrFail firstOrCreate create', '[made]': 'cases all' },
  constructors: /^[A-Z]/,
  operators: { call: '__invoke', index: 'offsetGet', loop: ['getIterator', 'current'] },
  inertDecorators: 'Override ReturnTypeWillChange SensitiveParameter AllowDynamicProperties Deprecated Attribute',
  inertBases: 'stdClass',
  literals: { string: '' },
};
