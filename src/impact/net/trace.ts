import type { Verdict } from '../breaks/site.ts';

/** A line, outside any comment, that has the text of a `Trace`. Its path is the one after the change. */
export interface Mention {
  path: string;
  text: string;
  /** Its place in the index. */
  indexed: { file: string; line: number };
}

/** A piece of text that a change takes away, and that other files may still hold. */
export interface Trace {
  text: string;
  /** In more files than this, the text is too common to mean anything. */
  mostFiles: number;
  /** Whether this mention defines the text anew, so that nothing is lost. */
  isDefinedBy?(mention: Mention): boolean;
  judge(mention: Mention): (Verdict & { textual?: boolean }) | undefined;
}
