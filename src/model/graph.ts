import type { Tracing } from './derive/tracing.ts';
import type { Topic, TopicValues } from './topics.ts';

/** `path#name`. Ids hold no line numbers, so they survive edits; overloads share one. */
export type SymbolId = string;

/** The name of the symbol that stands for a source file's top-level code. */
export const MODULE = '<module>';

// Stores keep positions in these lists, so they only ever grow at the end.
export const SYMBOL_KINDS = [
  'module',
  'function',
  'method',
  'constructor',
  'property',
  'field',
  'variable',
  'class',
  'interface',
  'enum',
  'type',
  'namespace',
  'macro',
  'contract',
] as const;
export const RELATIONS = [
  'calls',
  'constructs',
  'reads',
  'references',
  'decorates',
  'renders',
  'inherits',
  'overrides',
  'annotates',
  'fixture',
  'patches',
  'defines',
  'requests',
  'loads',
  'names',
] as const;
/** Surest first. */
export const CONFIDENCES = ['exact', 'typed', 'dispatch', 'guessed'] as const;

export type SymbolKind = (typeof SYMBOL_KINDS)[number];
/**
 * `reads`: a constant, field or property. `references`: a function or class handed on as a value.
 * `renders`: a JSX tag. `overrides`: from a member to the one it replaces or implements.
 * `defines`: from a definition to its declaration in another file, such as a header.
 */
export type Relation = (typeof RELATIONS)[number];
/**
 * Uses by a contract's key, and not by a name in code. `requests` runs a handler through a route, an rpc or a task's
 * name. `loads` runs a template, a filter or a dotted path. `names` depends on the key alone, as a link does.
 */
export type ContractRelation = Extract<Relation, 'requests' | 'loads' | 'names'>;
export const isContractRelation = (relation: Relation): relation is ContractRelation =>
  relation === 'requests' || relation === 'loads' || relation === 'names';
export type Confidence = (typeof CONFIDENCES)[number];

/** What the index could make of a file. Only `parsed` and `partial` files have symbols beyond `<module>`. */
export type FileStatus =
  | 'parsed'
  /** Has syntax errors; what could be recovered is in the graph. */
  | 'partial'
  | 'failed'
  /** Source in a language with no parser here. */
  | 'unsupported'
  | 'vendored'
  | 'minified'
  | 'too_large'
  /** Not source: docs, configuration, data. */
  | 'text';

/** `test`: a runner collects it. `support`: test code that holds no test, such as conftest.py. */
export type TestRole = 'test' | 'support';

export interface FileRecord {
  path: string;
  /** Hash of the decoded text; the key of that text in the store. */
  hash: string;
  lines: number;
  /** Set for every source file, parsed or not. */
  language?: string;
  status: FileStatus;
  test?: TestRole;
}

/**
 * What may be true of a symbol. A query sets one with `@is.NAME` on a definition. Stores keep them as bits, so the list
 * only ever grows at the end, to at most 24.
 */
export const SYMBOL_MARKS = [
  /** The language runs it with no call in the text: an operator, an iterator, a context manager. */
  'implicit',
  /** The test runner runs it unasked for all tests in its scope: an autouse fixture, `setUp`, `TestMain`. */
  'setup',
  /** Has a decorator, annotation or attribute through which a framework may call it. */
  'decorated',
  /** A type with a base outside the repository, whose code may call its methods. */
  'extendsOutside',
  /** A member that the heirs of its type must implement, or a type that need not implement what it inherits. */
  'abstract',
  /** A call of it only starts the work: the result has to be awaited. */
  'promise',
] as const;
export type SymbolMark = (typeof SYMBOL_MARKS)[number];

export interface SymbolRecord extends Partial<Record<SymbolMark, boolean>> {
  /** The part of the id after `#`. */
  name: string;
  kind: SymbolKind;
  /** 1-based and inclusive, decorators included. For overloads, from the first to the last. */
  line: number;
  endLine: number;
  /** Visible outside its file or package, by the language's rules or conventions. */
  exported: boolean;
}

/** The shape of a call's arguments, enough to tell whether it fits a signature. */
export interface CallShape {
  positional: number;
  keywords?: string[];
  /** Has `...args` or `**kwargs`, so the count is only a lower bound. */
  spread?: boolean;
}

/** A resolved use. Its confidence is `exact` or `typed`; the other two are derived when a question is asked. */
export interface Use {
  /** The name of the using symbol, in the file that holds this record. */
  from: string;
  to: SymbolId;
  relation: Relation;
  confidence: Confidence;
  line: number;
  /**
   * The declared type of the receiver, when the member is looked up on an object that may be of a subtype.
   * Absent for `super`, static calls and objects of a known class, which no override can take over.
   */
  receiver?: SymbolId;
  call?: CallShape;
}

/** A use that is neither resolved nor known to be external. */
export interface UnresolvedUse {
  from: string;
  /** The last name in the expression: `send` for `a.b().send`. */
  name: string;
  relation: Relation;
  line: number;
  /** Looked up on a receiver, as opposed to a bare name. */
  member: boolean;
  /**
   * Where the name was sought and is missing: a type, or a file's `<module>`. The uses of a removed symbol
   * look like this. Absent when the receiver's type is unknown.
   */
  owner?: SymbolId;
  call?: CallShape;
}

