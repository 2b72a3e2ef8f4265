import { library as java } from '../java/library.ts';
import type { Library } from '../language.ts';
import { library as kotlin } from '../kotlin/library.ts';

export const library: Library = {
  ...java,
  builtins: `${java.builtins} scala Any AnyRef AnyVal Unit Nothing Null Int Char BigInt BigDecimal Array List Nil Seq
    IndexedSeq Vector Set Map Iterator LazyList Stream Range Option Some None Either Left Right Ordering Ordered Numeric
    PartialFunction Product Serializable Symbol App Console NoSuchElementException StringContext deprecated inline
    tailrec volatile transient throws unchecked main print println printf require assert assume identity implicitly summon
    locally classOf math sys collection util s f raw ??? ::`,
  unknownTypes: 'Any AnyRef Object',
  tuples: 'Tuple2 Tuple3',
  tupleFields: '_1 _2 _3',
  listFunctions: `${java.listFunctions} List Seq IndexedSeq Vector Set Array Option Some Try Success successful`,
  elementMethods: 'get getOrElse getOrElseUpdate head last apply next orNull minBy maxBy',
  sameMethods: `filter filterNot withFilter take drop takeWhile dropWhile tail init reverse distinct sorted sortBy sortWith find
    headOption lastOption orElse iterator values toList toSeq toVector toSet toArray asScala asJava`,
  typedFunctions: `${java.typedFunctions} asInstanceOf implicitly summon intercept`,
  flatMapMethods: 'flatMap',
  inertDecorators: `${java.inertDecorators} deprecated inline tailrec volatile transient throws unchecked nowarn`,
  inertBases: `${java.inertBases} AnyRef AnyVal Product`,
  literals: { ...kotlin.literals },
};
