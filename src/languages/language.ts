import type { TestRole } from '../model/graph.ts';
import type { Conventions } from './conventions.ts';
import type { Library } from './library.ts';
import type { Packaging } from './packaging.ts';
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

/** What a name stands for in a file that neither defines nor imports it. */
export interface Implied {
  location: Location;
  /** The name means this export of those modules. Without it, it means the module itself. */
  export?: string;
  /** The name is a member of the file's own module, so other files reach it through that: a submodule. */
  member?: boolean;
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
  /**
   * Who sees a top-level name.
   * - `file`: whoever imports the file.
   * - `exports`: the same, if it is flagged `exported`. The export `default` stands for the whole module.
   * - `folder`: also the file's `companions` that declare the same package.
   * - `flat`: everyone, through a tree of namespaces that spans files.
   * - `open`: as `flat`, and every definition of a type's name adds to one type.
   * - `nested`: as `flat`, and the namespaces around a name's own are searched too.
   * - `includes`: as `nested`, but importing pastes a file's text and a linker joins prototypes to definitions.
   */
  topLevel: 'file' | 'exports' | 'folder' | 'flat' | 'open' | 'nested' | 'includes';
  /**
   * What tells the members of a type apart.
   * - `name`: nothing else.
   * - `kind`: a field and a method may share a name.
   * - `signature`: so may methods with different parameters. A function flagged `extends` is an extension method.
   * - `message`: a class answers to methods of its own, flagged `static`, and even a private one can be overridden.
   */
  members: 'name' | 'kind' | 'signature' | 'message';
  /**
   * How a method reaches its object's members.
   * - `written`: through `this`, or a parameter that the query flags `receiver`.
   * - `parameter`: through its first parameter. Only the class's own body names them bare.
   * - `implicit`: by their bare names too.
   */
  receiver: 'written' | 'parameter' | 'implicit';
  /** Members need no declaration: assigning to `this.x` defines one, and a base may use those of its heirs. */
  dynamic?: boolean;
  /** An argument may name its parameter. */
  keywordArguments?: boolean;
  /** Naming a method calls it. */
  callsWithoutParentheses?: boolean;
  /** A field can be called, as the accessor that is generated for it. */
  accessorFields?: boolean;
  /** Types of one name are told apart by their number of type parameters. */
  typesByArity?: boolean;
  /** `a, b := x` gives `a` the whole of an `x` that is no tuple. */
  multipleResults?: boolean;
  /** The names by which a path means its own module, and the one above. */
  moduleNames?: { own: string; parent?: string };
  library: Library;

  /** Finds the module that an import in the file `from` names. */
  locate?: (specifier: string, from: string, files: Files) => Location;
  /** Finds what a name means with no import: a submodule, a crate, or what a build tool imports unasked. */
  implied?: (name: string, from: string, files: Files) => Implied | undefined;
  /** The files that lend this one names with no import, nearest first: the rest of its package, or its fixtures. */
  companions?: (path: string, files: Files) => readonly string[];
  /** Whether one program can hold the code of both folders. Without it, any can. */
  linkable?: (folder: string, other: string, files: Files) => boolean;
  /** The project of a file. An `@import.all` flagged `unbound` holds in all the files of its project. */
  projectOf?(path: string, files: Files): ProjectScope | undefined;
  conventions?: Conventions;
  /** Loaded when a change needs it, since its readers bring parsers of their own. */
  packaging?: () => Promise<{ packaging: Packaging }>;
}

export const hasNamespaces = ({ topLevel }: Language): boolean =>
  topLevel !== 'file' && topLevel !== 'exports' && topLevel !== 'folder';
export const hasOverloads = ({ members }: Language): boolean => members === 'signature';
export const hasSeparateMethods = ({ members }: Language): boolean => members === 'kind' || members === 'signature';
