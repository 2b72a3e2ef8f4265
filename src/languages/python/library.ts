import type { Library } from '../library.ts';

// The built-in names, and then the fixtures that come with pytest.
const builtins = `ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
  BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
  ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception
  ExceptionGroup False FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError
  ImportError ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError
  KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError None NotADirectoryError NotImplemented
  NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError ProcessLookupError
  RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration
  SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError True TypeError UnboundLocalError
  UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError
  Warning ZeroDivisionError __build_class__ __builtins__ __class__ __debug__ __doc__ __file__ __import__
  __loader__ __name__ __package__ __path__ __spec__ abs aiter all anext any ascii bin bool breakpoint bytearray
  bytes callable chr classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exec
  exit filter float format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass
  iter len license list locals map max memoryview min next object oct open ord pow print property quit range
  repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip request
  monkeypatch tmp_path tmpdir tmp_path_factory capsys capfd caplog recwarn pytestconfig`;

export const library: Library = {
  builtins,
  types: {
    unknown: 'Any object',
    wrapper: 'Optional Final ClassVar Annotated Awaitable Future Task Required NotRequired Mapped InitVar',
    union: 'Union',
    class: 'type Type',
    function: 'Callable',
    tuple: 'Tuple',
    mapOfKeys: '<map> dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict WeakValueDictionary',
  },
  functions: {
    same: 'create_task ensure_future wait_for run list sorted reversed iter set frozenset tuple copy deepcopy dict deque replace closing',
    each: 'next anext min max choice',
    text: 'str repr format dumps dir',
    unknown: 'getattr import_module __import__ eval globals locals vars ref proxy partial relationship',
    '[pair]': 'enumerate',
  },
  methods: {
    element: 'get pop popleft setdefault get_nowait',
    same: 'copy',
    '[pair]': 'items',
    '[element]': 'values',
  },
  constructors: /^[A-Z]/,
  operators: { call: '__call__', index: '__getitem__', loop: ['__iter__', '__aiter__', '__next__', '__anext__'] },
  inertDecorators: `property cached_property staticmethod classmethod overload abstractmethod dataclass override final
    wraps contextmanager asynccontextmanager lru_cache cache total_ordering runtime_checkable
    login_required permission_required user_passes_test csrf_exempt require_GET require_POST require_http_methods never_cache
    cache_page atomic sensitive_variables sensitive_post_parameters method_decorator deprecated retry`,
  // What these call is named with underscores, or is flagged `implicit` by the query.
  inertBases: `object Generic Protocol ABC NamedTuple TypedDict Enum IntEnum StrEnum Flag IntFlag dict list set frozenset
    tuple str bytes int float Dict List Mapping MutableMapping Sequence MutableSequence MutableSet OrderedDict defaultdict
    Iterable Iterator AsyncIterable AsyncIterator ${builtins.match(/\w*(?:Error|Exception|Warning)\b/g)?.join(' ')}`,
  carriers: `HttpRequest WSGIRequest ASGIRequest Request WebSocket g current_app current_user ForeignKey OneToOneField
    ManyToManyField GenericForeignKey ForeignKeyField ReferenceField Relationship PluginManager`,
  literals: { str: 'bytes' },
};
