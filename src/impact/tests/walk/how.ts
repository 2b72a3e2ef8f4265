import type { TestCase } from '../../../model/graph.ts';

/** A way in which a change passes from one vertex to the next. */
export interface How {
  /** How much it lowers the chance that a test at its end fails. A call is 2. */
  cost: number;
  /** What a reader of the chain should know of it. */
  note?: string;
  /** It carries a change only to the tests that also pass the gate of its vertex (see gates.ts). */
  gated?: boolean;
  /** It is followed only from the change itself. */
  firstOnly?: boolean;
}

/** Weakest first, since the weakest step of a chain is the one to tell. */
export const HOW = {
  /** From a file that nothing imports to the tests near it. */
  discovered: { cost: 6, note: 'a framework may load it by its name' },
  /** From a member to a string, a template or unparsed source that has its name, and the same for what is no member. */
  mentioned: { cost: 8, note: 'named in a string, a template or unparsed source', gated: true },
  named: { cost: 8, note: 'named in a string or in unparsed source' },
  /** From a handler to a test's request whose path is not known. */
  mayRequest: { cost: 20, note: 'by a request whose path is not known' },
  /** From a source file to code that starts it, or holds its path. */
  started: { cost: 6, note: 'started or loaded by its path' },
  /** From a setting or a module's fallback to those who may ask for it by name. */
  hooks: { cost: 8, note: 'may be found by its name', firstOnly: true },
  /** From what a framework finds by its decorator or name, to the loading of its file. */
  registered: { cost: 6, note: 'registered by a decorator or by its name' },
  /** As a framework's plug-in describes. */
  wired: { cost: 6, note: 'through the framework' },
  imports: { cost: 4, note: 'runs at import' },
  loads: { cost: 8, note: 'runs at import' },
  /** As `guessed`, for a name that many things have. */
  vague: { cost: 10, note: 'by name alone', gated: true },
  /** From a symbol to the unresolved uses of its name. */
  guessed: { cost: 4, note: 'by name alone', gated: true },
  /** From a member that the language or outside code calls, to those who hold an object of its type. */
  implicit: { cost: 6, note: 'called by the language or by outside code' },
  setsUp: { cost: 3, note: 'in set-up' },
  /** An annotation runs nothing. */
  annotates: { cost: 6, note: 'as a type', firstOnly: true },
  /** A link or a setting depends on a key, and not on the code behind it. */
  names: { cost: 2, firstOnly: true },
  /** From an interface or an alias, which has no other kind of use, to what it annotates. */
  types: { cost: 6, note: 'as a type' },
  requested: { cost: 2, note: 'by a request' },
  dispatch: { cost: 3, note: 'through a base type', gated: true },
  handsOn: { cost: 3 },
  uses: { cost: 2 },
  /** From a nested function to the one around it, which may hand it to anyone. */
  encloses: { cost: 1 },
  /** From a vertex that only spares many symbols the same steps. */
  shared: { cost: 0 },
} satisfies Record<string, How>;

/** With more steps of one sort than this, the symbols that have the same ones share a vertex for them. */
export const MOST_OWN_STEPS = 8;

/** The cost of what is only selected for safety. It lies beyond any real chain, and is not counted as upstream. */
export const FAR = 100;

/** From a vertex to one that can run it. */
export interface Step {
  to: number;
  how: How;
  /** It carries a change only to the tests that also run this vertex. */
  gate: number | undefined;
  /** The test that it lands in. */
  testCase: TestCase | undefined;
}

/** Adds a step from the vertex at hand. `line` is where it lands. */
export type Add = (to: number, how: How, line?: number, gate?: number) => void;

/** Takes a finished step. `testCase` is a position among the tests of the file that it lands in, or -1. */
export type Emit = (to: number, how: How, gate: number | undefined, testCase: number) => void;
