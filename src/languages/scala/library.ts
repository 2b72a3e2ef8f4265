import { library as java } from '../java/library.ts';
import type { Library } from '../library.ts';
import { library as kotlin } from '../kotlin/library.ts';

export const library: Library = {
  ...java,
  builtins: `${java.builtins} scala Any AnyRef AnyVal Unit Nothing Null Int Char BigInt BigDecimal Array List Nil Seq
    IndexedSeq Vector Set Map Iterator LazyList Stream Range Option Some None Either Left Right Ordering Ordered Numeric
    PartialFunction Product Serializable Symbol App Console NoSuchElementException StringContext deprecated inline
    tailrec volatile transient throws unchecked main print println printf require assert assume identity implicitly summon
    locally classOf math sys collection util s f raw ??? ::`,
  types: { ...java.types, unknown: 'Any AnyRef Object', tuple: 'Tuple2 Tuple3' },
  functions: {
    ...java.functions,
    made: `${java.functions.made} asInstanceOf implicitly summon intercept`,
    '[argument]': `${java.functions['[argument]']} List Seq IndexedSeq Vector Set Array Option Some Try Success successful`,
  },
  methods: {
    ...java.methods,
    element: 'get getOrElse getOrElseUpdate head last apply next orNull minBy maxBy',
    same: `filter filterNot withFilter take drop takeWhile dropWhile tail init reverse distinct sorted sortBy sortWith find
      headOption lastOption orElse iterator toList toSeq toVector toSet toArray asScala asJava`,
    result: 'flatMap',
  },
  fields: { 0: '_1', 1: '_2', 2: '_3' },
  operators: { ...java.operators, call: 'apply' },
  inertDecorators: `${java.inertDecorators} deprecated inline tailrec volatile transient throws unchecked nowarn`,
  inertBases: `${java.inertBases} AnyRef AnyVal Product`,
  literals: { ...kotlin.literals },
};
