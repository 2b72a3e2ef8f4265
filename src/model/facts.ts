import type { CallShape, SymbolKind, SymbolRecord, TestCase } from './graph.ts';
import { topic, type TopicValues } from './topics.ts';

/**
 * Raise it whenever the same text would give other facts, or the same facts another graph. An index of another version
 * is then rebuilt from its checkout, or else in memory from the texts that it holds.
 */
export const FACTS_VERSION = 7;

/** Positions in a file's `definitions` and `expressions`. Definition 0 is the file itself. */
export type DefinitionId = number;
export type ExpressionId = number;

/**
 * `alias`: another name for something, as an import gives. `object`: an object literal.
 * `extension`: members added to a type from outside it, such as an `impl` block.
 */
export type DefinitionKind = SymbolKind | 'parameter' | 'type_parameter' | 'alias' | 'object' | 'extension';

/** What a query can say of a node with `@flag.NAME`. docs/adding-a-language.md explains each. */
export const FLAG = {
  member: 1 << 0,
  exported: 1 << 1,
  private: 1 << 2,
  static: 1 << 3,
  classmethod: 1 << 4,
  declaration: 1 << 5,
  partial: 1 << 6,
  structural: 1 << 7,
  namespace: 1 << 8,
  extends: 1 << 9,
  fixture: 1 << 10,
  generator: 1 << 11,
  implicit: 1 << 12,
  setup: 1 << 13,
  optional: 1 << 14,
  rest: 1 << 15,
  keywords: 1 << 16,
  keyword: 1 << 17,
  positional: 1 << 18,
  receiver: 1 << 19,
  local: 1 << 20,
  hoisted: 1 << 21,
  unbound: 1 << 22,
  expression: 1 << 23,
  onward: 1 << 24,
  mixin: 1 << 25,
  erased: 1 << 26,
  injected: 1 << 27,
  assigned: 1 << 28,
  attached: 1 << 29,
  final: 1 << 30,
} as const;

/** The member names under which a type keeps its constructor, and a module the value that stands for all of it. */
export const CONSTRUCTOR = '<new>';
export const WHOLE_MODULE = '=';

/**
 * Which definitions a name can mean, where a language keeps types or functions apart from variables. `path` is the
 * start of a longer path: a module or a type.
 */
export type NameSpace = 'any' | 'value' | 'static' | 'nested' | 'type' | 'call' | 'path' | 'macro';

export type Expression =
  /** `nothing` is null and its like, which add no type to a union. `root` is the global namespace. */
  | [op: 'unknown' | 'nothing' | 'root']
  | [op: 'literal', type: string]
  | [op: 'definition', definition: DefinitionId]
  /** A name that no enclosing function or block defines. */
  | [op: 'name', name: string, scope: DefinitionId, space: NameSpace, typeArguments?: number]
  | [op: 'fixture', name: string, asker: DefinitionId]
  | [op: 'module', specifier: string]
  | [op: 'member', object: ExpressionId, name: string]
  /** `self` is the enclosing type itself; `result` is what a function is declared to return, and `sent` to be sent. */
  | [op: 'this' | 'super' | 'self' | 'result' | 'sent', of: DefinitionId]
  | [op: 'call' | 'new', callee: ExpressionId, ...args: ExpressionId[]]
  /** An element of a container, or a generic type with its arguments. */
  | [op: 'index', object: ExpressionId, ...args: ExpressionId[]]
  | [op: 'map', key: ExpressionId, value: ExpressionId]
  | [op: 'either' | 'list' | 'tuple', ...parts: ExpressionId[]]
  /** A key in a literal of the object's type: its member, or in a container what `otherwise` means. */
  | [op: 'entry', object: ExpressionId, name: string, otherwise: ExpressionId]
  /** `instance`: a value of this type. `typeof`: the type of this value. `each`, `key`: what a loop over it gives. */
  | [op: 'instance' | 'typeof' | 'each' | 'key' | 'spread', of: ExpressionId]
  /** `item`: a position in a tuple, from its end if negative. `argument`: what a call expects at a position. */
  | [op: 'item' | 'argument', of: ExpressionId, position: number]
  /** A variable where a check of its type has held, or has failed. */
  | [op: 'holds' | 'fails', variable: ExpressionId, type: ExpressionId]
  /** What this method of the object returns, if it has one: `with a as b`. */
  | [op: 'through', object: ExpressionId, method: string]
  | [op: 'keyword', value: ExpressionId, name: string];

