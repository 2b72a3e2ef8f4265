import type { CallShape, SymbolRecord } from './graph.ts';
import { topic } from './topics.ts';

export interface Parameter {
  name: string;
  required: boolean;
  /** How an argument may reach it. `rest` and `keywords` take any number: `*args` and `**kwargs`. */
  passing: 'positional' | 'keyword' | 'either' | 'rest' | 'keywords';
  /** The declared type, without white space. */
  type?: string;
}

/** The parameters of one overload, as a caller sees them: without `self`. */
export type Signature = Parameter[];

/** The signatures of a file's functions, by the name of their symbol. */
export const SIGNATURES = topic<[name: string, signatures: Signature[]][]>('signatures');

export interface OutlineSymbol extends SymbolRecord {
  /** Empty for what is not a function. */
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
