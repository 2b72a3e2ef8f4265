import type { SymbolRecord } from '../model/graph.ts';

export interface Parameter {
  name: string;
  required: boolean;
  /** How an argument may reach it. `rest` and `keywords` take any number: `*args` and `**kwargs`. */
  passing: 'positional' | 'keyword' | 'either' | 'rest' | 'keywords';
  /** The declared type, without white space. */
  type?: string;
}

export interface OutlineSymbol extends SymbolRecord {
  /** One list for each overload, as a caller sees it: without `self`. Empty for what is not a function. */
  signatures: Parameter[][];
  /** Hash of the tokens before the body, the name apart: decorators, modifiers, parameters, result, base types. */
  head: string;
  /** Hash of the tokens of the body, without those of the symbols inside it. */
  body: string;
}

export interface Outline {
  status: 'parsed' | 'partial' | 'failed';
  /** The same symbols as in the file's graph, `<module>` first. Comments and layout change no hash. */
  symbols: OutlineSymbol[];
}

/** The symbols of one text, for comparing two versions of a file. Nothing for a language with no parser. */
export async function outline(_path: string, _text: string): Promise<Outline | undefined> {
  return undefined;
}
