/** Raise it whenever the same text would give other facts, or the same facts another graph. */
export const FACTS_VERSION = 1;

/** The small part of a file's facts that is kept at hand for every file, while the rest is loaded on demand. */
export interface FactsSummary {
  /** Hash of all that other files can see. It holds no line numbers, so most edits of a body leave it alone. */
  surface: string;
  /** Keys by which the file is found without its path, such as the names it adds to a namespace. */
  provides: string[];
}

/** All that one file's text says. Plain data: it survives JSON and structured cloning. */
export interface Facts extends FactsSummary {
  status: 'parsed' | 'partial' | 'failed';
}
