import type { Library } from '../library.ts';

export const library = {
  builtins: `var void boolean byte char short int long float double java javax AbstractMethodError Appendable
    ArithmeticException ArrayIndexOutOfBoundsException AssertionError AutoCloseable Boolean Byte CharSequence Character
    Class ClassCastException ClassLoader ClassNotFoundException CloneNotSupportedException Cloneable Comparable
    Deprecated Double Enum Error Exception Float FunctionalInterface IllegalAccessException IllegalArgumentException
    IllegalStateException IndexOutOfBoundsException InstantiationException Integer InterruptedException Iterable Long
    Math NoSuchFieldException NoSuchMethodException NullPointerException Number NumberFormatException Object
    OutOfMemoryError Override Process ProcessBuilder Readable Record ReflectiveOperationException Runnable Runtime
    RuntimeException SafeVarargs SecurityException Short StackOverflowError StackTraceElement String StringBuffer
    StringBuilder SuppressWarnings System Thread ThreadLocal Throwable UnsupportedOperationException Void
    clone equals getClass hashCode notify notifyAll toString wait`,
  types: {
    unknown: 'Object var',
    class: 'Class',
    tuple: 'Entry',
    map: `Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap IdentityHashMap WeakHashMap Hashtable
      ConcurrentMap ConcurrentHashMap ImmutableMap Function`,
  },
  functions: {
    made: 'mock getAnnotation getBean getInstance readValue fromJson assertThrows assertInstanceOf',
    same: `requireNonNull checkNotNull unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection
      synchronizedList copyOf stream spy verify when`,
    '[argument]': 'of ofNullable asList singleton singletonList newArrayList completedFuture',
  },
  methods: {
    element: `get getFirst getLast getOrDefault computeIfAbsent remove removeFirst removeLast next nextElement previous
      peek peekFirst peekLast poll pollFirst pollLast pop take element first last firstElement lastElement orElse
      orElseGet orElseThrow join call apply`,
    same: `stream parallelStream iterator listIterator descendingIterator entrySet subList reversed filter sorted
      distinct limit skip takeWhile dropWhile findFirst findAny min max toList toArray collect clone`,
    '[result]': 'map thenApply',
    made: 'valueOf',
    '[made]': 'values',
    '[element]': 'values',
    0: 'getKey',
    1: 'getValue',
  },
  operators: { loop: ['iterator'] },
  inertDecorators:
    'Override Deprecated SuppressWarnings SafeVarargs FunctionalInterface Nullable NonNull Nonnull NotNull',
  inertBases: 'Object Serializable Cloneable RandomAccess',
  literals: {
    String: 'CharSequence',
    boolean: 'Boolean',
    char: 'Character int long',
    int: 'Integer Number byte short long float double',
    long: 'Long Number float double',
    float: 'Float Number double',
    double: 'Double Number',
  },
} satisfies Library;
