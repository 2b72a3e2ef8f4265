import type { Library } from '../library.ts';

export const library: Library = {
  builtins: `_ args value field nameof dynamic notnull unmanaged bool byte char decimal double float int long nint nuint object
    sbyte short string uint ulong ushort void System Microsoft Equals GetHashCode GetType MemberwiseClone
    ReferenceEquals ToString Action ArgumentException ArgumentNullException Array Attribute CancellationToken Console
    Convert DateTime DateTimeOffset Dictionary Enum Enumerable Exception Func Guid HashSet IDisposable IEnumerable IList
    InvalidOperationException List Math NotImplementedException NotSupportedException Stream String StringBuilder Task
    TimeSpan Type Uri`,
  types: {
    unknown: 'object Object dynamic',
    wrapper: 'Task ValueTask Nullable Expression',
    function: 'Func',
    tuple: 'ValueTuple KeyValuePair',
    map: `Dictionary IDictionary IReadOnlyDictionary ReadOnlyDictionary SortedDictionary SortedList ConcurrentDictionary
      ImmutableDictionary FrozenDictionary`,
  },
  functions: {
    made: 'GetService GetRequiredService Resolve Deserialize CreateInstance IsType IsAssignableFrom For Of Throws',
    same: 'FromResult',
  },
  methods: {
    wrapped: 'ConfigureAwait GetAwaiter GetResult AsTask',
    element: `First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt ElementAtOrDefault Find FindLast
      MinBy MaxBy Peek Pop Dequeue GetValueOrDefault GetOrAdd FirstAsync FirstOrDefaultAsync SingleAsync
      SingleOrDefaultAsync FindAsync`,
    same: `Where OrderBy OrderByDescending ThenBy ThenByDescending Distinct DistinctBy Skip SkipWhile Take TakeWhile
      Reverse Concat Append Prepend Union Except Intersect ToList ToArray ToHashSet AsEnumerable AsQueryable AsReadOnly
      AsSpan FindAll GetRange GetEnumerator Include AsNoTracking ToListAsync ToArrayAsync`,
    '[result]': 'Select ConvertAll',
  },
  fields: {
    element: 'Current Object',
    '[element]': 'Values',
    0: 'Key',
    1: 'Value',
  },
  operators: { index: 'this[]', loop: ['GetEnumerator'] },
  inertDecorators: `Obsolete MethodImpl SuppressMessage EditorBrowsable DebuggerStepThrough DebuggerDisplay Pure Flags
    NotNull NotNullWhen MaybeNull MaybeNullWhen AllowNull CallerMemberName Serializable AttributeUsage`,
  inertBases: 'object Object',
  literals: {
    string: 'String',
    bool: 'Boolean',
    char: 'Char',
    int: 'Int32 byte sbyte short ushort uint ulong long float double decimal',
    long: 'Int64 ulong float double decimal',
    double: 'Double float',
    decimal: 'Decimal',
  },
};
