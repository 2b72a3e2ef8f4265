import type { Library } from '../library.ts';

const TRAITS = `Add AddAssign AsMut AsRef BitAnd BitOr BitXor Borrow BorrowMut Clone Copy Debug Default Deref DerefMut Display
  Div DoubleEndedIterator Drop Eq Error ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator FromStr FusedIterator
  Future Hash Index IndexMut Into IntoIterator Iterator Mul Neg Not Ord PartialEq PartialOrd Read Rem Send Sized Sub SubAssign
  Sync ToOwned ToString TryFrom TryInto Unpin Write`;

/** `Option`, `Result` and locks are containers of their value. Only what dereferences by itself is a wrapper. */
export const library: Library = {
  builtins: `_ ${TRAITS} Box Err None Ok Option Result Some String Vec drop size_of bool char f32 f64 i8 i16 i32 i64 i128 isize str
    u8 u16 u32 u64 u128 usize assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq
    debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str line matches module_path
    option_env panic print println stringify thread_local todo try unimplemented unreachable vec write writeln`,
  types: {
    unknown: '_',
    wrapper: `Arc Box Cow LazyCell LazyLock Lazy ManuallyDrop MutexGuard Pin Rc Ref RefMut RwLockReadGuard RwLockWriteGuard`,
    map: 'BTreeMap HashMap IndexMap FxHashMap DashMap',
  },
  functions: { same: 'take replace' },
  methods: {
    wrapped: 'as_mut as_ref borrow borrow_mut by_ref clone deref deref_mut get_mut get_unchecked_mut project to_owned',
    element: `borrow borrow_mut expect get_or_init get_or_insert get_or_insert_with into_inner or_default or_insert
      or_insert_with swap_remove unwrap unwrap_or unwrap_or_default unwrap_or_else`,
    same: `as_deref as_deref_mut as_mut as_mut_slice as_ref as_slice by_ref chain clone cloned context copied drain
      entry filter inspect into_iter iter iter_mut lock map_err ok ok_or ok_or_else or or_else par_iter peekable
      read rev skip skip_while step_by take take_while to_owned to_vec with_context write`,
    '[element]': `find first first_mut front back get get_mut last last_mut max_by max_by_key min_by min_by_key next next_back
      nth peek pop pop_back pop_front recv try_recv upgrade 
        values values_mut into_values`,
    '[pair]': 'enumerate',
    '[result]': 'map then',
    result: 'and_then filter_map find_map flat_map',
  },
  fields: { 0: '0', 1: '1', 2: '2', 3: '3', 4: '4', 5: '5' },
  constructors: /^[A-Z]/,
  operators: { index: 'index', loop: ['into_iter', 'next'] },
  inertDecorators: 'test bench',
  // Their methods are flagged `implicit` one by one, so they do not open the type's other methods to outside code.
  inertBases: TRAITS,
};
