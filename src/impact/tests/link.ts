/** How a change passes from one vertex to the next. */
export const How = {
  uses: 0,
  /** From a nested function to the one around it, which may hand it to anyone. */
  encloses: 1,
  handsOn: 2,
  dispatch: 3,
  guessed: 4,
  /** From a member that the language or outside code calls, to its type. */
  implicit: 5,
  setsUp: 6,
  /** From a decorated function that nothing calls, to the loading of its file. */
  registered: 7,
  loads: 8,
  imports: 9,
  /** Followed only from the change itself and from types, since an annotation runs nothing. */
  annotates: 10,
} as const;
export type How = (typeof How)[keyof typeof How];

/** How much each step lowers the chance that a test at its end fails, in the order of `How`. */
export const COST: readonly number[] = [2, 1, 3, 3, 4, 6, 3, 6, 8, 4, 6];

/** A link is three numbers: the vertex it leads to, its `How`, and the test case that it lands in, or -1. */
export const LINK_SIZE = 3;

export type Add = (vertex: number, how: How, line: number) => void;

export interface Links {
  readonly vertexCount: number;
  sure(vertex: number): Int32Array;
  /** From unresolved uses of the same name. Namesakes return the same array. */
  guesses(vertex: number): Int32Array | undefined;
}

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
