import type { TestRole } from '../model/graph.ts';
import type { Conventions } from './conventions.ts';
import type { Parse, Tree } from './tree.ts';

/** The repository's files, for module lookup. Whatever is asked here is recorded, so that updates stay exact. */
export interface Files {
  has(path: string): boolean;
  hasFolder(folder: string): boolean;
  /** The paths of the files directly in a folder, sorted. The root is `''`. */
  list(folder: string): readonly string[];
  /** The paths of the files at any depth below a folder, sorted. */
  below(folder: string): readonly string[];
  /** The paths of the files with this name, in any folder, sorted. */
  named(name: string): readonly string[];
  /** Only for files that some language's `configFiles` matches. */
  text(path: string): string | undefined;
  /** Works something out once for the repository. The key must hold all it depends on, besides the files. */
  remember<T>(key: string, find: (files: Files) => T): T;
}

/** The files of a module; `outside` for another package; nothing for one that should be here and is not. */
export type Location = readonly string[] | 'outside' | undefined;

/** The unit that is compiled together, and the dotted names that its settings open in every file. */
export interface ProjectScope {
  folder: string;
  opens: readonly string[];
}

/** What the resolver must know of the types that come with the language. Each entry is a list of words. */
export interface Library {
  /** Names that are there without an import. A use of one is never reported as unresolved. */
  builtins?: string;
  /** Types that say nothing of a value: `any`. */
  unknownTypes?: string;
  /** Generic types that stand for their first argument: `Optional`, `Promise`, `Box`. */
  wrappers?: string;
  /** Methods of a wrapper that give the wrapped value, or hand it to a callback: `unwrap`, `then`. */
  wrapperMethods?: string;
  /** Generic types that stand for any of their arguments. */
  unions?: string;
  /** Generic types whose values are classes: `type[T]`. */
  classTypes?: string;
  /** Generic types that stand for what calling their argument gives. */
  resultTypes?: string;
  /** Generic types of functions, whose last argument is the result. */
  functionTypes?: string;
  /** Functions that may give anything of the repository, whatever they are given: `getattr`. */
  dynamicFunctions?: string;
  /** Functions that give only text, or a list of it, whatever they are given. */
  textFunctions?: string;
  tuples?: string;
  /** Containers of keys and values. Any other outside type with arguments is taken to contain its first. */
  maps?: string;
  /** Maps whose members are their values. */
  records?: string;
  /** Functions that give their first argument or its like, and those that give an element of it. */
  sameFunctions?: string;
  elementFunctions?: string;
  /** Functions that give a container of their arguments: `List.of`. */
  listFunctions?: string;
  /** Functions that give a container of their type argument, their argument, or what that returns: `useRef`. */
  boxFunctions?: string;
  /** Functions that give what their callback returns, and those that give a function like it. */
  resultFunctions?: string;
  callbackFunctions?: string;
  /** Methods of a container that give an element: `pop`. */
  elementMethods?: string;
  /** Methods of a container that give a container of one element or none. */
  optionalMethods?: string;
  /** Methods of a container that give a pointer to what a loop over it gives: `begin`. */
  cursorMethods?: string;
  /** Fields and properties of a container that hold an element, or all of them if `sameMethods` has the name too. */
  elementFields?: string;
  /** Functions that give a value of their type argument, or of the class that they are handed: `GetService<T>()`. */
  typedFunctions?: string;
  /** Methods that a class has from the language or a framework, and that give one of its objects, or a list of them. */
  factoryMethods?: string;
  listingMethods?: string;
  /** Methods of a container that give the same elements: `filter`. */
  sameMethods?: string;
  /** Methods of a container, and functions of one, that give pairs of key or position and element. */
  pairMethods?: string;
  /** Methods of a container that give what their callback returns, for each element. */
  mapMethods?: string;
  /** Methods of a container that give the container that their callback returns. */
  flatMapMethods?: string;
  /** The members of a tuple, in order. */
  tupleFields?: string;
  /** The only outside types that `through` looks into. The default is all. */
  pointers?: string;
  /** Decorators that hand what they decorate to no framework. */
  inertDecorators?: string;
  /** Outside base types that call none of a subtype's methods. */
  inertBases?: string;
  /** Types that a literal fits, by the literal's `type`. Overloads are told apart by them. */
  literals?: Record<string, string>;
}

/** One way of parsing. A language has several where its extensions need different grammars. */
export interface Dialect {
  extensions: string[];
  /** The file `tree-sitter-GRAMMAR.wasm`. */
  grammar: string;
  /** Relative to src/languages. Where patterns compete for a node, the earlier wins. */
  queries: string[];
  /** Rewrites the text before it is parsed. Every line must stay where it is. */
  prepare?: (text: string) => string;
  /** Parses in the grammar's place, to reshape the tree, or declines. Nodes keep their places in `text`. */
  parse?: (text: string, parse: Parse) => Tree | undefined;
  /** The parts of the text that `prepare` does not keep, although a change to them changes behaviour. */
  markupOf?: (text: string) => string;
}

