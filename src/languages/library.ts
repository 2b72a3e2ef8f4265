import type { Language, Library } from './language.ts';

/** A language's `Library`, ready for look-up. */
export type LibraryWords = Record<Exclude<keyof Library, 'literals'>, ReadonlySet<string>> & {
  /** The kinds of literal that fit each built-in type. */
  literals: ReadonlyMap<string, string[]>;
};

const words = (list = '') => new Set(list.split(/\s+/).filter(Boolean));
const cache = new Map<Language, LibraryWords>();

export function libraryOf(language: Language): LibraryWords {
  const known = cache.get(language);
  if (known) return known;
  const { library = {} } = language;
  const literals = new Map<string, string[]>();
  for (const [literal, types] of Object.entries(library.literals ?? {})) {
    for (const type of [literal, ...words(types)]) literals.set(type, [...(literals.get(type) ?? []), literal]);
  }
  const made: LibraryWords = {
    builtins: words(library.builtins),
    unknownTypes: words(library.unknownTypes),
    wrappers: words(library.wrappers),
    wrapperMethods: words(library.wrapperMethods),
    unions: words(library.unions),
    classTypes: words(library.classTypes),
    resultTypes: words(library.resultTypes),
    functionTypes: words(library.functionTypes),
    dynamicFunctions: words(library.dynamicFunctions),
    textFunctions: words(library.textFunctions),
    tuples: words(`tuple ${library.tuples ?? ''}`),
    maps: words(`<map> ${library.maps ?? ''}`),
    records: words(library.records),
    boxFunctions: words(library.boxFunctions),
    resultFunctions: words(library.resultFunctions),
    callbackFunctions: words(library.callbackFunctions),
    sameFunctions: words(library.sameFunctions),
    elementFunctions: words(library.elementFunctions),
    elementMethods: words(library.elementMethods),
    elementFields: words(library.elementFields),
    typedFunctions: words(library.typedFunctions),
    factoryMethods: words(library.factoryMethods),
    listingMethods: words(library.listingMethods),
    listFunctions: words(library.listFunctions),
    sameMethods: words(library.sameMethods),
    pairMethods: words(library.pairMethods),
    mapMethods: words(library.mapMethods),
    optionalMethods: words(library.optionalMethods),
    cursorMethods: words(library.cursorMethods),
    flatMapMethods: words(library.flatMapMethods),
    tupleFields: words(library.tupleFields),
    pointers: words(library.pointers),
    inertDecorators: words(library.inertDecorators),
    inertBases: words(library.inertBases),
    literals,
  };
  cache.set(language, made);
  return made;
}