/** An import or re-export line that leads to a file of the repository. */
export interface ImportRecord {
  path: string;
  line: number;
  /** The names taken, as the imported file spells them, each with its symbol unless that is missing. */
  names: { name: string; line: number; to?: SymbolId }[];
  /** Erased before the code runs. */
  typeOnly?: boolean;
  /** Hands names on to this file's importers. */
  reExport?: boolean;
  /** Runs inside a function, not when the file loads. */
  deferred?: boolean;
}

/** One test as its runner names it. It may be an anonymous function, so it is a range and not a symbol. */
export interface TestCase {
  name: string;
  line: number;
  endLine: number;
}

/** The part of the graph that one file contributes. A source file's first symbol is `<module>`. */
export interface FileGraph {
  symbols: SymbolRecord[];
  uses: Use[];
  unresolved: UnresolvedUse[];
  imports: ImportRecord[];
  testCases: TestCase[];
  topics?: TopicValues;
}

/** A symbol's number in one `Graph`: dense, and ordered by path, then by position in the file's record. */
export type NodeId = number;

export interface GraphSymbol extends SymbolRecord {
  node: NodeId;
  id: SymbolId;
  path: string;
}

export interface Edge {
  from: NodeId;
  to: NodeId;
  relation: Relation;
  confidence: Confidence;
  line: number;
  receiver?: NodeId;
  call?: CallShape;
}

export interface LooseEnd extends Omit<UnresolvedUse, 'from' | 'owner'> {
  from: NodeId;
  owner?: NodeId;
}

/** An unresolved use, by its place. */
export interface LooseUse {
  file: string;
  symbol: string;
  line: number;
  name: string;
}

/** What it takes the whole graph to say of one symbol. */
export interface SymbolNotes {
  overriddenBy: SymbolId[];
  /** How many unresolved uses may be of it, and the first of them. */
  possibleUses: number;
  firstPossible: LooseUse[];
  /** Its own unresolved uses of names that the repository has. */
  unresolved: LooseUse[];
}

export interface FileImport extends ImportRecord {
  importer: string;
}

/** `receiver` is -1 where the use has none. */
export type EdgeVisitor = (other: NodeId, relation: Relation, receiver: NodeId, line: number) => void;

/** What an edit inside a file leaves as it is. */
export type ListedFile = Omit<FileRecord, 'hash' | 'lines'>;

/** Which files there are. Versions with the same files have the same object, so what is derived from it lasts. */
export interface Listing {
  /** Sorted by path. */
  readonly files: readonly ListedFile[];
  /** Position in `files`, or -1. */
  fileIndex(path: string): number;
}

/** One version of a repository's graph, in memory and immutable. Lists come in the same order from every store. */
export interface Graph extends Listing {
  /** Set on a part of a property graph, whose edges include those that are otherwise derived. See `navigate/chart.ts`. */
  readonly charted?: { notesOf(node: NodeId): SymbolNotes; walkRow(key: string): object | undefined };
  readonly files: readonly FileRecord[];
  readonly listing: Listing;
  readonly tracing: Tracing;
  readonly nodeCount: number;
  file(path: string): FileRecord | undefined;
  fileIndexOf(node: NodeId): number;
  node(id: SymbolId): NodeId | undefined;
  symbol(node: NodeId): GraphSymbol;
  kindOf(node: NodeId): SymbolKind;
  /** The symbol of the same file whose name this one's continues: `Client` for `Client.send`. Or -1. */
  outerOf(node: NodeId): NodeId;
  /** Whether any use of this relation leads to the node, or from it. */
  hasRelation(node: NodeId, relation: Relation): boolean;
  /** False only if `unresolvedNamed` has nothing for the last word of the node's name. It decodes no name. */
  mayHaveLooseEnds(node: NodeId): boolean;
  nodesIn(path: string): NodeId[];
  /** Symbols whose name ends in this word: `send` finds `Client.send`. */
  named(word: string): readonly NodeId[];
  edgesTo(node: NodeId): Edge[];
  edgesFrom(node: NodeId): Edge[];
  /** `edgesTo` and `edgesFrom` without allocation, for walks over much of the graph. */
  visitEdgesTo(node: NodeId, visit: EdgeVisitor): void;
  visitEdgesFrom(node: NodeId, visit: EdgeVisitor): void;
  importsOf(path: string): readonly FileImport[];
  importersOf(path: string): readonly FileImport[];
  /** From the file of each use and import to its target's, as positions in `files`. Pairs repeat. */
  visitFileLinks(visit: (from: number, to: number) => void): void;
  unresolvedNamed(word: string, inFile?: (file: number) => boolean): readonly LooseEnd[];
  unresolvedIn(path: string): readonly LooseEnd[];
  testCasesIn(path: string): readonly TestCase[];
  topicOf<Value>(topic: Topic<Value>, path: string): Value | undefined;
  /** Every file that has a value for the topic, by path. */
  filesWith<Value>(topic: Topic<Value>): ReadonlyMap<string, Value>;
}
