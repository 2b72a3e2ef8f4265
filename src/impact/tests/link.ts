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

/** The links of each vertex, worked out when first asked for. They share one array, which moves as it grows. */
export class Links {
  numbers = new Int32Array(LINK_SIZE << 10);
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  readonly #fill: (vertex: number) => void;
  #first = 0;
  /** From 1 on, so that an end of 0 means not yet known. */
  #top = 1;

  /** `fill` calls `push` for each link of the vertex. */
  constructor(vertexCount: number, fill: (vertex: number) => void) {
    this.#starts = new Int32Array(vertexCount);
    this.#ends = new Int32Array(vertexCount);
    this.#fill = fill;
  }

  /** Where the vertex's links begin in `numbers`. Ask for this first. */
  startOf(vertex: number): number {
    if (this.#ends[vertex] === 0) {
      this.#starts[vertex] = this.#first = this.#top;
      this.#fill(vertex);
      this.#ends[vertex] = this.#top;
    }
    return this.#starts[vertex] ?? 0;
  }

  endOf(vertex: number): number {
    return this.#ends[vertex] ?? 0;
  }

  push(vertex: number, how: How, testCase: number): void {
    let { numbers } = this;
    const top = this.#top;
    if (top > this.#first && numbers[top - 3] === vertex && numbers[top - 2] === how && numbers[top - 1] === testCase)
      return;
    if (top + LINK_SIZE > numbers.length) {
      numbers = new Int32Array(2 * numbers.length);
      numbers.set(this.numbers);
      this.numbers = numbers;
    }
    numbers[top] = vertex;
    numbers[top + 1] = how;
    numbers[top + 2] = testCase;
    this.#top = top + LINK_SIZE;
  }
}

/** The cost of what is only selected for safety. It lies beyond any real chain, and is not counted as upstream. */
export const FAR = 100;
