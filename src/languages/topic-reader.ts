import type { Facts } from '../model/facts.ts';
import type { FileStatus } from '../model/graph.ts';
import type { Topic } from '../model/topics.ts';
import type { TreeNode } from './tree.ts';

export interface ParsedNode extends TreeNode {
  parent: ParsedNode | undefined;
  children: ParsedNode[];
}

export interface QueryMatch {
  /** What the pattern says with `#set!`. */
  settings: Record<string, string>;
  get(capture: string): ParsedNode | undefined;
  all(capture: string): ParsedNode[];
}

/** A parsed file. Its tree lacks comments, and the tokens `, ( ) . " '`. */
export interface Syntax {
  root: ParsedNode;
  facts: Facts;
  /** Runs a query written like a facts.scm, with captures of any name. Each pattern needs at least one. */
  matches(query: string): QueryMatch[];
  textOf(node: ParsedNode): string;
  /** The name of the function or type that holds a node, its decorators included, or else `<module>`. */
  symbolAt(node: ParsedNode): string;
}

export interface SourceFile {
  path: string;
  /** With `\n` line ends. */
  text: string;
  /** Set for every source file, parsed or not. */
  language: string | undefined;
  status: FileStatus;
  syntax: Syntax | undefined;
  lineAt: (offset: number) => number;
}

/** Derives one topic from one file, and may look at nothing else. It is shown every file of any type. */
export interface TopicReader<Value = unknown> {
  topic: Topic<Value>;
  /** Plain data that survives JSON. Nothing, or an empty list, is not stored. */
  read(file: SourceFile): Value | undefined;
}
