import { library as java } from '../java/library.ts';
import type { Library } from '../library.ts';

export const library: Library = {
  ...java,
  builtins: `${java.builtins} kotlin kotlinx Any Unit Nothing Int UInt ULong UByte UShort Char Array IntArray LongArray
    ByteArray CharArray DoubleArray FloatArray BooleanArray List MutableList ArrayList Set MutableSet HashSet LinkedHashSet
    Map MutableMap HashMap LinkedHashMap Collection MutableCollection Iterator Sequence Pair Triple Result Lazy Regex
    IntRange Annotation Comparator NoSuchElementException Suppress OptIn JvmStatic JvmField JvmName JvmOverloads JvmInline
    Throws Volatile Synchronized Transient PublishedApi ReplaceWith DeprecationLevel Target Retention field it
    listOf listOfNotNull mutableListOf arrayListOf emptyList setOf mutableSetOf emptySet mapOf mutableMapOf emptyMap arrayOf
    emptyArray sequenceOf buildList buildMap buildSet buildString lazy run with repeat runCatching synchronized require
    requireNotNull check checkNotNull assert error TODO print println maxOf minOf continue break`,
  types: {
    unknown: 'Any Object',
    class: 'Class KClass',
    tuple: 'Entry Pair Triple',
    map: `${java.types.map} MutableMap`,
  },
  functions: {
    made: `${java.functions.made} mockk assertFailsWith assertIs shouldThrow`,
    same: `${java.functions.same} requireNotNull spyk`,
    result: 'lazy run runBlocking',
    '[argument]': `${java.functions['[argument]']} listOf listOfNotNull mutableListOf arrayListOf setOf mutableSetOf arrayOf
      sequenceOf`,
  },
  methods: {
    ...java.methods,
    wrapped: 'let also apply run takeIf takeUnless use',
    element:
      `${java.methods.element} firstOrNull lastOrNull single singleOrNull find findLast getOrNull getOrElse getOrPut
      getValue getOrThrow removeAt elementAt minBy maxBy minByOrNull maxByOrNull await`.replace(
        /\b(take|apply)\b/g,
        '',
      ),
    same: `${java.methods.same} take drop takeLast dropLast filterNot filterNotNull sortedBy sortedWith sortedByDescending
      distinctBy asSequence asIterable asReversed toSet toMutableList toMutableSet toTypedArray orEmpty onEach`,
    '[result]': 'map mapNotNull mapIndexed',
    result: 'flatMap',
  },
  fields: { 0: 'first', 1: 'second', 2: 'third' },
  operators: { ...java.operators, call: 'invoke', index: 'get' },
  inertDecorators: `${java.inertDecorators} Suppress OptIn JvmStatic JvmField JvmName JvmOverloads JvmInline Throws Volatile
    Synchronized PublishedApi`,
  inertBases: `${java.inertBases} Any`,
  literals: {
    String: 'CharSequence',
    Boolean: 'boolean',
    Char: 'char Character',
    Int: 'int Integer Number Byte byte Short short Long long',
    Long: 'long Number',
    Float: 'float Number',
    Double: 'double Number',
  },
};
