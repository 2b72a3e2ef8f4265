import { topic } from '../model/topics.ts';

/** What must have happened before some lines can run. */
export interface Need {
  /** A caller of the function `symbol` has passed this argument, or some code has assigned to this property of the class. */
  kind: 'argument' | 'assignment';
  symbol: string;
  name: string;
  /** A false argument does not meet it. Otherwise all but null does. */
  truthy?: boolean;
}

/** An argument that may be no value: null, false, or a parameter that has one of these as its default. */
export interface Blank {
  parameter?: string;
  isFalse?: boolean;
}

/** In the place of an attribute's name: one that is computed. */
export const COMPUTED_NAME = '*';

/** What one file says of the code that runs only for some arguments or assignments, and of where those come from. */
export interface Guards {
  /** The lines in these ranges run only if one of the needs is met. */
  guards: { needs: Need[]; ranges: [line: number, endLine: number][] }[];
  /** The blank arguments of a call, by position or keyword. No other call on its line has as many positional ones. */
  blanks: [line: number, positional: number, values: Record<string, Blank>][];
  /** The assignments to attributes. `own`: it is on the method's own object. */
  writes: [name: string, line: number, own: boolean][];
  /** The lines that call the class of some object, which may be any constructor. */
  remakes: number[];
}

export const GUARDS = topic<Guards>('guards');
