import { type Aside, asideOf } from './loose-code.ts';
import { partnersOf, type Token } from './tokens.ts';

/** A function that a macro begins: `TEST(Suite, Name) { … }`. */
export interface MacroFunction {
  macro: string;
  /** Its arguments that are one name or one string, the string without its quotes. */
  words: string[];
}

/** One pass over the tokens of a file, which sets aside the uses of macros that are not valid syntax until expanded. */
export class Scan {
  readonly asides: Aside[] = [];
  /** By the offset at which each starts. */
  readonly functions = new Map<number, MacroFunction>();
  readonly tokens: readonly Token[];
  readonly #partners: number[];

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
    this.#partners = partnersOf(tokens);
  }

  text(at: number): string {
    return this.tokens[at]?.text ?? '';
  }

  /** The position after a token, or after the whole group that it opens. */
  after(at: number): number {
    return (this.#partners[at] ?? at) + 1;
  }

  /** The position after a name and its arguments, if it has any. */
  afterCall(at: number): number {
    return this.text(at + 1) === '(' ? this.after(at + 1) : at + 1;
  }

  /** How many line breaks lie between a token and the one before it. */
  linesBefore(at: number): number {
    return (this.tokens[at]?.line ?? Infinity) - (this.tokens[at - 1]?.line ?? -1);
  }

  /** The ranges between the commas in a pair of brackets. */
  partsOf(open: number): [from: number, to: number][] {
    const parts: [number, number][] = [];
    const close = this.after(open) - 1;
    for (let from = open + 1, at = from; at <= close && close > open + 1; at = this.after(at)) {
      if (at < close && this.text(at) !== ',') continue;
      parts.push([from, at]);
      from = at + 1;
    }
    return parts;
  }

  /** Returns `to`. */
  setAside(from: number, to: number, place?: Aside['place'], standIn?: string): number {
    this.asides.push(asideOf(this.tokens.slice(from, to), place, standIn));
    return to;
  }
}
