import type { CallShape, Graph, GraphSymbol, SymbolRecord } from './graph.ts';
import { topic, type TopicValues } from './topics.ts';

export interface Parameter {
  name: string;
  required: boolean;
  /** How an argument may reach it. `rest` and `keywords` take any number: `*args` and `**kwargs`. */
  passing: 'positional' | 'keyword' | 'either' | 'rest' | 'keywords';
  /** The declared type, without white space. */
  type?: string;
  /** For an object of options, all the keys that it takes. */
  keys?: string[];
}

/** The parameters of one overload, as a caller sees them: without `self`. */
export type Signature = Parameter[];

/** The signatures of a file's functions, by the name of their symbol. */
export const SIGNATURES = topic<[name: string, signatures: Signature[]][]>('signatures');

export const signaturesOf = (graph: Graph, symbol: GraphSymbol): Signature[] =>
  graph.topicOf(SIGNATURES, symbol.path)?.find(([name]) => name === symbol.name)?.[1] ?? [];

export interface OutlineSymbol extends SymbolRecord {
  /** A field that is declared nowhere and set in no constructor: it exists once some method has assigned to it. */
  late?: boolean;
  access?: 'private' | 'protected';
  /** Those of a function, or of the constructor that a type gets from its fields. */
  signatures: Signature[];
  /** Hash of the tokens before the body, the name apart: decorators, modifiers, parameters, result, base types. */
  head: string;
  /** Hash of the tokens of the body, without those of the symbols inside it, and without top-level imports. */
  body: string;
}

export interface OutlineUse {
  /** The last word, as it is written. */
  name: string;
  line: number;
  member: boolean;
  call?: CallShape;
}

export interface OutlineImport {
  source: string;
  line: number;
  endLine: number;
  reExport?: boolean;
  /** `name` is as the imported file spells it, or `*` for all of it. */
  names: { name: string; local: string }[];
}

/** What one text says, in the detail that comparing two versions of a file needs. */
export interface Outline {
  status: 'parsed' | 'partial' | 'failed';
  /** The same symbols as in the file's graph, `<module>` first. Comments and layout change no hash. */
  symbols: OutlineSymbol[];
  uses: OutlineUse[];
  imports: OutlineImport[];
  /** The file's own names in a list of exports. Such a line is no use in the graph. */
  offered: { name: string; line: number }[];
  contracts?: TopicValues | undefined;
}

export type Literal = 'string' | 'number' | 'boolean';

/** What the text of a call shows of one argument. */
export interface Argument {
  keyword?: string;
  literal?: Literal;
  /** The variable or member that is passed, and the type that it is declared with. */
  name?: string;
  type?: string;
  /** The keys of an object literal. */
  keys?: string[];
}

/** `consumed`: taken as a plain value. `dropped`: thrown away. `handed`: returned, passed on or kept. */
export type ResultUse = 'awaited' | 'consumed' | 'dropped' | 'handed';

export interface CallSite {
  /** The callee's last word as it is written, and as the file that it is imported from spells it. */
  names: string[];
  line: number;
  text: string;
  shape: CallShape;
  args: Argument[];
  result: ResultUse;
}

export interface Calls {
  sites: CallSite[];
  /** For each function, the parameters that its body uses without checking that they were given. */
  needs: ReadonlyMap<string, string[]>;
}

export const EMPTY_OUTLINE: Outline = { status: 'parsed', symbols: [], uses: [], imports: [], offered: [] };

/** One key for each name that an import binds, or for the import itself if it binds none. */
export const bindingsOf = ({ imports }: Pick<Outline, 'imports'>) =>
  new Map(
    imports.flatMap((line) =>
      (line.names.length > 0 ? line.names : [{ name: '', local: '' }]).map(
        ({ name, local }) =>
          [JSON.stringify([line.source, name, local, line.reExport === true]), { ...line, name, local }] as const,
      ),
    ),
  );