export interface Definition {
  kind: DefinitionKind;
  /** The name by which it is looked up; empty if it has none. */
  name: string;
  parent: DefinitionId;
  flags: number;
  /** Its name in the graph. Locals and anonymous functions have none. */
  symbol?: string;
  /** The declared type; for a function, of its result; for a type parameter, its bound. */
  type?: ExpressionId;
  /** What is assigned to it; for a function, what it returns. */
  values?: ExpressionId[];
  /** Further types that a check such as `instanceof` shows a local to have. */
  narrowed?: ExpressionId[];
  /** The type that its surroundings expect of a function or object literal. */
  expected?: ExpressionId;
  /** What a decorator puts in a function's place. */
  decorated?: ExpressionId;
  parameters?: DefinitionId[];
  typeParameters?: DefinitionId[];
  /** In the order in which members are sought. */
  bases?: ExpressionId[];
  /** Modules, namespaces and types whose members are visible here without a prefix. */
  opens?: ExpressionId[];
  /** The type that an extension adds to. */
  owner?: ExpressionId;
}

/**
 * A reference is five numbers in a row: its expression, its relation's position in `RELATIONS`, its line, its user's
 * position in `symbols`, and the position of its call in `calls` or else one of the two below.
 */
export const REFERENCE_SIZE = 5;
export const NO_CALL = -1;
/** It is dropped, not reported, when it leads nowhere. */
export const QUIET = -2;

/** The relation of "imports this name" among outspoken facts. No other reference has it. */
export const IMPORTS = 'defines';
/** In outspoken facts, each lambda seeks this member on the type that is expected of it, which shows that type. */
export const LAMBDA = '<lambda>';

export interface ImportFact {
  /** Absent where the names are paths from the global namespace. */
  module?: ExpressionId;
  line: number;
  names: [name: string, line: number, expression: ExpressionId][];
  typeOnly?: boolean;
  reExport?: boolean;
  deferred?: boolean;
}

/** The small part of a file's facts that is kept at hand for every file, while the rest is loaded on demand. */
export interface FactsSummary {
  /** Hash of all that other files can see. It holds no line numbers, so most edits of a body leave it alone. */
  surface: string;
  /** Keys by which the file is found without its path, such as the names it adds to a namespace. */
  provides: string[];
}

/** A file's `provides`, so that a question can resolve names without parsing every file. */
export const PROVIDES = topic<string[]>('provides');
/** The words in a file's imports, whether or not they lead anywhere. */
export const IMPORTED_WORDS = topic<string[]>('imported-words');

/** All that other files can see of a file. In its `Facts`, the two lists go on with what they cannot. */
export interface Surface {
  definitions: Definition[];
  expressions: Expression[];
  /** The package that the file says it is in, where the files of a folder share their top level. */
  package?: string;
  /** The names that it offers to a star import, if it lists them. */
  listed?: string[];
  /** The modules whose text it takes in. */
  included?: ExpressionId[];
}

export const surfaceOf = ({ visible, definitions, expressions, package: name, listed, included }: Facts): Surface => ({
  definitions: definitions.slice(0, visible.definitions),
  expressions: expressions.slice(0, visible.expressions),
  package: name,
  listed,
  included,
});

/** All that one file's text says. Plain data: it survives JSON and structured cloning. */
export interface Facts extends FactsSummary, Surface {
  /** How long the lists of its surface are. */
  visible: { definitions: number; expressions: number };
  status: 'parsed' | 'partial' | 'failed';
  /** What went wrong, if it failed. */
  failure?: string;
  symbols: SymbolRecord[];
  /** Plain numbers, because they are half of all facts and are copied between threads. */
  references: number[];
  calls: CallShape[];
  imports: ImportFact[];
  testCases: TestCase[];
  topics?: TopicValues;
}

type HasKind = { kind: DefinitionKind };

export const isFunction = ({ kind }: HasKind): boolean =>
  kind === 'function' || kind === 'method' || kind === 'constructor' || kind === 'property' || kind === 'macro';
export const isType = ({ kind }: HasKind): boolean =>
  kind === 'class' || kind === 'interface' || kind === 'enum' || kind === 'type';
export const isVariable = ({ kind }: HasKind): boolean =>
  kind === 'variable' || kind === 'field' || kind === 'parameter';
/** Its functions are methods, and `this` inside them means it. */
export const holdsMethods = (holder: HasKind): boolean =>
  isType(holder) || holder.kind === 'object' || holder.kind === 'extension';
