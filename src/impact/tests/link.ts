/** How a change passes from one vertex to the next. */
export const How = {
  uses: 0,
  /** From a nested function to the one around it, which may hand it to anyone. */
  encloses: 1,
  handsOn: 2,
  dispatch: 3,
  /** From a symbol to the unresolved uses of its name. */
  guessed: 4,
  /** From a member that the language or outside code calls, to those who hold an object of its type. */
  implicit: 5,
  setsUp: 6,
  /** From what a framework finds by its decorator or name, to the loading of its file. */
  registered: 7,
  loads: 8,
  imports: 9,
  /** Followed only from the change itself, since an annotation runs nothing. */
  annotates: 10,
  /** From an interface or an alias, which has no other kind of use, to what it annotates. */
  types: 11,
  /** From a file that nothing imports to the tests near it. */
  discovered: 12,
  /** From a setting or a module's fallback to those who may ask for it by name. Followed only from the change itself. */
  hooks: 13,
  /** As `guessed`, for a name that many things have. */
  vague: 14,
} as const;
export type How = (typeof How)[keyof typeof How];

/** How much each step lowers the chance that a test at its end fails, in the order of `How`. */
export const COST: readonly number[] = [2, 1, 3, 3, 4, 6, 3, 6, 8, 4, 6, 6, 6, 8, 10];

export const isFirstStepOnly = (how: number): boolean => how === How.annotates || how === How.hooks;

/** A link of these kinds carries a change only to the tests that also pass the gate of its vertex. */
export const isGated = (how: number): boolean => how === How.dispatch || how === How.guessed || how === How.vague;

/** A link is three numbers: the vertex it leads to, its `How`, and the test case that it lands in, or -1. */
export const LINK_SIZE = 3;

export type Add = (vertex: number, how: How, line: number) => void;

const EMPTY = new Int32Array();

export class LinkList {
  private readonly numbers: number[] = [];

  push(vertex: number, how: How, testCase: number): void {
    const { numbers } = this;
    if (numbers.at(-3) === vertex && numbers.at(-2) === how && numbers.at(-1) === testCase) return;
    numbers.push(vertex, how, testCase);
  }

  packed(): Int32Array {
    return this.numbers.length > 0 ? new Int32Array(this.numbers) : EMPTY;
  }
}

/** The cost of what is only selected for safety. It lies beyond any real chain, and is not counted as upstream. */
export const FAR = 100;