/** All that the extractor and the resolver know of a language. docs/adding-a-language.md says how to write one. */
export interface Language {
  id: string;
  /** Languages of one family see each other's names. The default is `id`. */
  family?: string;
  dialects: Dialect[];
  testRole(path: string): TestRole | undefined;
  /** Joins the names of suites and a test. The default is a dot. */
  testSeparator?: string;
  /** Matches the paths whose text module lookup reads. */
  configFiles?: RegExp;

  /** Whether other packages may use a definition that is flagged neither `exported` nor `private`. */
  isPublic(name: string): boolean;
  /** Other files see only what is flagged `exported`. */
  explicitExports?: boolean;
  /** Where a type's members are visible without a receiver: in its own body, or in its methods too. */
  bareMembers?: 'body' | 'methods';
  /** A method's first parameter is its receiver. */
  receiverParameter?: boolean;
  /** An argument may name its parameter. */
  keywordArguments?: boolean;
  /** Assigning to a member of `this` defines a field. */
  fieldsByAssignment?: boolean;
  /** Functions of one name are told apart by their arguments. */
  overloads?: boolean;
  /** Types of one name are told apart by their number of type parameters. */
  typesByArity?: boolean;
  /** A base, mixin or trait may use members of `this` that only its heirs define. */
  heirMembers?: boolean;
  /** A class and its objects each have their own methods, told apart by the flag `static`. */
  separateStatics?: boolean;
  /** A field can be called, as the accessor that is generated for it. */
  accessorFields?: boolean;
  /** A private method can be overridden. */
  privateOverrides?: boolean;
  /** A field and a method may share a name. `overloads` implies it. */
  separateMethods?: boolean;
  /** Naming a method calls it. */
  callsWithoutParentheses?: boolean;
  /** A capital letter does not mark a constructor. */
  capitalFunctions?: boolean;
  /** `a, b := x` gives `a` the whole of an `x` that is no tuple. */
  multipleResults?: boolean;
  /** Functions flagged `extends` can be called as methods of their first parameter. */
  extensionMethods?: boolean;
  /** Top-level names join a tree of namespaces that spans files. `nested`: outer namespaces are searched too. */
  namespaces?: 'flat' | 'nested';
  /** Every definition of a type's name adds to one type. */
  openTypes?: boolean;
  /** Importing pastes a file's text: a `private` name is seen by the files that include it. */
  includes?: boolean;
  /** Only the members of an extension that names a base override anything. */
  explicitOverrides?: boolean;
  /** A pointer stands for what it points to, so any object may be indexed as an array of its like. */
  pointerArithmetic?: boolean;
  /** A function is also sought in the namespaces of its arguments' types. */
  argumentLookup?: boolean;
  /** A macro may be used without an import, anywhere in the repository. */
  globalMacros?: boolean;
  /** The methods that run when an object is called, indexed, or looped over. */
  callMethod?: string;
  indexMethod?: string;
  iteratorMethods?: string[];
  /** What a loop over a map gives. The default is `pairs`. */
  mapLoop?: 'keys' | 'values' | 'pairs';
  /** The names by which a path means its own module, and the one above. */
  moduleNames?: { own: string; parent?: string };
  /** The export that stands for a module as a whole. With `component`, a file that has none is its own. */
  defaultExport?: string;
  component?: boolean;
  library?: Library;

  /** The name that an import binds when it gives none. */
  importedName?(specifier: string): string;
  /** Finds the module that an import in the file `from` names. */
  locate?(specifier: string, from: string, files: Files): Location;
  /** `locate` gives the same for all the files of a folder. */
  locatesByFolder?: boolean;
  /** Finds a member of the module at `path` that is a module of its own. */
  submodule?(name: string, path: string, files: Files): Location;
  /** Finds a module that any file may name without importing it. */
  ambientModule?(name: string, from: string, files: Files): Location;
  /** The modules whose exports a build tool imports for a file unasked, and the export that would have this name. */
  autoImports?(name: string, from: string, files: Files): { paths: readonly string[]; export: string } | undefined;
  /** The files that may share this one's top level. Those that declare another package are left out. */
  siblings?(path: string, files: Files): readonly string[];
  /** The project of a file. An `@import.all` flagged `unbound` holds in all the files of its project. */
  projectOf?(path: string, files: Files): ProjectScope | undefined;
  /** The files whose fixtures a test in this one may ask for, nearest first. */
  fixtureFiles?(path: string, files: Files): readonly string[];
  /** Whether the fixtures in this file may be offered to every test. */
  mayBePlugin?(path: string): boolean;
  conventions?: Conventions;
}
